/* The boss's eye dies alone, as if it were the next alien, which kills nobody. */
#include "paths_wrong.h"

static void tick(tb_paths *world, tb_path_point ship)
{
    tb_paths_bytecode.tick(world, ship);
    for (uint32_t slot = 0; slot < world->def.slots; slot++)
        if (world->lives[slot].alien == 0)
            world->lives[slot].alien = 1;
}

const tb_paths_variant tb_paths_wrong_unlinked = WRONG_PATHS("wrong_unlinked", tick);
