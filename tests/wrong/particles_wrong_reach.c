/* The swirl reaches a pixel too far. */
#include "particles_wrong.h"

static tb_status create(const tb_particles_def *def, const tb_allocator *allocator, void **created)
{
    tb_particles_def changed = *def;
    changed.swirl_reach += 1;
    return RIGHT.create(&changed, allocator, created);
}

PARTICLES_WRONG(reach, TB_EXACT, create, right_emit);
