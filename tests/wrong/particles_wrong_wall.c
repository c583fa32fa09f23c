/* The lower wall is two pixels out. */
#include "particles_wrong.h"

static tb_status create(const tb_particles_def *def, const tb_allocator *allocator, void **created)
{
    tb_particles_def changed = *def;
    changed.height += 2;
    return RIGHT.create(&changed, allocator, created);
}

PARTICLES_WRONG(wall, TB_EXACT, create, right_emit);
