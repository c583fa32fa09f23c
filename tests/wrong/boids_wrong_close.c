/* Forgets that the very close count in every direction. */
#include "boids.h"

static void steer(tb_boids *flock)
{
    tb_boids altered = *flock;
    altered.def.close = 0;
    tb_boids_grid.steer(&altered);
}

const tb_boids_variant tb_boids_wrong_close = {
    .about = {.family = "boids", .name = "wrong_close", .summary = "for tests", .kind = TB_EXACT},
    .uses_cells = true,
    .steer = steer,
};
