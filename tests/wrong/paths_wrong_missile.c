/* A new missile flies for one tick too many. */
#include "paths_wrong.h"

static void tick(tb_paths *world, tb_path_point ship)
{
    uint32_t old = world->missile_count;
    tb_paths_bytecode.tick(world, ship);
    for (uint32_t i = old; i < world->missile_count; i++)
        world->missiles[i].ticks_left++;
}

const tb_paths_variant tb_paths_wrong_missile = WRONG_PATHS("wrong_missile", tick);
