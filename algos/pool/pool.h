/* Short-lived objects of one size: bullets, sparks, debris.
 *
 * A game takes an object, keeps its handle, finds the object through
 * that, and gives it back. A taken object holds anything, so the game
 * must set every field. The pattern is Object Pool, from Nystrom's
 * Game Programming Patterns (2014).
 *
 *     tb_pool_handle shot;
 *     if (variant->take(pool, &shot) == TB_OK)
 *         *(bullet *)variant->find(pool, shot) = new_bullet;
 *     ...
 *     variant->give_back(pool, shot);
 */
#ifndef TB_POOL_H
#define TB_POOL_H

#include "family.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Names an object to the pool that gave it out, and to no other. A
 * variant uses the members that it needs. All zeros is the null
 * handle, which names nothing. */
typedef struct tb_pool_handle {
    void *object;
    uint32_t slot;
    uint32_t generation;
} tb_pool_handle;

static inline bool tb_pool_is_null(tb_pool_handle handle)
{
    return !handle.object && !handle.slot && !handle.generation;
}

typedef struct tb_pool_def {
    uint32_t object_bytes; /* a multiple of 8, from 16 up */
    uint32_t capacity;     /* the most that may be live at once */

    /* Where the caller keeps its `capacity` handles, or NULL. Only a
     * garbage collector needs to know. */
    tb_pool_handle *roots;
} tb_pool_def;

static inline tb_pool_def tb_pool_defaults(uint32_t capacity)
{
    tb_pool_def def = {64, capacity, NULL};
    return def;
}

static inline bool tb_pool_def_is_valid(const tb_pool_def *def)
{
    return def->object_bytes >= 16 && def->object_bytes % 8 == 0;
}

/* Some entries of the caller's table of handles. */
typedef struct tb_pool_batch {
    tb_pool_handle *table;
    const uint32_t *ids; /* indices in the table */
    uint32_t count;
    uint32_t words; /* object_bytes / 8 */
} tb_pool_batch;

typedef struct tb_pool_variant {
    tb_about about;

    /* A guarded variant keeps to its capacity, and knows a stale
     * handle: one whose object was given back, even if it has been
     * reused since (fewer than 2^32 times). Passing a stale handle to
     * any other variant is undefined. */
    bool guarded;

    /* TB_INVALID if the definition is, TB_NO_MEMORY, or TB_OK. */
    tb_status (*create)(void **pool, const tb_pool_def *def,
                        const tb_allocator *allocator);
    /* Every object must have been given back. */
    void (*destroy)(void *pool);

    /* TB_OK; or TB_FULL or TB_NO_MEMORY, with the handle untouched. */
    tb_status (*take)(void *pool, tb_pool_handle *handle);
    /* NULL for a null or stale handle. The object is aligned to 8 at
     * least, and may move at the next take or give_back. */
    void *(*find)(const void *pool, tb_pool_handle handle);
    /* TB_INVALID for a null or stale handle, and nothing changes. */
    tb_status (*give_back)(void *pool, tb_pool_handle handle);

    /* The same for whole arrays, with a stand-in for the game's own
     * code. pool_loops.h says what each does. */
    tb_status (*take_all)(void *pool, tb_pool_batch batch,
                          uint64_t stamp);
    tb_status (*give_back_all)(void *pool, tb_pool_batch batch,
                               uint64_t *sum);
    void (*update_all)(void *pool, const tb_pool_handle *table,
                       uint32_t count);
} tb_pool_variant;

extern const tb_pool_variant tb_pool_malloc;
extern const tb_pool_variant tb_pool_pool;
extern const tb_pool_variant tb_pool_free_list;
extern const tb_pool_variant tb_pool_slot_map;

#ifdef __cplusplus
}
#endif

#endif
