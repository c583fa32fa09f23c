/* Drawing enemies, for any experiment that has them. */
#ifndef TB_ENTITIES_DRAW_H
#define TB_ENTITIES_DRAW_H

#include "entities.h"
#include "tickbench.h"

/* Draws in the window that the caller has set. The world knows its variant. */
void tb_entities_draw_world(const tb_entities *world, tb_canvas *canvas);

#endif
