/* A wrong variant is a right one, misused by the `apply` of the file that includes this. */
#ifndef TB_BLOOM_WRONG_H
#define TB_BLOOM_WRONG_H

#include "bloom.h"

static size_t scratch_floats(const tb_bloom_def *def)
{
    return tb_bloom_separable.scratch_floats(def) + tb_bloom_half_res.scratch_floats(def);
}

#define BLOOM_WRONG(called, claimed)                                                               \
    {                                                                                              \
        .about = {.family = "bloom", .name = (called), .summary = "for tests", .kind = (claimed)}, \
        .scratch_floats = scratch_floats, .apply = apply                                           \
    }

#endif
