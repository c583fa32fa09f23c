/* Stops a point at 0.01, not 0.001. */
#include "springs_wrong.h"

static void spoil(tb_springs *grid)
{
    grid->def.least_speed = 0.01f;
}

const tb_springs_variant tb_springs_wrong_snap = SPRINGS_WRONG("wrong_snap");
