/* Takes the widest turn, 0.1 radians, for its own tangent. */
#include "entities_wrong.h"

static void tamper(tb_entities *world)
{
    world->def.types[TB_WANDERER].turn = 0.1f;
}

WRONG_ENTITIES(turn);
