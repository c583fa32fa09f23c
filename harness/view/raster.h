/* A canvas as pixels, in a dark theme, for the window and for PNG files. */
#ifndef TB_RASTER_H
#define TB_RASTER_H

#include "view/canvas.h"
#include "view/font.h"

/* Start from {0}. Release `rgb` with tb_buffer_free. */
typedef struct tb_raster {
    int columns, rows;
    uint8_t *rgb;
} tb_raster;

void tb_raster_draw(tb_raster *raster, const tb_canvas *canvas, const tb_font *font);

#endif
