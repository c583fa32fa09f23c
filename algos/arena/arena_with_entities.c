/* What tuning entities alone gains. */
#include "arena.h"

const tb_arena_variant tb_arena_with_entities = {
    .about = {.family = "arena",
              .name = "with_entities",
              .summary = "textbook, with systems_simd",
              .kind = TB_EXACT},
    .tuned = false,
    .swaps = {[TB_ARENA_ENTITIES] = "systems_simd"},
};
