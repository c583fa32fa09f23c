/* Separation's least cosine is that of exactly 135 degrees, not -0.707. */
#include "boids.h"

static void steer(tb_boids *flock)
{
    tb_boids altered = *flock;
    altered.def.rules[TB_BOIDS_SEPARATION].cosine = -0.70710678f;
    tb_boids_grid.steer(&altered);
}

const tb_boids_variant tb_boids_wrong_cone = {
    .about = {.family = "boids", .name = "wrong_cone", .summary = "for tests", .kind = TB_EXACT},
    .uses_cells = true,
    .steer = steer,
};
