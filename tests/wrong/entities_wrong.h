/* A wrong variant that is `systems`, after `tamper` has changed the arrays or the definition. */
#ifndef TB_ENTITIES_WRONG_H
#define TB_ENTITIES_WRONG_H

#include "enemy_arrays.h"

static void tamper(tb_entities *world);

static void tick(tb_entities *world, float player_x, float player_y)
{
    tamper(world);
    tb_entities_systems.tick(world, player_x, player_y);
}

#define WRONG_ENTITIES(suffix)                                                                     \
    const tb_entities_variant tb_entities_wrong_##suffix = {                                       \
        .about = {.family = "entities", .name = "wrong_" #suffix, .summary = "for tests"},         \
        .tick = tick,                                                                              \
        TB_ENEMY_ARRAY_FUNCTIONS}

#endif
