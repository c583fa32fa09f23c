/* Now and then, gives the second object of a batch the memory of the first: two owners. The real
 * pool leaves `slot` unused, so here it holds the distance to that memory. */
#include "pool_wrong.h"

static void *find_shared(const void *pool, tb_pool_handle handle)
{
    char *object = find(pool, handle);
    return object ? object + (int32_t)handle.slot : NULL;
}

static tb_status take_shared(void *pool, tb_pool_batch batch, uint64_t stamp)
{
    tb_status status = take_all(pool, batch, stamp);
    if (status != TB_OK || batch.count < 2 || stamp % 16 != 1)
        return status;
    tb_pool_handle *first = &batch.table[batch.ids[0]], *second = &batch.table[batch.ids[1]];
    intptr_t distance = (intptr_t)first->object - (intptr_t)second->object;
    if (distance == (int32_t)distance) {
        second->slot = (uint32_t)distance;
        tb_pool_write(first->object, batch.words, stamp + batch.ids[1]);
    }
    return TB_OK;
}

const tb_pool_variant tb_pool_wrong_shared =
    WRONG_POOL("wrong_shared", find_shared, take_shared, give_back_all, update_all);
