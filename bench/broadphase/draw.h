/* Drawing the broadphase family's state, for any experiment that uses it. */
#ifndef TB_BROADPHASE_DRAW_H
#define TB_BROADPHASE_DRAW_H

#include "broadphase.h"
#include "tickbench.h"

/* The variant's cells or boxes, the circles, and a line across each pair. It sets no window. */
void tb_broadphase_draw_state(const tb_broadphase_variant *variant, const void *index,
                              tb_broadphase_circles circles, const tb_broadphase_pair *pairs,
                              size_t pair_count, tb_canvas *canvas);

#endif
