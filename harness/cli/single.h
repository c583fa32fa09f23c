/* The one case that `trace` and `view` play. */
#ifndef TB_SINGLE_H
#define TB_SINGLE_H

#include "cli/command.h"
#include "core/plan.h"

typedef struct tb_single {
    tb_plan plan;
    const tb_job *job;
    tb_tape tape;
    size_t ticks; /* to play: the flag's value, or else one episode */
} tb_single;

/* Unless told otherwise, it is the first workload at the experiment's scene size. */
bool tb_single_open(tb_single *single, const tb_options *options, tb_flag ticks_flag,
                    tb_error *error);
void tb_single_close(tb_single *single);

#endif
