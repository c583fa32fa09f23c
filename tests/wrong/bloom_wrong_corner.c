/* Leaves the last pixel without its glow. */
#include "bloom_wrong.h"

static void apply(tb_bloom *bloom, const tb_bloom_pixel *scene, tb_bloom_pixel *result)
{
    tb_bloom_separable.apply(bloom, scene, result);
    size_t count = (size_t)bloom->def.width * bloom->def.height;
    if (count > 0)
        result[count - 1] = scene[count - 1];
}

const tb_bloom_variant tb_bloom_wrong_corner = BLOOM_WRONG("wrong_corner", TB_EXACT);
