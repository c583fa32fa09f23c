/* What was found out about one case. */
#ifndef TB_RESULT_H
#define TB_RESULT_H

#include "core/check.h"
#include "core/plan.h"
#include "measure/stats.h"

typedef struct tb_timing {
    double ns; /* a whole number, as it is stored */
    uint32_t position;
} tb_timing;

/* One variant. Unless its outcome is ok it has no samples, and its figures mean nothing. */
typedef struct tb_row {
    const tb_about *variant;
    tb_checked checked;
    size_t episodes;    /* in each sample */
    tb_timing *samples; /* one for each round */
    double *frames;     /* nanoseconds, for each tick of the tail pass */
    size_t frame_count; /* 0 if its ticks are too short for the clock */
    tb_interval tick_ns, speedup;
    double p50_ns, p99_ns, max_ns; /* NaN without frames */
} tb_row;

typedef struct tb_result {
    const tb_job *job;
    size_t ticks; /* of an episode */
    double items_per_tick;
    tb_row rows[TB_MOST_VARIANTS]; /* in the job's order */
    size_t row_count;
    size_t rounds; /* 0 if nothing was timed */
} tb_result;

static inline bool tb_row_ok(const tb_row *row)
{
    return row->checked.outcome == TB_OUTCOME_OK;
}

/* The first variant that is ok, or NULL. */
const tb_row *tb_result_baseline(const tb_result *result);

/* How much faster one row was than another, round by round. Both must be ok. */
tb_interval tb_paired_speedup(const tb_result *result, const tb_row *row, const tb_row *over);

/* Works out every row's statistics from its samples and frames. */
void tb_result_summarise(tb_result *result);

bool tb_result_fails(const tb_result *result);
void tb_result_free(tb_result *result);

#endif
