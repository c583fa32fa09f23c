/* Makes a wrong variant with its own `create` or `emit`, out of structs unless RIGHT names another.
 */
#ifndef TB_PARTICLES_WRONG_H
#define TB_PARTICLES_WRONG_H

#include "particles.h"

#ifndef RIGHT
#define RIGHT tb_particles_structs
#endif

static inline tb_status right_create(const tb_particles_def *def, const tb_allocator *allocator,
                                     void **created)
{
    return RIGHT.create(def, allocator, created);
}

static inline void right_destroy(void *self, const tb_allocator *allocator)
{
    RIGHT.destroy(self, allocator);
}

static inline void right_clear(void *self)
{
    RIGHT.clear(self);
}

static inline tb_status right_emit(void *self, const tb_particle_motion *motions, uint32_t count,
                                   uint32_t life)
{
    return RIGHT.emit(self, motions, count, life);
}

static inline void right_move(void *self, const tb_particles_hole *holes, uint32_t count)
{
    RIGHT.move(self, holes, count);
}

static inline void right_age(void *self)
{
    RIGHT.age(self);
}

static inline uint32_t right_read(const void *self, tb_particle *particles)
{
    return RIGHT.read(self, particles);
}

#define PARTICLES_WRONG(fault, its_kind, its_create, its_emit)                                     \
    const tb_particles_variant tb_particles_wrong_##fault = {{.family = "particles",               \
                                                              .name = "wrong_" #fault,             \
                                                              .summary = "for tests",              \
                                                              .kind = (its_kind)},                 \
                                                             its_create,                           \
                                                             right_destroy,                        \
                                                             right_clear,                          \
                                                             its_emit,                             \
                                                             right_move,                           \
                                                             right_age,                            \
                                                             right_read}

#endif
