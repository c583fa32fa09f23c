/* Never hits. That gives no false hit, but an approximate variant promises more. */
#include "hits.h"

static void test(const tb_hits_def *def, const tb_hits_batch *batch, float *t)
{
    (void)def;
    for (size_t i = 0; i < batch->count; i++)
        t[i] = TB_HITS_MISS;
}

const tb_hits_variant tb_hits_wrong_blind = {
    .about = {.family = "hits",
              .name = "wrong_blind",
              .summary = "for tests",
              .kind = TB_APPROXIMATE},
    .test = test,
};
