/* Made with an approximate part, which keeps its particles in another order and may lose some. */
#include "arena.h"

const tb_arena_variant tb_arena_wrong_sparks = {
    .about = {.family = "arena", .name = "wrong_sparks", .summary = "for tests", .kind = TB_EXACT},
    .tuned = true,
    .swaps = {[TB_ARENA_PARTICLES] = "ring"},
};
