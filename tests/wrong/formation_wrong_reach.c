/* Also kills at exactly the radius, by making it one float longer. */
#include "formation_wrong.h"

#include <math.h>

static tb_status create(const tb_formation_def *def, const tb_allocator *allocator, void **created)
{
    tb_formation_def changed = *def;
    changed.radius = nextafterf(def->radius, INFINITY);
    return RIGHT.create(&changed, allocator, created);
}

FORMATION_WRONG(reach, create, right_locate);
