/* Lets wanderers come a pixel nearer to the walls. */
#include "entities_wrong.h"

static void tamper(tb_entities *world)
{
    world->def.types[TB_WANDERER].radius = 19;
}

WRONG_ENTITIES(wall);
