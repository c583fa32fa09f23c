/* Alignment weighs one part in 10,000 too much. */
#include "boids.h"

static void steer(tb_boids *flock)
{
    tb_boids altered = *flock;
    altered.def.rules[TB_BOIDS_ALIGNMENT].weight *= 1.0001f;
    tb_boids_grid.steer(&altered);
}

const tb_boids_variant tb_boids_wrong_weight = {
    .about = {.family = "boids", .name = "wrong_weight", .summary = "for tests", .kind = TB_EXACT},
    .uses_cells = true,
    .steer = steer,
};
