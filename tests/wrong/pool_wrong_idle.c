/* Never updates the last object in the table. */
#include "pool_wrong.h"

static void update_most(void *pool, const tb_pool_handle *table, uint32_t count)
{
    update_all(pool, table, count - (count > 0));
}

const tb_pool_variant tb_pool_wrong_idle =
    WRONG_POOL("wrong_idle", find, take_all, give_back_all, update_most);
