/* Sparks live a tick too long. */
#include "particles_wrong.h"

static tb_status emit(void *self, const tb_particle_motion *motions, uint32_t count, uint32_t life)
{
    return RIGHT.emit(self, motions, count, life + (life < TB_PARTICLES_LIFE));
}

PARTICLES_WRONG(late, TB_EXACT, right_create, emit);
