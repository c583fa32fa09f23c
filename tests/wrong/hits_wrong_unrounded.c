/* Claims to be Aviator's routine, but does not round its samples. */
#include "hits.h"

static int steps(const tb_hits_def *def)
{
    (void)def;
    return 32;
}

static void test(const tb_hits_def *def, const tb_hits_batch *batch, float *t)
{
    tb_hits_swept.test(&(tb_hits_def){steps(def)}, batch, t);
}

const tb_hits_variant tb_hits_wrong_unrounded = {
    .about = {.family = "hits",
              .name = "wrong_unrounded",
              .summary = "for tests",
              .kind = TB_APPROXIMATE},
    .test = test,
    .steps = steps,
    .wraps = true,
};
