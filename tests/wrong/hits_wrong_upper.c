/* Counts a still bullet on the box's upper face as a hit. */
#include "hits.h"

static void test(const tb_hits_def *def, const tb_hits_batch *batch, float *t)
{
    tb_hits_slab.test(def, batch, t);
    for (size_t i = 0; i < batch->count; i++) {
        tb_hits_shot shot = tb_hits_shot_at(batch, i);
        bool within = true;
        for (int axis = 0; axis < 3; axis++)
            within &= shot.tail[axis] == shot.head[axis] && shot.low[axis] <= shot.tail[axis] &&
                      shot.tail[axis] <= shot.high[axis];
        if (within)
            t[i] = 0;
    }
}

const tb_hits_variant tb_hits_wrong_upper = {
    .about = {.family = "hits", .name = "wrong_upper", .summary = "for tests", .kind = TB_EXACT},
    .test = test,
};
