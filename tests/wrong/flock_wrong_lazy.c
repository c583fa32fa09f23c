/* Claims to be approximate, but looks only once in two periods. */
#include "flock.h"

static void look(tb_flock *flock)
{
    if (flock->tick % (2 * flock->def.period) == 0)
        tb_flock_naive.look(flock);
}

const tb_flock_variant tb_flock_wrong_lazy = {
    .about = {.family = "flock",
              .name = "wrong_lazy",
              .summary = "for tests",
              .kind = TB_APPROXIMATE},
    .look = look,
};
