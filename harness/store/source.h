/* A user's --input file, read once and kept.
 *
 * Workers parse a private copy of its bytes, so a pipe works, and a file that changes during the
 * run does not change the run. */
#ifndef TB_SOURCE_H
#define TB_SOURCE_H

#include "tickbench.h"

typedef struct tb_source {
    tb_input input;
    size_t size;   /* of its case */
    uint64_t hash; /* of its bytes */
    int copy;      /* a descriptor for them */
} tb_source;

/* Reads and vets the file. NULL on failure. `path` must outlive the source. */
tb_source *tb_source_open(const char *path, const tb_experiment *experiment, tb_error *error);

/* The same from another source's `copy`, which it takes over. */
tb_source *tb_source_adopt(int copy, const char *name, const tb_experiment *experiment,
                           tb_error *error);

/* Accepts NULL. */
void tb_source_close(tb_source *source);

#endif
