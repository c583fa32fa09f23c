/* Looks only as far as small circles reach, and so misses some pairs of a giant. */
#include "broadphase_wrong.h"

static int times(tb_broadphase_circles circles, uint32_t a, uint32_t b)
{
    float across = circles.x[a] - circles.x[b];
    return across * across < 100 * 100 && circles_overlap(circles, a, b);
}

const tb_broadphase_variant tb_broadphase_wrong_reach = WRONG_BROADPHASE("wrong_reach");
