/* How well one method did on one comparison, over many trials, and what that says of the machine.
 */
#ifndef TB_SCORE_H
#define TB_SCORE_H

#include "tickbench.h"

typedef struct tb_score_line {
    bool sequential;
    const char *kernel;
    double true_ratio; /* of the second's work to the first's */
    size_t trials;
    size_t called_different;
    size_t called_slower; /* the right way round */
    double *ratios;       /* of their times, in each trial */
} tb_score_line;

void tb_score_write_csv(FILE *out, const tb_score_line *lines, size_t count);

/* A table, and a verdict in words. */
void tb_score_describe(FILE *out, const tb_score_line *lines, size_t count);

#endif
