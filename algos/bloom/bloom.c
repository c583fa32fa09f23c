/* Definitions and lifetime: the same for every variant. */
#include "bloom.h"

#include <string.h>

tb_bloom_def tb_bloom_defaults(uint32_t width, uint32_t height)
{
    return (tb_bloom_def){width, height, 0.2f, 2};
}

static bool is_valid(const tb_bloom_def *def)
{
    return def->width <= TB_BLOOM_MOST_ACROSS &&
           def->height <= TB_BLOOM_MOST_ACROSS && def->threshold >= 0 &&
           def->threshold <= 0.99f && def->intensity >= 0 &&
           def->intensity <= 100;
}

tb_status tb_bloom_create(tb_bloom *bloom, const tb_bloom_def *def,
                          const tb_bloom_variant *variant,
                          const tb_allocator *allocator)
{
    *bloom = (tb_bloom){.def = *def};
    if (!is_valid(def))
        return TB_INVALID;
    /* The blur is linear, so the intensity may as well come first. */
    bloom->cut = 255 * def->threshold;
    bloom->gain = def->intensity / (1 - def->threshold);
    for (int level = 0; level < 256; level++) {
        float over = (float)level - bloom->cut;
        bloom->bright[level] = (over > 0 ? over : 0) * bloom->gain;
    }
    size_t floats = variant->scratch_floats(def);
    bloom->scratch =
        tb_allocate_array(allocator, floats, sizeof(float));
    if (!bloom->scratch)
        return TB_NO_MEMORY;
    memset(bloom->scratch, 0, floats * sizeof(float));
    return TB_OK;
}

void tb_bloom_destroy(tb_bloom *bloom, const tb_allocator *allocator)
{
    tb_release(allocator, bloom->scratch);
    bloom->scratch = NULL;
}
