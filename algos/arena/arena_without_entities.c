/* What leaving entities alone untuned loses. */
#include "arena.h"

const tb_arena_variant tb_arena_without_entities = {
    .about = {.family = "arena",
              .name = "without_entities",
              .summary = "tuned, with components",
              .kind = TB_EXACT},
    .tuned = true,
    .swaps = {[TB_ARENA_ENTITIES] = "components"},
};
