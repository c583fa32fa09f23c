/* What a size sweep showed, in words. */
#ifndef TB_ADVICE_H
#define TB_ADVICE_H

#include "measure/result.h"

/* What is kept of each case. */
typedef struct tb_standing {
    const tb_job *job;
    uint32_t fastest;     /* bit i: no exact variant was clearly faster than exact variant i */
    uint32_t peers_ahead; /* bit i: peer i was clearly faster than all of those */
    double tick_ns[TB_MOST_VARIANTS]; /* NaN where not measured */
} tb_standing;

tb_standing tb_standing_of(const tb_result *result);

/* Whether two cases differ in their size alone. */
bool tb_same_sweep(const tb_job *a, const tb_job *b);

/* Describes the sweep that the last of the standings belongs to, if it has two sizes or more. */
void tb_advise(FILE *out, const tb_standing *standings, size_t count);

#endif
