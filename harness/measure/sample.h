/* Timing a variant on a tape, within the worker. */
#ifndef TB_SAMPLE_H
#define TB_SAMPLE_H

#include "core/check.h"

/* What is to be timed. Each call opens the variant afresh, warms it up, and closes it again. */
typedef struct tb_subject {
    const tb_experiment *experiment;
    const tb_tape *tape;
    const tb_about *variant;
    size_t warm_ticks;
    uint64_t placement; /* a seed that moves its buffers */
} tb_subject;

/* The total time of whole episodes, and the hash after the last. */
bool tb_sample(const tb_subject *subject, size_t episodes, double *nanoseconds, uint64_t *hash,
               tb_error *error);

/* The time of every tick of whole episodes, and the hash after the last. */
bool tb_frames(const tb_subject *subject, size_t episodes, double *nanoseconds, uint64_t *hash,
               tb_error *error);

#endif
