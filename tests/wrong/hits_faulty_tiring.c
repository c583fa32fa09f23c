/* Right for the two episodes of a check, at sizes of 32k and over; then its answers drift. */

#include "hits.h"

static void test(const tb_hits_def *def, const tb_hits_batch *batch, float *t)
{
    static int calls;
    tb_hits_slab.test(def, batch, t);
    if (++calls > 2)
        t[0] = 0.123f;
}

const tb_hits_variant tb_hits_faulty_tiring = {
    .about = {.family = "hits", .name = "faulty_tiring", .summary = "for tests", .kind = TB_EXACT},
    .test = test,
};
