/* Takes turns, but lets a force fade in between. */
#include "boids.h"

static void steer(tb_boids *flock)
{
    for (uint32_t i = 0; i < flock->def.count; i++)
        flock->boids[i].force.x *= 0.999f;
    tb_boids_staggered.steer(flock);
}

const tb_boids_variant tb_boids_wrong_fading = {
    .about = {.family = "boids",
              .name = "wrong_fading",
              .summary = "for tests",
              .kind = TB_APPROXIMATE},
    .uses_cells = true,
    .steer = steer,
};
