/* A canvas as SVG, in a light theme for print. */
#ifndef TB_SVG_H
#define TB_SVG_H

#include "view/canvas.h"

void tb_svg_write(const tb_canvas *canvas, FILE *out);

#endif
