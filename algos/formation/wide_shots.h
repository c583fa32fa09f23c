/* The search of slot_bits.h for eight shots at once, where each has
 * just one slot in reach. That is usual while the radius is at most
 * half a spacing. */
#ifndef TB_WIDE_SHOTS_H
#define TB_WIDE_SHOTS_H

#include <assert.h>
#include <string.h>

#include "slot_bits.h"
#include "wide.h"

typedef struct tb_wide_shots {
    wide_int block;
    wide x, y;
    uint32_t first; /* the block of lane 0 */
} tb_wide_shots;

/* Field 0, 1 or 2 of eight records of three words, held in a, b and c.
 * No two of its values share a lane, so one shuffle sorts them. */
static inline wide tb_wide_field(wide a, wide b, wide c, int32_t field)
{
    static const int32_t words[] = {0, 3, 6, 9, 12, 15, 18, 21};
    static const int32_t turns[] = {1, 2, 0, 1, 2, 0, 1, 2, 0, 1};
    wide_int word =
        wide_int_add(wide_int_load(words), wide_int_splat(field));
    wide_int turn = wide_int_load(turns + 2 - field);
    wide_mask in_a = wide_int_equal(turn, wide_int_splat(0));
    wide_mask in_b = wide_int_equal(turn, wide_int_splat(1));
    return wide_shuffle(wide_select(in_a, a, wide_select(in_b, b, c)),
                        word);
}

static inline tb_wide_shots
tb_wide_shots_load(const tb_formation_shot *shots)
{
    static_assert(sizeof *shots == 3 * sizeof(float), "three words");
    const char *bytes = (const char *)shots;
    wide a, b, c; /* copied singly, which compiles to plain loads */
    memcpy(&a, bytes, sizeof a);
    memcpy(&b, bytes + sizeof a, sizeof b);
    memcpy(&c, bytes + 2 * sizeof a, sizeof c);
    tb_wide_shots loaded = {wide_as_int(tb_wide_field(a, b, c, 0)),
                            tb_wide_field(a, b, c, 1),
                            tb_wide_field(a, b, c, 2), shots->block};
    return loaded;
}

/* A value for each shot's block. A gather is slow, and needless when
 * the shots go through the blocks in order. */
static inline wide tb_wide_fetch(const float *values,
                                 tb_wide_shots shots)
{
    wide_int run = wide_int_add(wide_int_splat((int32_t)shots.first),
                                wide_int_lanes());
    if (wide_bits(wide_int_equal(shots.block, run)) == 0xff)
        return wide_load(values + shots.first);
    return wide_gather(values, shots.block);
}

/* As tb_slot_gap. */
static inline wide tb_wide_gap(tb_slot_axis axis, wide line,
                               wide offset, wide at)
{
    wide along = wide_mul(line, wide_splat(axis.spacing));
    wide home = wide_add(wide_splat(axis.origin), along);
    return wide_sub(wide_add(home, offset), at);
}

typedef struct tb_wide_reach {
    wide line, gap;    /* the nearest, by a guess */
    wide_mask crowded; /* another line may be in reach */
} tb_wide_reach;

static inline tb_wide_reach
tb_wide_reach_of(tb_slot_axis axis, wide offset, wide at, float radius)
{
    wide zero = wide_splat(0), one = wide_splat(1);
    wide last = wide_splat((float)axis.last);
    wide start = wide_splat(axis.origin - axis.spacing / 2);
    wide guess = wide_mul(wide_sub(wide_sub(at, start), offset),
                          wide_splat(1 / axis.spacing));
    wide line = wide_floor(wide_min(wide_max(guess, zero), last));
    wide before = tb_wide_gap(axis, wide_sub(line, one), offset, at);
    wide after = tb_wide_gap(axis, wide_add(line, one), offset, at);
    tb_wide_reach reach = {
        line, tb_wide_gap(axis, line, offset, at),
        wide_or(wide_and(wide_less(zero, line),
                         wide_less(wide_splat(-radius), before)),
                wide_and(wide_less(line, last),
                         wide_less(after, wide_splat(radius))))};
    return reach;
}

typedef struct tb_wide_aim {
    wide_int slot;     /* always one that exists */
    wide_mask within;  /* the radius of that slot */
    wide_mask crowded; /* one slot is not enough to decide */
} tb_wide_aim;

/* The blocks must have slots, and stand at offsets x and y. */
static inline tb_wide_aim tb_wide_aim_at(const tb_formation_def *def,
                                         tb_wide_shots shots, wide x,
                                         wide y)
{
    float radius = def->radius;
    tb_wide_reach column =
        tb_wide_reach_of(tb_slot_columns(def), x, shots.x, radius);
    tb_wide_reach row =
        tb_wide_reach_of(tb_slot_rows(def), y, shots.y, radius);
    wide top = wide_mul(column.line, wide_splat((float)def->rows));
    wide squared = wide_add(wide_mul(column.gap, column.gap),
                            wide_mul(row.gap, row.gap));
    tb_wide_aim aim = {wide_truncate(wide_add(top, row.line)),
                       wide_less(squared, wide_splat(radius * radius)),
                       wide_or(column.crowded, row.crowded)};
    return aim;
}

/* Likewise for words: two loads do if all lie within 16 of `first`,
 * and so many must be readable. */
static inline wide_int tb_wide_fetch_words(const int32_t *words,
                                           wide_int at, uint32_t first)
{
    wide_int near = wide_int_sub(at, wide_int_splat((int32_t)first));
    wide_int far = wide_int_and(near, wide_int_splat(~15));
    if (wide_bits(wide_int_equal(far, wide_int_splat(0))) != 0xff)
        return wide_int_gather(words, at);
    wide_int low = wide_int_load(words + first);
    wide_int high = wide_int_load(words + first + WIDE_LANES);
    return wide_int_select(
        wide_int_less(near, wide_int_splat(WIDE_LANES)),
        wide_int_shuffle(low, near), wide_int_shuffle(high, near));
}

/* Whether each slot is in its block's set, of `words` words. */
static inline wide_mask tb_wide_is_in(const tb_slot_word *sets,
                                      uint32_t words,
                                      tb_wide_shots shots,
                                      wide_int slot)
{
    wide_int at = wide_int_add(
        wide_int_mul(shots.block, wide_int_splat((int32_t)words)),
        wide_int_shift_right(slot, wide_int_splat(5)));
    wide_int word = tb_wide_fetch_words((const int32_t *)sets, at,
                                        shots.first * words);
    wide_int bit = wide_int_shift_left(
        wide_int_splat(1), wide_int_and(slot, wide_int_splat(31)));
    return wide_int_equal(wide_int_and(word, bit), bit);
}

#endif
