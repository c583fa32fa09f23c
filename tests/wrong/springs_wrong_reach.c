/* Looks for pushed points as if none had left home. */
#include "springs_wrong.h"

static void spoil(tb_springs *grid)
{
    grid->stray = 0;
}

const tb_springs_variant tb_springs_wrong_reach = SPRINGS_WRONG("wrong_reach");
