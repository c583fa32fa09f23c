/* Seekers head for a point one pixel below the ship. */
#include "paths_wrong.h"

static void tick(tb_paths *world, tb_path_point ship)
{
    ship.y++;
    tb_paths_bytecode.tick(world, ship);
}

const tb_paths_variant tb_paths_wrong_aim = WRONG_PATHS("wrong_aim", tick);
