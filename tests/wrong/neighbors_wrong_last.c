/* The last point is nobody's candidate, as if a vector loop had dropped its tail. */
#include "neighbors_wrong.h"

static void find(void *index, tb_neighbors_points points, int32_t *nearest)
{
    tb_neighbors_all_pairs_simd.find(index, points, nearest);
    points.count -= points.count > 0;
    tb_neighbors_all_pairs_simd.find(index, points, nearest);
}

const tb_neighbors_variant tb_neighbors_wrong_last = WRONG_NEIGHBORS("wrong_last", find);
