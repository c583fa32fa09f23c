/* What tuning springs alone gains. */
#include "arena.h"

const tb_arena_variant tb_arena_with_springs = {
    .about = {.family = "arena",
              .name = "with_springs",
              .summary = "textbook, with stencil_simd",
              .kind = TB_EXACT},
    .tuned = false,
    .swaps = {[TB_ARENA_SPRINGS] = "stencil_simd"},
};
