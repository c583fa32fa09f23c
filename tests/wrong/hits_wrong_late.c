/* Finds every hit, a thousandth of the trail too late. */
#include "hits.h"

static void test(const tb_hits_def *def, const tb_hits_batch *batch, float *t)
{
    tb_hits_slab.test(def, batch, t);
    for (size_t i = 0; i < batch->count; i++)
        if (t[i] > 0 && t[i] < 0.99f)
            t[i] += 0.001f;
}

const tb_hits_variant tb_hits_wrong_late = {
    .about = {.family = "hits", .name = "wrong_late", .summary = "for tests", .kind = TB_EXACT},
    .test = test,
};
