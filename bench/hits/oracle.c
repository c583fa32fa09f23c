/* The right answer, from the definition: the values of t in [0, 1] for which
 * low <= tail + t * (head - tail) < high on every axis. Each inequality bounds t on one side. */
#include <float.h>
#include <math.h>

#include "bench.h"

typedef struct bound {
    double t;
    bool strict;
} bound;

/* Narrows the bounds to where offset + t * rate >= 0, or > 0 if `strict`. Returns false if that is
 * nowhere. */
static bool require(double offset, double rate, bool strict, bound *from, bound *to)
{
    if (rate == 0)
        return strict ? offset > 0 : offset >= 0;
    double t = -offset / rate;
    bound *side = rate > 0 ? from : to;
    if (t == side->t)
        side->strict |= strict;
    else if ((t > side->t) == (rate > 0))
        *side = (bound){t, strict};
    return true;
}

/* Finding t or a point on the trail takes three or four roundings, each of half a unit in the last
 * place of a value up to twice the largest coordinate. */
static double rounding_error(const tb_hits_shot *shot, int axis)
{
    const float values[] = {shot->tail[axis], shot->head[axis], shot->low[axis], shot->high[axis]};
    float largest = FLT_MIN;
    for (size_t i = 0; i < TB_COUNT(values); i++)
        largest = fabsf(values[i]) > largest ? fabsf(values[i]) : largest;
    return 4.0 * FLT_EPSILON * largest;
}

hits_span tb_hits_oracle(const tb_hits_shot *shot, double slack)
{
    bound from = {0, false}, to = {1, false};
    bool possible = true;
    for (int axis = 0; axis < 3; axis++) {
        double tail = shot->tail[axis], move = shot->head[axis] - tail;
        double margin = move == 0 || slack == 0 ? 0 : slack * rounding_error(shot, axis);
        possible &= require(tail - shot->low[axis] + margin, move, false, &from, &to);
        possible &= require(shot->high[axis] - tail + margin, -move, true, &from, &to);
    }
    bool touches = from.t == to.t && !from.strict && !to.strict;
    return (hits_span){possible && (from.t < to.t || touches), from.t, to.t};
}

/* ---- A world that wraps at 65536 ---- */

/* The value's equal in [least, least + 65536). */
static int32_t congruent(int32_t value, int32_t least)
{
    return least + (int32_t)((uint32_t)(value - least) % 65536);
}

float tb_hits_oracle_wrapping(const tb_hits_shot *shot, int steps)
{
    for (int k = 0; k <= steps; k++) {
        int axis = 0;
        for (; axis < 3; axis++) {
            int32_t tail = (int32_t)shot->tail[axis], low = (int32_t)shot->low[axis];
            int32_t move = congruent((int32_t)shot->head[axis] - tail, -32768);
            if (congruent(tail + k * move / steps, low) >= (int32_t)shot->high[axis])
                break;
        }
        if (axis == 3)
            return (float)k / (float)steps;
    }
    return TB_HITS_MISS;
}

/* Of the box's copies, the one whose middle is nearest to the trail's. */
tb_hits_shot tb_hits_unwrapped(const tb_hits_shot *shot)
{
    tb_hits_shot plain = *shot;
    for (int axis = 0; axis < 3; axis++) {
        int32_t tail = (int32_t)shot->tail[axis], low = (int32_t)shot->low[axis];
        int32_t size = (int32_t)shot->high[axis] - low;
        int32_t move = congruent((int32_t)shot->head[axis] - tail, -32768);
        low = congruent(low, tail + move / 2 - size / 2 - 32768);
        plain.head[axis] = (float)(tail + move);
        plain.low[axis] = (float)low;
        plain.high[axis] = (float)(low + size);
    }
    return plain;
}
