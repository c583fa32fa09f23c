/* Takes turns, but the last boid never gets one. */
#include "boids.h"

static void steer(tb_boids *flock)
{
    if (flock->def.count == 0)
        return;
    tb_boid *last = &flock->boids[flock->def.count - 1];
    tb_boid_force kept = last->force;
    tb_boids_staggered.steer(flock);
    last->force = kept;
}

const tb_boids_variant tb_boids_wrong_lazy = {
    .about = {.family = "boids",
              .name = "wrong_lazy",
              .summary = "for tests",
              .kind = TB_APPROXIMATE},
    .uses_cells = true,
    .steer = steer,
};
