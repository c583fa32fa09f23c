/* When it takes exactly three objects, their last field keeps what their last owner left. */
#include "pool_wrong.h"

static tb_status take_stale(void *pool, tb_pool_batch batch, uint64_t stamp)
{
    batch.words -= batch.count == 3;
    return take_all(pool, batch, stamp);
}

const tb_pool_variant tb_pool_wrong_stale =
    WRONG_POOL("wrong_stale", find, take_stale, give_back_all, update_all);
