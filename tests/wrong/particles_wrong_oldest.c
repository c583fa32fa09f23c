/* Replaces the oldest, and calls that exact. */
#define RIGHT tb_particles_ring
#include "particles_wrong.h"

PARTICLES_WRONG(oldest, TB_EXACT, right_create, right_emit);
