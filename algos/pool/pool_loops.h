/* The loops that every variant shares, so that using an object costs
 * them all the same. A variant passes its own small functions, which
 * the compiler then inlines, as it would in a game's own loop.
 *
 * An object is an array of 64-bit words. A game knows its size when it
 * is compiled. To come close to that, eight words at a time are
 * handled without a loop.
 *
 * For all the compiler knows, writing to an object changes the pool.
 * So the pools run these loops on a local copy of their state, which
 * stays in registers. */
#ifndef TB_POOL_LOOPS_H
#define TB_POOL_LOOPS_H

#include "pool.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef tb_status tb_pool_take(void *pool, tb_pool_handle *handle);
typedef void *tb_pool_find(const void *pool, tb_pool_handle handle);
typedef tb_status tb_pool_give_back(void *pool, tb_pool_handle handle);

static inline void tb_pool_write_line(uint64_t *word, uint64_t value)
{
    word[0] = word[1] = word[2] = word[3] = value;
    word[4] = word[5] = word[6] = word[7] = value;
}

static inline void tb_pool_write(uint64_t *word, size_t words,
                                 uint64_t value)
{
    size_t i = 0;
    for (; i + 8 <= words; i += 8)
        tb_pool_write_line(word + i, value);
    for (; i < words; i++)
        word[i] = value;
}

static inline uint64_t tb_pool_read_line(const uint64_t *word)
{
    return word[0] + word[1] + word[2] + word[3] + word[4] + word[5] +
           word[6] + word[7];
}

/* The sum of every word. */
static inline uint64_t tb_pool_read(const uint64_t *word, size_t words)
{
    uint64_t sum = 0;
    size_t i = 0;
    for (; i + 8 <= words; i += 8)
        sum += tb_pool_read_line(word + i);
    for (; i < words; i++)
        sum += word[i];
    return sum;
}

/* As a position gains a velocity. */
static inline void tb_pool_update(uint64_t *word)
{
    word[0] += word[1];
}

/* A `find` for handles that hold an address and cannot be stale. */
static inline void *tb_pool_address(const void *pool,
                                    tb_pool_handle handle)
{
    (void)pool;
    return handle.object;
}

/* Takes an object for each id, puts its handle in the table, and sets
 * its every word to stamp + id. Stops at the first failure. `locate`
 * sees only fresh handles, so it need not check them. */
static inline tb_status
tb_pool_take_each(void *pool, tb_pool_batch batch, uint64_t stamp,
                  tb_pool_take *take, tb_pool_find *locate)
{
    for (uint32_t i = 0; i < batch.count; i++) {
        uint32_t id = batch.ids[i];
        tb_pool_handle handle;
        tb_status status = take(pool, &handle);
        if (status != TB_OK)
            return status;
        uint64_t *object = (uint64_t *)locate(pool, handle);
        batch.table[id] = handle;
        tb_pool_write(object, batch.words, stamp + id);
    }
    return TB_OK;
}

/* Adds what it reads of each id's object to `sum`, gives that back
 * and makes its handle null. Stops at the first that is rejected. */
static inline tb_status
tb_pool_give_back_each(void *pool, tb_pool_batch batch, uint64_t *sum,
                       tb_pool_find *find, tb_pool_give_back *give_back)
{
    const tb_pool_handle null = {NULL, 0, 0};
    uint64_t total = *sum;
    uint32_t i = 0;
    for (; i < batch.count; i++) {
        tb_pool_handle *handle = &batch.table[batch.ids[i]];
        const uint64_t *object = (uint64_t *)find(pool, *handle);
        if (!object)
            break;
        total += tb_pool_read(object, batch.words);
        give_back(pool, *handle);
        *handle = null;
    }
    *sum = total;
    return i == batch.count ? TB_OK : TB_INVALID;
}

/* These two compile a second copy of each loop for the usual size. */
static inline tb_status
tb_pool_take_all(void *pool, tb_pool_batch batch, uint64_t stamp,
                 tb_pool_take *take, tb_pool_find *locate)
{
    if (batch.words != 8)
        return tb_pool_take_each(pool, batch, stamp, take, locate);
    tb_pool_batch usual = {batch.table, batch.ids, batch.count, 8};
    return tb_pool_take_each(pool, usual, stamp, take, locate);
}

static inline tb_status
tb_pool_give_back_all(void *pool, tb_pool_batch batch, uint64_t *sum,
                      tb_pool_find *find, tb_pool_give_back *give_back)
{
    if (batch.words != 8)
        return tb_pool_give_back_each(pool, batch, sum, find,
                                      give_back);
    tb_pool_batch usual = {batch.table, batch.ids, batch.count, 8};
    return tb_pool_give_back_each(pool, usual, sum, find, give_back);
}

/* Updates every live object once. The table holds all their handles
 * and otherwise null ones, so a variant that keeps its objects
 * together may ignore it. */
static inline void tb_pool_update_all(void *pool,
                                      const tb_pool_handle *table,
                                      uint32_t count,
                                      tb_pool_find *find)
{
    for (uint32_t id = 0; id < count; id++) {
        uint64_t *object = (uint64_t *)find(pool, table[id]);
        if (object)
            tb_pool_update(object);
    }
}

#ifdef __cplusplus
}
#endif

#endif
