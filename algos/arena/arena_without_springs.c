/* What leaving springs alone untuned loses. */
#include "arena.h"

const tb_arena_variant tb_arena_without_springs = {
    .about = {.family = "arena",
              .name = "without_springs",
              .summary = "tuned, with spring_list",
              .kind = TB_EXACT},
    .tuned = true,
    .swaps = {[TB_ARENA_SPRINGS] = "spring_list"},
};
