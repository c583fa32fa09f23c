/* A wrong variant of paths is bytecode with a fault before or after its tick. */
#ifndef TB_PATHS_WRONG_H
#define TB_PATHS_WRONG_H

#include "path_alien.h"

static inline void launch(tb_paths *world, uint32_t slot, uint32_t alien)
{
    tb_paths_bytecode.launch(world, slot, alien);
}

#define WRONG_PATHS(label, faulty_tick)                                                            \
    {                                                                                              \
        .about = {.family = "paths", .name = (label), .summary = "for tests", .kind = TB_EXACT},   \
        .slot_bytes = sizeof(tb_path_alien), .launch = launch, .remove = tb_path_remove,           \
        .tick = (faulty_tick), .read = tb_path_read,                                               \
    }

#endif
