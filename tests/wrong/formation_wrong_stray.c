/* Comes apart, as an approximate variant may, but its aliens drop a little too far. */
#define RIGHT tb_formation_independent
#define RIGHT_KIND TB_APPROXIMATE
#include "formation_wrong.h"

static tb_status create(const tb_formation_def *def, const tb_allocator *allocator, void **created)
{
    tb_formation_def changed = *def;
    changed.drop += 0.01f;
    return RIGHT.create(&changed, allocator, created);
}

FORMATION_WRONG(stray, create, right_locate);
