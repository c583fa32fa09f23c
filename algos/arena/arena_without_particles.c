/* What leaving particles alone untuned loses. */
#include "arena.h"

const tb_arena_variant tb_arena_without_particles = {
    .about = {.family = "arena",
              .name = "without_particles",
              .summary = "tuned, with objects",
              .kind = TB_EXACT},
    .tuned = true,
    .swaps = {[TB_ARENA_PARTICLES] = "objects"},
};
