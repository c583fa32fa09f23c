/* Damps seekers by a hundredth of a per cent too much. */
#include "entities_wrong.h"

static void tamper(tb_entities *world)
{
    world->def.types[TB_SEEKER].damping = 0.79992f;
}

WRONG_ENTITIES(drag);
