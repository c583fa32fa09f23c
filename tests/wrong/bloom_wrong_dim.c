/* Blurs at half size, as it may, but glows one part in 1,000 too little. */
#include "bloom_wrong.h"

static void apply(tb_bloom *bloom, const tb_bloom_pixel *scene, tb_bloom_pixel *result)
{
    tb_bloom altered = *bloom;
    for (int level = 0; level < 256; level++)
        altered.bright[level] *= 0.999f;
    tb_bloom_half_res.apply(&altered, scene, result);
}

const tb_bloom_variant tb_bloom_wrong_dim = BLOOM_WRONG("wrong_dim", TB_APPROXIMATE);
