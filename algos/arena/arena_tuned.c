/* Every family's best. */
#include "arena.h"

const tb_arena_variant tb_arena_tuned = {
    .about = {.family = "arena",
              .name = "tuned",
              .summary = "every family's best",
              .kind = TB_EXACT},
    .tuned = true,
};
