/* What leaving pool alone untuned loses. */
#include "arena.h"

const tb_arena_variant tb_arena_without_pool = {
    .about = {.family = "arena",
              .name = "without_pool",
              .summary = "tuned, with malloc",
              .kind = TB_EXACT},
    .tuned = true,
    .swaps = {[TB_ARENA_POOL] = "malloc"},
};
