/* Steers as it should, but speeds the last boid up by a hair. */
#include "boids.h"

static void steer(tb_boids *flock)
{
    tb_boids_grid.steer(flock);
    if (flock->def.count > 0)
        flock->boids[flock->def.count - 1].speed += 0.0001f;
}

const tb_boids_variant tb_boids_wrong_drift = {
    .about = {.family = "boids", .name = "wrong_drift", .summary = "for tests", .kind = TB_EXACT},
    .uses_cells = true,
    .steer = steer,
};
