/* A variant that asks a library for every object. The adapter that includes this defines the
 * functions declared below, so that the loops call straight into its library. */
#ifndef TB_POOL_HEAP_H
#define TB_POOL_HEAP_H

#include "library.h"
#include "pool_loops.h"
#include "tickbench.h"

static const char *version(void);
static inline void *allocate(size_t bytes);
static inline void release(void *object, size_t bytes);
/* The memory to report, when live objects have asked for this much. */
static inline size_t bytes_held(size_t asked);

typedef struct heap {
    tb_allocator allocator;
    size_t object_bytes;
    bool counting;
    tb_pool_def def;
    size_t live, reported_bytes;
} heap;

static inline tb_status take_uncounted(void *pool, tb_pool_handle *handle)
{
    void *object = allocate(((heap *)pool)->object_bytes);
    if (!object)
        return TB_NO_MEMORY;
    *handle = (tb_pool_handle){.object = object};
    return TB_OK;
}

static inline tb_status give_back_uncounted(void *pool, tb_pool_handle handle)
{
    if (!handle.object)
        return TB_INVALID;
    release(handle.object, ((heap *)pool)->object_bytes);
    return TB_OK;
}

static inline void report(heap *self, size_t live, size_t bytes)
{
    tb_count_outside(&self->allocator, (ptrdiff_t)bytes - (ptrdiff_t)self->reported_bytes,
                     live > self->live);
    self->live = live;
    self->reported_bytes = bytes;
}

static inline void count_live(heap *self, size_t live)
{
    report(self, live, bytes_held(live * self->object_bytes));
}

static inline tb_status take(void *pool, tb_pool_handle *handle)
{
    heap *self = pool;
    tb_status status = take_uncounted(self, handle);
    if (status == TB_OK)
        count_live(self, self->live + 1);
    return status;
}

static inline tb_status give_back(void *pool, tb_pool_handle handle)
{
    heap *self = pool;
    tb_status status = give_back_uncounted(self, handle);
    if (status == TB_OK)
        count_live(self, self->live - 1);
    return status;
}

static inline tb_status create(void **pool, const tb_pool_def *def, const tb_allocator *allocator)
{
    if (!tb_pool_def_is_valid(def))
        return TB_INVALID;
    if (!version())
        return TB_UNSUPPORTED;
    heap *self = tb_allocate(allocator, sizeof *self);
    if (!self)
        return TB_NO_MEMORY;
    *self = (heap){*allocator, def->object_bytes, tb_is_counting(allocator), *def, 0, 0};
    *pool = self;
    return TB_OK;
}

static inline void destroy(void *pool)
{
    report(pool, 0, 0);
    tb_release(&((heap *)pool)->allocator, pool);
}

static inline tb_status take_all(void *pool, tb_pool_batch batch, uint64_t stamp)
{
    if (((heap *)pool)->counting)
        return tb_pool_take_all(pool, batch, stamp, take, tb_pool_address);
    return tb_pool_take_all(pool, batch, stamp, take_uncounted, tb_pool_address);
}

static inline tb_status give_back_all(void *pool, tb_pool_batch batch, uint64_t *sum)
{
    if (((heap *)pool)->counting)
        return tb_pool_give_back_all(pool, batch, sum, tb_pool_address, give_back);
    return tb_pool_give_back_all(pool, batch, sum, tb_pool_address, give_back_uncounted);
}

static inline void update_all(void *pool, const tb_pool_handle *table, uint32_t count)
{
    tb_pool_update_all(pool, table, count, tb_pool_address);
}

#define HEAP_VARIANT(its_name, its_summary, creates, destroys)                                     \
    {                                                                                              \
        .about = {"pool", (its_name), (its_summary), TB_PEER, .peer = &peer}, .create = (creates), \
        .destroy = (destroys), .take = take, .find = tb_pool_address, .give_back = give_back,      \
        .take_all = take_all, .give_back_all = give_back_all, .update_all = update_all             \
    }

#endif
