/* Every family's baseline: the game as a first draft would have it. */
#include "arena.h"

const tb_arena_variant tb_arena_textbook = {
    .about = {.family = "arena",
              .name = "textbook",
              .summary = "every family's baseline",
              .kind = TB_EXACT},
    .tuned = false,
};
