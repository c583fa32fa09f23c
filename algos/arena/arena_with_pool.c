/* What tuning pool alone gains. */
#include "arena.h"

const tb_arena_variant tb_arena_with_pool = {
    .about = {.family = "arena",
              .name = "with_pool",
              .summary = "textbook, with pool",
              .kind = TB_EXACT},
    .tuned = false,
    .swaps = {[TB_ARENA_POOL] = "pool"},
};
