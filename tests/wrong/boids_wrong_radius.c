/* Cohesion sees 8.999 far, not 9. */
#include "boids.h"

static void steer(tb_boids *flock)
{
    tb_boids altered = *flock;
    altered.def.rules[TB_BOIDS_COHESION].radius -= 0.001f;
    tb_boids_grid.steer(&altered);
}

const tb_boids_variant tb_boids_wrong_radius = {
    .about = {.family = "boids", .name = "wrong_radius", .summary = "for tests", .kind = TB_EXACT},
    .uses_cells = true,
    .steer = steer,
};
