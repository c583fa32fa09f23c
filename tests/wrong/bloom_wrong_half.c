/* Blurs at half size, and claims to be exact. */
#include "bloom_wrong.h"

static void apply(tb_bloom *bloom, const tb_bloom_pixel *scene, tb_bloom_pixel *result)
{
    tb_bloom_half_res.apply(bloom, scene, result);
}

const tb_bloom_variant tb_bloom_wrong_half = BLOOM_WRONG("wrong_half", TB_EXACT);
