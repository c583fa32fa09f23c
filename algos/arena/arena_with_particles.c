/* What tuning particles alone gains. */
#include "arena.h"

const tb_arena_variant tb_arena_with_particles = {
    .about = {.family = "arena",
              .name = "with_particles",
              .summary = "textbook, with systems_simd",
              .kind = TB_EXACT},
    .tuned = false,
    .swaps = {[TB_ARENA_PARTICLES] = "systems_simd"},
};
