/* Makes a wrong variant with its own `create` or its own `locate`, out of bool_grid unless
 * RIGHT and RIGHT_KIND name another. */
#ifndef TB_FORMATION_WRONG_H
#define TB_FORMATION_WRONG_H

#include "formation.h"

#ifndef RIGHT
#define RIGHT tb_formation_bool_grid
#define RIGHT_KIND TB_EXACT
#endif

static inline void right_destroy(void *self, const tb_allocator *allocator)
{
    RIGHT.destroy(self, allocator);
}

static inline void right_march(void *self, float seconds)
{
    RIGHT.march(self, seconds);
}

static inline void right_shoot(void *self, const tb_formation_shot *shots, size_t count,
                               int32_t *killed)
{
    RIGHT.shoot(self, shots, count, killed);
}

static inline void right_change(void *self, const tb_formation_change *changes, size_t count)
{
    RIGHT.change(self, changes, count);
}

static inline void right_refill(void *self, const uint32_t *blocks, size_t count)
{
    RIGHT.refill(self, blocks, count);
}

static inline void right_locate(const void *self, const tb_formation_place *places, size_t count,
                                tb_formation_point *points)
{
    RIGHT.locate(self, places, count, points);
}

static inline void right_save(const void *self, const tb_formation_state *into)
{
    RIGHT.save(self, into);
}

static inline void right_restore(void *self, const tb_formation_state *from)
{
    RIGHT.restore(self, from);
}

#define FORMATION_WRONG(fault, its_create, its_locate)                                             \
    const tb_formation_variant tb_formation_wrong_##fault = {{.family = "formation",               \
                                                              .name = "wrong_" #fault,             \
                                                              .summary = "for tests",              \
                                                              .kind = RIGHT_KIND},                 \
                                                             its_create,                           \
                                                             right_destroy,                        \
                                                             right_march,                          \
                                                             right_shoot,                          \
                                                             right_change,                         \
                                                             right_refill,                         \
                                                             its_locate,                           \
                                                             right_save,                           \
                                                             right_restore}

#endif
