/* What the wrong neighbors variants share: they spoil the answers of one that keeps no state. */
#ifndef TB_NEIGHBORS_WRONG_H
#define TB_NEIGHBORS_WRONG_H

#include "neighbors.h"

static inline tb_status wrong_create(void **index, const tb_neighbors_def *def,
                                     const tb_allocator *allocator)
{
    return tb_neighbors_all_pairs_simd.create(index, def, allocator);
}

static inline void wrong_destroy(void *index)
{
    tb_neighbors_all_pairs_simd.destroy(index);
}

#define WRONG_NEIGHBORS(label, search)                                                             \
    {                                                                                              \
        .about = {.family = "neighbors", .name = (label), .summary = "for tests"},                 \
        .create = wrong_create, .destroy = wrong_destroy, .find = (search)                         \
    }

#endif
