/* Random numbers that are the same on every machine.
 *
 * The generator is SplitMix64 (Steele, Lea and Flood, 2014). It is a
 * function of a seed and a counter, so a draw can be named by what it
 * is for, and does not depend on the draws made before it. */
#ifndef TB_RANDOM_H
#define TB_RANDOM_H

#include <stdint.h>

static inline uint64_t tb_random_at(uint64_t seed, uint64_t counter)
{
    uint64_t bits = seed + (counter + 1) * 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

/* Random bits as a number in [0, 1). */
static inline float tb_random_fraction(uint64_t bits)
{
    return (float)(int32_t)(bits >> 40) * (1.0f / 16777216.0f);
}

/* A sequence of draws. C leaves the order of a call's arguments, of
 * an operator's operands and of an initializer's members open, so draw
 * at most once in a statement. */
typedef struct tb_random {
    uint64_t seed;
    uint64_t counter;
} tb_random;

/* Streams of one seed are independent of each other. */
static inline tb_random tb_random_stream(uint64_t seed, uint64_t stream)
{
    tb_random random = {tb_random_at(seed, stream), 0};
    return random;
}

static inline uint64_t tb_random_next(tb_random *random)
{
    return tb_random_at(random->seed, random->counter++);
}

/* A whole number in [0, limit). */
static inline uint32_t tb_random_below(tb_random *random,
                                       uint32_t limit)
{
    return (uint32_t)((tb_random_next(random) >> 32) * limit >> 32);
}

static inline float tb_random_between(tb_random *random, float low,
                                      float high)
{
    float fraction = tb_random_fraction(tb_random_next(random));
    return low + (high - low) * fraction;
}

#endif
