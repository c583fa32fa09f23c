/* The definition, and the shape of an explosion. */
#include "particles.h"

#include "random.h"
#include "trig.h"

tb_particles_def tb_particles_defaults(uint32_t capacity)
{
    return (tb_particles_def){.capacity = capacity,
                              .longest_life = TB_PARTICLES_LIFE,
                              .width = 1280,
                              .height = 720,
                              .pull = 10000,
                              .pull_core = 10000,
                              .swirl = 45,
                              .swirl_core = 100,
                              .swirl_reach = 300,
                              .damping = 0.94f,
                              .least_speed = 0.001f};
}

static bool is_at_least(float value, float least)
{
    return isfinite(value) && value >= least;
}

bool tb_particles_is_valid(const tb_particles_def *def)
{
    return def->capacity <= TB_PARTICLES_MOST &&
           def->longest_life >= 1 &&
           def->longest_life <= TB_PARTICLES_MOST_LIFE &&
           is_at_least(def->width, 0) && is_at_least(def->height, 0) &&
           isfinite(def->pull) && is_at_least(def->pull_core, 1) &&
           isfinite(def->swirl) && is_at_least(def->swirl_core, 1) &&
           is_at_least(def->swirl_reach, 0) &&
           is_at_least(def->damping, 0) && def->damping <= 1 &&
           is_at_least(def->least_speed, 0);
}

void tb_particles_burst(tb_particle_motion *motions, uint32_t count,
                        float x, float y, uint64_t seed)
{
    tb_random random = tb_random_stream(seed, 0);
    for (uint32_t i = 0; i < count; i++) {
        /* Most are near the top speed, which makes a shell. */
        float speed = 14 * (1 - 1 / tb_random_between(&random, 1, 10));
        float heading = tb_random_between(&random, 0, 1);
        motions[i] =
            (tb_particle_motion){x, y, speed * tb_cos_turns(heading),
                                 speed * tb_sin_turns(heading)};
    }
}
