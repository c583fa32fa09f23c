/* Turns a tenth of a pixel late, and only at the left wall. */
#include "formation_wrong.h"

static tb_status create(const tb_formation_def *def, const tb_allocator *allocator, void **created)
{
    tb_formation_def changed = *def;
    changed.left_wall -= 0.1f;
    return RIGHT.create(&changed, allocator, created);
}

FORMATION_WRONG(late, create, right_locate);
