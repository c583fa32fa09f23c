/* Looks as it should, but turns the last flier by a hair. */
#include "flock.h"

static void look(tb_flock *flock)
{
    tb_flock_naive.look(flock);
    if (flock->def.count > 0)
        flock->fliers[flock->def.count - 1].vx += 0.01f;
}

const tb_flock_variant tb_flock_wrong_nudge = {
    .about = {.family = "flock", .name = "wrong_nudge", .summary = "for tests", .kind = TB_EXACT},
    .look = look,
};
