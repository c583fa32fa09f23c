/* Sine and cosine from additions and multiplications alone, so that
 * they give the same bits with every C library. Angles are in turns:
 * 1 is a full circle. The error is under 5e-7. */
#ifndef TB_TRIG_H
#define TB_TRIG_H

#include <math.h>
#include <stdint.h>

#define TB_TURNS_PER_RADIAN 0.15915494f

/* `turns` must lie within a million of zero. */
static inline float tb_sin_turns(float turns)
{
    /* Fold into [-1/4, 1/4], where the Taylor series is short. */
    float nearest = (float)(int32_t)(turns + copysignf(0.5f, turns));
    float within = turns - nearest;
    float size = fabsf(within);
    float mirror = 0.5f - size;
    float folded = copysignf(size < mirror ? size : mirror, within);

    float x = folded * 6.2831853f;
    float xx = x * x;
    float sum = -1.0f / 39916800.0f;
    sum = sum * xx + 1.0f / 362880.0f;
    sum = sum * xx - 1.0f / 5040.0f;
    sum = sum * xx + 1.0f / 120.0f;
    sum = sum * xx - 1.0f / 6.0f;
    return x + x * xx * sum;
}

static inline float tb_cos_turns(float turns)
{
    float whole = (float)(int32_t)turns;
    return tb_sin_turns(0.25f - fabsf(turns - whole));
}

#endif
