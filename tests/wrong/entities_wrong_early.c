/* Wakes seekers a tick early. */
#include "entities_wrong.h"

static void tamper(tb_entities *world)
{
    tb_enemy_arrays *list = world->lists[TB_SEEKER];
    for (uint32_t i = 0; i < world->count[TB_SEEKER]; i++)
        list->inert[i] -= list->inert[i] == 1;
}

WRONG_ENTITIES(early);
