/* Approximate, and calls every trail a hit. */
#include "hits.h"

static void test(const tb_hits_def *def, const tb_hits_batch *batch, float *t)
{
    tb_hits_slab.test(def, batch, t);
    for (size_t i = 0; i < batch->count; i++)
        if (t[i] == TB_HITS_MISS)
            t[i] = 1;
}

const tb_hits_variant tb_hits_wrong_eager = {
    .about = {.family = "hits",
              .name = "wrong_eager",
              .summary = "for tests",
              .kind = TB_APPROXIMATE},
    .test = test,
};
