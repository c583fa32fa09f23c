/* One case, from its check to its statistics. */
#ifndef TB_TRIAL_H
#define TB_TRIAL_H

#include "measure/screen.h"

/* What stays the same from case to case. Start `history` from zeros. */
typedef struct tb_bench {
    const tb_source *source; /* the --input file, or NULL */
    tb_waiting *waiting;
    tb_history history[2]; /* of this build, and of the other */
} tb_bench;

void tb_trial(tb_bench *bench, const tb_job *job, tb_result *result);

#endif
