/* The definition of an overlap, with no index and no code from the variants. */
#include "bench.h"

uint32_t tb_broadphase_oracle(tb_broadphase_circles circles, uint32_t circle, uint32_t from)
{
    for (uint32_t other = from; other < circles.count; other++) {
        float across = circles.x[circle] - circles.x[other];
        float down = circles.y[circle] - circles.y[other];
        float radii = circles.radius[circle] + circles.radius[other];
        if (radii * radii > across * across + down * down)
            return other;
    }
    return circles.count;
}
