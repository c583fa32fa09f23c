/* Drawing bloom's images, for any experiment that has one. */
#ifndef TB_BLOOM_DRAW_H
#define TB_BLOOM_DRAW_H

#include "bloom.h"
#include "tickbench.h"

/* Stretches a scene or a result of this bloom over a box in the caller's window. */
void tb_bloom_draw_pixels(const tb_bloom *bloom, const tb_bloom_pixel *pixels, tb_canvas *canvas,
                          double left, double top, double width, double height);

#endif
