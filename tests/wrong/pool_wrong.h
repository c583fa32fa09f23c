/* The real pool's functions, for wrong variants that spoil only one of the loops. */
#ifndef TB_POOL_WRONG_H
#define TB_POOL_WRONG_H

#include "pool_loops.h"

static inline tb_status create(void **pool, const tb_pool_def *def, const tb_allocator *allocator)
{
    return tb_pool_pool.create(pool, def, allocator);
}

static inline void destroy(void *pool)
{
    tb_pool_pool.destroy(pool);
}

static inline void *find(const void *pool, tb_pool_handle handle)
{
    return tb_pool_pool.find(pool, handle);
}

static inline tb_status take_all(void *pool, tb_pool_batch batch, uint64_t stamp)
{
    return tb_pool_pool.take_all(pool, batch, stamp);
}

static inline tb_status give_back_all(void *pool, tb_pool_batch batch, uint64_t *sum)
{
    return tb_pool_pool.give_back_all(pool, batch, sum);
}

static inline void update_all(void *pool, const tb_pool_handle *table, uint32_t count)
{
    tb_pool_pool.update_all(pool, table, count);
}

#define WRONG_POOL(wrong_name, finds, takes, gives_back, updates)                                  \
    {                                                                                              \
        .about = {.family = "pool", .name = (wrong_name), .summary = "for tests"},                 \
        .create = create, .destroy = destroy, .find = (finds), .take_all = (takes),                \
        .give_back_all = (gives_back), .update_all = (updates)                                     \
    }

#endif
