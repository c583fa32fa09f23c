/* A push leaves 0.6001 of the velocity, not 0.6. */
#include "springs_wrong.h"

static void spoil(tb_springs *grid)
{
    grid->def.calming = 0.6001f;
}

const tb_springs_variant tb_springs_wrong_calm = SPRINGS_WRONG("wrong_calm");
