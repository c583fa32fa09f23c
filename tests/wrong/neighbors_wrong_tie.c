/* Gives a tie to the highest index, and sees one in distances within a thousandth. */
#include "neighbors_wrong.h"

static float between(tb_neighbors_points points, uint32_t a, uint32_t b)
{
    return tb_neighbors_distance(points.x[a] - points.x[b], points.y[a] - points.y[b]);
}

static void find(void *index, tb_neighbors_points points, int32_t *nearest)
{
    tb_neighbors_all_pairs_simd.find(index, points, nearest);
    for (uint32_t i = 0; i < points.count && nearest[i] >= 0; i++) {
        float limit = 1.001f * between(points, i, (uint32_t)nearest[i]);
        for (uint32_t other = 0; other < points.count; other++)
            if (other != i && between(points, i, other) <= limit)
                nearest[i] = (int32_t)other;
    }
}

const tb_neighbors_variant tb_neighbors_wrong_tie = WRONG_NEIGHBORS("wrong_tie", find);
