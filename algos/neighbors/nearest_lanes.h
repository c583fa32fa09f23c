/* The nearest point so far, in each of eight lanes. */
#ifndef TB_NEAREST_LANES_H
#define TB_NEAREST_LANES_H

#include <math.h>

#include "neighbors.h"
#include "wide.h"

typedef struct nearest_lanes {
    wide distance;
    wide_int id;
} nearest_lanes;

static inline nearest_lanes lanes_none(void)
{
    nearest_lanes none = {wide_splat(INFINITY),
                          wide_int_splat(TB_NEIGHBORS_NONE)};
    return none;
}

static inline wide_int lanes_from(uint32_t first)
{
    return wide_int_add(wide_int_splat((int32_t)first),
                        wide_int_lanes());
}

static inline wide lanes_distance(wide dx, wide dy)
{
    return wide_add(wide_mul(dx, dx), wide_mul(dy, dy));
}

/* The lanes in which a point would replace the best. */
static inline wide_mask lanes_beaten(const nearest_lanes *best,
                                     wide distance, wide_int id)
{
    wide_mask tie = wide_and(wide_equal(distance, best->distance),
                             wide_int_less(id, best->id));
    return wide_or(wide_less(distance, best->distance), tie);
}

static inline void lanes_offer(nearest_lanes *best, wide distance,
                               wide_int id)
{
    wide_mask beaten = lanes_beaten(best, distance, id);
    best->id = wide_int_select(beaten, id, best->id);
    best->distance = wide_min(distance, best->distance);
}

/* Cheaper, for ids that come in rising order: no tie can win. */
static inline void lanes_offer_rising(nearest_lanes *best,
                                      wide distance, wide_int id)
{
    wide_mask beaten = wide_less(distance, best->distance);
    best->id = wide_int_select(beaten, id, best->id);
    best->distance = wide_min(distance, best->distance);
}

/* A point is not its own neighbour. */
static inline wide lanes_unless_self(wide distance, wide_int id,
                                     wide_int self)
{
    return wide_select(wide_int_equal(id, self), wide_splat(INFINITY),
                       distance);
}

static inline int32_t lanes_lowest(wide_int a)
{
    a = wide_int_min(a, wide_as_int(wide_swap_4(wide_as_float(a))));
    a = wide_int_min(a, wide_as_int(wide_swap_2(wide_as_float(a))));
    a = wide_int_min(a, wide_as_int(wide_swap_1(wide_as_float(a))));
    int32_t lanes[WIDE_LANES];
    wide_int_store(lanes, a);
    return lanes[0];
}

/* The best of all lanes, where they have searched for one point. */
static inline int32_t lanes_winner(const nearest_lanes *best)
{
    wide least = wide_splat(wide_least(best->distance));
    return lanes_lowest(
        wide_int_select(wide_equal(best->distance, least), best->id,
                        wide_int_splat(INT32_MAX)));
}

#endif
