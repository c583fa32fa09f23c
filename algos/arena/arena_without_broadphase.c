/* What leaving broadphase alone untuned loses. */
#include "arena.h"

const tb_arena_variant tb_arena_without_broadphase = {
    .about = {.family = "arena",
              .name = "without_broadphase",
              .summary = "tuned, with all_pairs",
              .kind = TB_EXACT},
    .tuned = true,
    .swaps = {[TB_ARENA_BROADPHASE] = "all_pairs"},
};
