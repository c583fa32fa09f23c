/* An updown animation forgets that it was on its way down. */
#include "paths_wrong.h"

static void tick(tb_paths *world, tb_path_point ship)
{
    tb_paths_bytecode.tick(world, ship);
    for (uint32_t slot = 0; slot < world->def.slots; slot++)
        ((tb_path_alien *)world->aliens)[slot].mode &= (uint8_t)~TB_PATH_GOING_DOWN;
}

const tb_paths_variant tb_paths_wrong_turn = WRONG_PATHS("wrong_turn", tick);
