/* Variants side by side, each in a labelled panel, above a key. */
#ifndef TB_SCENE_H
#define TB_SCENE_H

#include "core/replay.h"
#include "view/canvas.h"

/* Sizes the canvas to suit the number of panels, and draws on it. */
void tb_scene_draw(tb_canvas *canvas, const char *title, const tb_replay *replays, size_t count);

#endif
