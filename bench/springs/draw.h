/* Drawing a spring grid, for any experiment that has one. */
#ifndef TB_SPRINGS_DRAW_H
#define TB_SPRINGS_DRAW_H

#include "springs.h"
#include "tickbench.h"

typedef struct tb_springs_look {
    /* Radians by which the top leans away. At 0, a point with z = 0 is drawn at its own x and y. */
    double tilt;
    tb_ink line, third_line;
} tb_springs_look;

/* Draws the grid in perspective about its centre, into the caller's window. */
void tb_springs_draw_grid(const tb_springs_variant *variant, const tb_springs *grid,
                          tb_springs_look look, tb_canvas *canvas);

#endif
