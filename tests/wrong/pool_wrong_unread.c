/* Saves time by not reading the last word of the objects that it gives back. */
#include "pool_wrong.h"

static tb_status give_back_unread(void *pool, tb_pool_batch batch, uint64_t *sum)
{
    batch.words--;
    return give_back_all(pool, batch, sum);
}

const tb_pool_variant tb_pool_wrong_unread =
    WRONG_POOL("wrong_unread", find, take_all, give_back_unread, update_all);
