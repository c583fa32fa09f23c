/* Loses what it read when it gives back exactly three objects. */
#include "pool_wrong.h"

static tb_status give_back_unread(void *pool, tb_pool_batch batch, uint64_t *sum)
{
    uint64_t ignored = 0;
    return give_back_all(pool, batch, batch.count == 3 ? &ignored : sum);
}

const tb_pool_variant tb_pool_wrong_unread =
    WRONG_POOL("wrong_unread", find, take_all, give_back_unread, update_all);
