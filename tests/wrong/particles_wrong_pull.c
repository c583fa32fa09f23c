/* The holes pull a ten-thousandth too hard. */
#include "particles_wrong.h"

static tb_status create(const tb_particles_def *def, const tb_allocator *allocator, void **created)
{
    tb_particles_def changed = *def;
    changed.pull *= 1.0001f;
    return RIGHT.create(&changed, allocator, created);
}

PARTICLES_WRONG(pull, TB_EXACT, create, right_emit);
