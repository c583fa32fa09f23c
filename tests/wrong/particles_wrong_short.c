/* A ring that breaks its contract: it overwrites one particle too soon. */
#define RIGHT tb_particles_ring
#include "particles_wrong.h"

static tb_status create(const tb_particles_def *def, const tb_allocator *allocator, void **created)
{
    tb_particles_def changed = *def;
    changed.capacity -= changed.capacity > 0;
    return RIGHT.create(&changed, allocator, created);
}

PARTICLES_WRONG(short, TB_APPROXIMATE, create, right_emit);
