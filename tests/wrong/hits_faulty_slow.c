/* Right, but takes a tenth of a second a tick. */
#include <time.h>

#include "hits.h"

static void test(const tb_hits_def *def, const tb_hits_batch *batch, float *t)
{
    nanosleep(&(struct timespec){0, 100000000}, NULL);
    tb_hits_slab.test(def, batch, t);
}

const tb_hits_variant tb_hits_faulty_slow = {
    .about = {.family = "hits", .name = "faulty_slow", .summary = "for tests", .kind = TB_EXACT},
    .test = test,
};
