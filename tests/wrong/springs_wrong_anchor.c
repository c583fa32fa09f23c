/* The weak anchors damp 1% too much. */
#include "springs_wrong.h"

static void spoil(tb_springs *grid)
{
    grid->def.inner.damping *= 1.01f;
}

const tb_springs_variant tb_springs_wrong_anchor = SPRINGS_WRONG("wrong_anchor");
