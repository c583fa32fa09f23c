/* What tuning broadphase alone gains. */
#include "arena.h"

const tb_arena_variant tb_arena_with_broadphase = {
    .about = {.family = "arena",
              .name = "with_broadphase",
              .summary = "textbook, with auto",
              .kind = TB_EXACT},
    .tuned = false,
    .swaps = {[TB_ARENA_BROADPHASE] = "auto"},
};
