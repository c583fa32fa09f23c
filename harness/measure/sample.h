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

    /* Warm, `ticks` is whole episodes. Cold, it is a stretch of one episode from tick `first` on,
     * with the caches evicted before each; the rest of the episode is played untimed. */
    size_t ticks, first;
    bool cold;
} tb_subject;

/* Each gives the hash at the end of the last episode. */

/* The total time of the ticks. */
bool tb_sample(const tb_subject *subject, double *nanoseconds, uint64_t *hash, tb_error *error);

/* The time of each of them. */
bool tb_frames(const tb_subject *subject, double *nanoseconds, uint64_t *hash, tb_error *error);

/* The metrics of the experiment's `profile`; the others are left as they are. */
bool tb_profile(const tb_subject *subject, double *metrics, uint64_t *hash, tb_error *error);

/* Under callgrind, collects its counts for one warm episode and nothing else. */
bool tb_simulate(const tb_subject *subject, uint64_t *hash, tb_error *error);

#endif
