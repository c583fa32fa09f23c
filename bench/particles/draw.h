/* Draws a particle system into a window that the caller has set, in the arena's units. */
#ifndef TB_PARTICLES_DRAW_H
#define TB_PARTICLES_DRAW_H

#include "particles.h"
#include "tickbench.h"

/* `capacity` is that of the system's definition. */
void tb_particles_draw_system(const tb_particles_variant *variant, const void *system,
                              uint32_t capacity, tb_ink ink, tb_canvas *canvas);

#endif
