/* Glows one part in 10,000 too much. */
#include "bloom_wrong.h"

static void apply(tb_bloom *bloom, const tb_bloom_pixel *scene, tb_bloom_pixel *result)
{
    tb_bloom altered = *bloom;
    for (int level = 0; level < 256; level++)
        altered.bright[level] *= 1.0001f;
    tb_bloom_separable.apply(&altered, scene, result);
}

const tb_bloom_variant tb_bloom_wrong_gain = BLOOM_WRONG("wrong_gain", TB_EXACT);
