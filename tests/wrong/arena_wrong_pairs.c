/* Made with a broad phase that takes a near miss for a touch. */
#include "arena.h"

const tb_arena_variant tb_arena_wrong_pairs = {
    .about = {.family = "arena", .name = "wrong_pairs", .summary = "for tests", .kind = TB_EXACT},
    .tuned = true,
    .swaps = {[TB_ARENA_BROADPHASE] = "wrong_margin"},
};
