/* Leaves one point in the middle unanswered, which a sample alone would seldom see. */
#include "neighbors_wrong.h"

static void find(void *index, tb_neighbors_points points, int32_t *nearest)
{
    tb_neighbors_all_pairs_simd.find(index, points, nearest);
    if (points.count > 0)
        nearest[points.count / 2] = TB_NEIGHBORS_NONE;
}

const tb_neighbors_variant tb_neighbors_wrong_gap = WRONG_NEIGHBORS("wrong_gap", find);
