/* What the wrong broadphase variants share: all pairs, each reported `times(...)` times. */
#ifndef TB_BROADPHASE_WRONG_H
#define TB_BROADPHASE_WRONG_H

#include "pair_list.h"

static int times(tb_broadphase_circles circles, uint32_t a, uint32_t b);

static inline tb_status wrong_create(void **index, const tb_broadphase_def *def,
                                     const tb_allocator *allocator)
{
    return tb_broadphase_all_pairs.create(index, def, allocator);
}

static inline void wrong_destroy(void *index)
{
    tb_broadphase_all_pairs.destroy(index);
}

static inline uint64_t wrong_find(void *index, tb_broadphase_circles circles,
                                  tb_broadphase_pair *pairs, size_t room)
{
    (void)index;
    pair_list found = {pairs, room, 0};
    for (uint32_t a = 0; a < circles.count; a++)
        for (uint32_t b = a + 1; b < circles.count; b++)
            for (int left = times(circles, a, b); left > 0; left--)
                pair_list_add(&found, a, b);
    return found.count;
}

#define WRONG_BROADPHASE(label)                                                                    \
    {                                                                                              \
        .about = {.family = "broadphase", .name = (label), .summary = "for tests"},                \
        .create = wrong_create, .destroy = wrong_destroy, .find = wrong_find                       \
    }

#endif
