/* Idea:  an array a field, and a loop over them for each behaviour.
 * Cost:  28 bytes a seeker, of which a tick touches 20; 44 a wanderer.
 * Wins:  in memory, and as the layout that vector code needs.
 * Loses: adding or removing an enemy touches every array. */
#include "enemy_systems.h"

static void tick(tb_entities *world, float player_x, float player_y)
{
    tick_seekers(world, 0, (tb_xy){player_x, player_y});
    tick_wanderers(world, 0);
}

const tb_entities_variant tb_entities_systems = {
    .about = {.family = "entities",
              .name = "systems",
              .summary = "an array a field, in plain loops",
              .kind = TB_EXACT},
    .tick = tick,
    TB_ENEMY_ARRAY_FUNCTIONS,
};
