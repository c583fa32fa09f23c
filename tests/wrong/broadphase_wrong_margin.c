/* Takes circles that nearly touch for a pair. */
#include "broadphase_wrong.h"

static int times(tb_broadphase_circles circles, uint32_t a, uint32_t b)
{
    return tb_broadphase_overlap(circles.x[a] - circles.x[b], circles.y[a] - circles.y[b],
                                 1.001f * (circles.radius[a] + circles.radius[b]));
}

const tb_broadphase_variant tb_broadphase_wrong_margin = WRONG_BROADPHASE("wrong_margin");
