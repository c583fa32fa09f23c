/* The springs are one part in 10,000 too stiff. */
#include "springs_wrong.h"

static void spoil(tb_springs *grid)
{
    grid->def.link.stiffness *= 1.0001f;
}

const tb_springs_variant tb_springs_wrong_stiff = SPRINGS_WRONG("wrong_stiff");
