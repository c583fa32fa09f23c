/* Eight aliens side by side, and one tick of them without a branch. */
#ifndef TB_PATH_LANES_H
#define TB_PATH_LANES_H

#include "path_steps.h"
#include "wide.h"

typedef struct tb_path_lanes {
    int32_t x[WIDE_LANES], y[WIDE_LANES];
    int32_t at[WIDE_LANES], elapsed[WIDE_LANES];
    int32_t frame[WIDE_LANES], wait[WIDE_LANES];
    int32_t turn[WIDE_LANES];   /* the last change of frame */
    int32_t traits[WIDE_LANES]; /* see tb_path_traits */
} tb_path_lanes;

/* What only an instant command changes, a byte each. */
static inline int32_t tb_path_traits(const tb_path_alien *alien)
{
    int updown =
        (alien->mode & TB_PATH_UPDOWN) & (alien->last_frame > 0);
    return alien->speed | alien->delay << 8 | alien->last_frame << 16 |
           updown << 24;
}

/* A timed step is two numbers to gather: x below y, and its ticks
 * above these bits. The step of the dead is 0, 0, and goes nowhere. */
enum {
    TB_LANE_STRIDE = 15, /* from its address to the next step's */
    TB_LANE_GOTO = 16,
    TB_LANE_SEEK = 32,
    TB_LANE_INSTANTS = 64
};

static inline void tb_path_pack(const tb_path_step *step, uint32_t at,
                                int32_t *packed)
{
    uint32_t bits = (step->next - at) | (uint32_t)step->operand << 16;
    bits |= step->op == TB_PATH_GOTO ? TB_LANE_GOTO : 0;
    bits |= step->op == TB_PATH_SEEK ? TB_LANE_SEEK : 0;
    bits |= step->instants_follow ? TB_LANE_INSTANTS : 0;
    packed[0] = (int32_t)((uint16_t)step->x | (uint32_t)step->y << 16);
    packed[1] = at == 0 ? 0 : (int32_t)bits;
}

static inline wide_int lanes_and(wide_int a, int32_t bits)
{
    return wide_int_and(a, wide_int_splat(bits));
}

static inline wide_int lanes_down(wide_int a, int32_t bits)
{
    return wide_int_shift_right(a, wide_int_splat(bits));
}

static inline wide_mask lanes_have(wide_int a, int32_t bit)
{
    return wide_int_less(wide_int_splat(0), lanes_and(a, bit));
}

/* The low 16 bits, as a signed number. */
static inline wide_int lanes_signed(wide_int a)
{
    wide_int half = wide_int_splat(0x8000);
    return wide_int_sub(lanes_and(wide_int_add(a, half), 0xffff), half);
}

static inline void tb_lanes_animate(tb_path_lanes *it)
{
    wide_int zero = wide_int_splat(0), one = wide_int_splat(1);
    wide_int traits = wide_int_load(it->traits);
    wide_int wait = wide_int_load(it->wait);
    wide_mask due = wide_int_equal(wait, one);
    wide_int delay = lanes_and(lanes_down(traits, 8), 255);
    wide_int_store(
        it->wait, wide_int_select(due, delay, wide_int_sub(wait, one)));

    wide_int frame = wide_int_load(it->frame);
    wide_int last = lanes_and(lanes_down(traits, 16), 255);
    wide_int back =
        wide_int_select(lanes_have(traits, 1 << 24), wide_int_splat(-1),
                        wide_int_sub(zero, last));
    wide_int before = wide_int_load(it->turn);
    wide_int turn =
        wide_int_select(wide_int_equal(frame, zero), one, before);
    turn = wide_int_select(wide_int_equal(frame, last), back, turn);
    wide_int_store(it->turn, wide_int_select(due, turn, before));
    wide_int_store(
        it->frame,
        wide_int_add(frame, wide_int_select(due, turn, zero)));
}

/* Toward `to` where it chases, and by `to` elsewhere. */
static inline wide_int lanes_move(int32_t *place, wide_int to,
                                  wide_mask chases, wide_int speed)
{
    wide_int from = wide_int_load(place);
    wide_int near =
        wide_int_max(wide_int_min(to, wide_int_add(from, speed)),
                     wide_int_sub(from, speed));
    wide_int moved = wide_int_select(
        chases, near, lanes_signed(wide_int_add(from, to)));
    wide_int_store(place, moved);
    return moved;
}

/* One tick of each timed command. Those that finish go on to their
 * next step. Returns a bit for each whose next step is instant. */
static inline unsigned
tb_lanes_work(tb_path_lanes *it, const int32_t *packed, wide_int ship)
{
    wide_int at = wide_int_load(it->at), twice = wide_int_add(at, at);
    wide_int pair = wide_int_gather(packed, twice);
    wide_int bits = wide_int_gather(packed + 1, twice);
    pair = wide_int_select(lanes_have(bits, TB_LANE_SEEK), ship, pair);

    wide_mask chases = lanes_have(bits, TB_LANE_GOTO | TB_LANE_SEEK);
    wide_int speed = lanes_and(wide_int_load(it->traits), 255);
    wide_int x = lanes_signed(pair);
    wide_int y = lanes_signed(lanes_down(pair, 16));
    wide_mask arrived = wide_and(
        wide_int_equal(lanes_move(it->x, x, chases, speed), x),
        wide_int_equal(lanes_move(it->y, y, chases, speed), y));

    wide_int zero = wide_int_splat(0);
    wide_int elapsed =
        wide_int_add(wide_int_load(it->elapsed), wide_int_splat(1));
    wide_mask goes = lanes_have(bits, TB_LANE_GOTO);
    wide_mask time_up = wide_int_equal(elapsed, lanes_down(bits, 16));
    wide_mask done =
        wide_or(wide_and(goes, arrived), wide_and_not(time_up, goes));
    wide_int_store(it->elapsed, wide_int_select(done, zero, elapsed));
    bits = wide_int_select(done, bits, zero);
    wide_int_store(it->at,
                   wide_int_add(at, lanes_and(bits, TB_LANE_STRIDE)));
    return wide_bits(lanes_have(bits, TB_LANE_INSTANTS));
}

#endif
