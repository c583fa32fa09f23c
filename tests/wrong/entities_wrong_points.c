/* Pays for a wanderer as for a seeker. */
#include "entities_wrong.h"

static void tamper(tb_entities *world)
{
    world->def.types[TB_WANDERER].points = 2;
}

WRONG_ENTITIES(points);
