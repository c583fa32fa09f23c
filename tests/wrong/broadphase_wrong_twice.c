/* Reports a pair twice if it lies across x = 0, as if from both of its cells. */
#include "broadphase_wrong.h"

static int times(tb_broadphase_circles circles, uint32_t a, uint32_t b)
{
    return circles_overlap(circles, a, b) * (circles.x[a] * circles.x[b] < 0 ? 2 : 1);
}

const tb_broadphase_variant tb_broadphase_wrong_twice = WRONG_BROADPHASE("wrong_twice");
