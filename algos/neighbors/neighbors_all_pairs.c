/* Idea:  measure every pair once, and offer each point to the other.
 * Cost:  n * n / 2 distances; 4 bytes a point.
 * Wins:  among scalar searches, up to a few dozen points.
 * Loses: to a grid from there on, by ever more. */
#include <assert.h>
#include <math.h>

#include "neighbors.h"

typedef struct records {
    tb_allocator allocator;
    uint32_t capacity;
    float least[]; /* each point's best distance so far */
} records;

static tb_status create(void **index, const tb_neighbors_def *def,
                        const tb_allocator *allocator)
{
    if (def->capacity > TB_NEIGHBORS_MOST)
        return TB_INVALID;
    records *own = tb_allocate(
        allocator, sizeof *own + def->capacity * sizeof(float));
    if (!own)
        return TB_NO_MEMORY;
    own->allocator = *allocator;
    own->capacity = def->capacity;
    *index = own;
    return TB_OK;
}

static void destroy(void *index)
{
    tb_allocator allocator = ((records *)index)->allocator;
    tb_release(&allocator, index);
}

/* Pairs a point with those after it. Every point meets the others in
 * rising order, so a strict comparison leaves a tie to the lowest. */
static void search(tb_neighbors_points points, uint32_t self,
                   float *least, int32_t *nearest)
{
    float x = points.x[self], y = points.y[self], best = least[self];
    for (size_t i = self + 1; i < points.count; i++) {
        float distance =
            tb_neighbors_distance(points.x[i] - x, points.y[i] - y);
        if (distance < best) {
            best = distance;
            nearest[self] = (int32_t)i;
        }
        if (distance < least[i]) {
            least[i] = distance;
            nearest[i] = (int32_t)self;
        }
    }
}

static void find(void *index, tb_neighbors_points points,
                 int32_t *nearest)
{
    records *own = index;
    assert(points.count <= own->capacity);
    for (uint32_t i = 0; i < points.count; i++) {
        own->least[i] = INFINITY;
        nearest[i] = TB_NEIGHBORS_NONE;
    }
    for (uint32_t i = 0; i < points.count; i++)
        search(points, i, own->least, nearest);
}

const tb_neighbors_variant tb_neighbors_all_pairs = {
    .about = {.family = "neighbors",
              .name = "all_pairs",
              .summary = "every pair, measured once",
              .kind = TB_EXACT},
    .create = create,
    .destroy = destroy,
    .find = find,
};
