/* Marches and shoots as it should, but shows slot 0 a little out of step. */
#include "formation_wrong.h"

static tb_status create(const tb_formation_def *def, const tb_allocator *allocator, void **created)
{
    return RIGHT.create(def, allocator, created);
}

static void locate(const void *self, const tb_formation_place *places, size_t count,
                   tb_formation_point *points)
{
    RIGHT.locate(self, places, count, points);
    for (size_t i = 0; i < count; i++)
        if (places[i].slot == 0)
            points[i].x += 0.01f;
}

FORMATION_WRONG(shear, create, locate);
