#include "measure/rounds.h"

#include <inttypes.h>
#include <math.h>

#include "core/clock.h"
#include "measure/order.h"
#include "measure/screen.h"
#include "random.h"

static const double sample_ns = 1.1e6;       /* what a sample aims at, unless one episode is more */
static const double warm_up_ns = 3e7;        /* at most; shorter episodes are played whole */
static const double shortest_frame_ns = 1e3; /* some 30 readings of the clock */
static const double narrow = 0.01;           /* either side of a speedup */
static const double tail_share = 0.15;       /* of a case's time */

enum {
    TAIL_TICKS = 100,   /* at least, time allowing: fewer have no 99th percentile */
    TRUSTED_ROUNDS = 20 /* fewer can give a narrow interval by luck */
};

/* Asks for "sample" or "frames". Returns NULL, with the row failed, unless the timed run gave the
 * answers that were checked. */
static json_t *ask_timed(tb_link *link, tb_row *row, const char *action, size_t episodes,
                         uint64_t placement)
{
    double tick_ns = fmax(row->checked.tick_ns, 0.1);
    double warm_ticks = fmin(ceil(warm_up_ns / tick_ns), (double)link->ticks);
    double expected = 1e-9 * tick_ns * (double)((episodes + 2) * link->ticks);
    json_t *request = json_pack("{ss ss sI sf so}", "do", action, "variant", row->variant->name,
                                "episodes", (json_int_t)episodes, "warm_ticks", warm_ticks,
                                "placement", tb_json_hex(placement));
    json_t *reply = tb_link_ask(link, request, tb_patience(link) + 20 * expected, &row->checked);
    if (!reply || tb_get_hex(reply, "hash") == row->checked.hash)
        return reply;
    tb_checked_fail(&row->checked, TB_OUTCOME_WRONG,
                    "a timed run gave other answers than the checked run (hash %016" PRIx64
                    ", not %016" PRIx64 ")",
                    tb_get_hex(reply, "hash"), row->checked.hash);
    json_decref(reply);
    return NULL;
}

static double take_sample(tb_link *link, tb_row *row, uint64_t placement)
{
    json_t *reply = ask_timed(link, row, "sample", row->episodes, placement);
    double ns = fmax(round(tb_get_number(reply, "ns")), 1);
    json_decref(reply);
    return ns;
}

/* Noise only ever adds time, so the fastest trial is the one to plan by. */
static void calibrate(tb_link *link, tb_row *row)
{
    double *tick_ns = &row->checked.tick_ns;
    for (uint64_t trial = 0;; trial++) {
        double episode_ns = fmax(*tick_ns * (double)link->ticks, 100);
        row->episodes = (size_t)ceil(sample_ns / episode_ns);
        if (trial == 2 || episode_ns > 4 * sample_ns)
            return;
        double ns = take_sample(link, row, trial);
        if (!tb_row_ok(row))
            return;
        *tick_ns = fmin(*tick_ns, ns / (double)(row->episodes * link->ticks));
    }
}

static size_t list_entrants(tb_result *result, tb_row **entrants)
{
    size_t count = 0;
    for (size_t i = 0; i < result->row_count; i++)
        if (tb_row_ok(&result->rows[i]))
            entrants[count++] = &result->rows[i];
    return count;
}

/* Returns false if a variant failed. */
static bool play_round(tb_link *link, tb_result *result, tb_row **entrants, size_t count)
{
    size_t round = result->rounds;
    uint64_t seed = result->job->spec.seed;
    uint32_t order[TB_MOST_VARIANTS];
    tb_round_order(order, count, round, seed);
    for (uint32_t position = 0; position < count; position++) {
        tb_row *row = entrants[order[position]];
        double ns = take_sample(link, row, tb_random_at(seed, round * count + position));
        if (!tb_row_ok(row))
            return false;
        row->samples[round] = (tb_timing){ns, position};
    }
    result->rounds++;
    return true;
}

static bool is_narrow(tb_interval interval)
{
    return interval.low >= interval.median * (1 - narrow) &&
           interval.high <= interval.median * (1 + narrow);
}

static bool all_narrow(tb_result *result, tb_row **entrants, size_t count)
{
    tb_result_summarise(result);
    for (size_t i = 0; i < count; i++)
        if (!is_narrow(count == 1 ? entrants[i]->tick_ns : entrants[i]->speedup))
            return false;
    return true;
}

/* Plays whole blocks, so that every variant has had every position equally often. Returns false if
 * a variant failed, which leaves the block unbalanced and perhaps the worker new. */
static bool play_rounds(tb_link *link, tb_result *result, double seconds)
{
    tb_row *entrants[TB_MOST_VARIANTS];
    size_t count = list_entrants(result, entrants);
    int64_t start = tb_now();
    result->rounds = 0;
    while (count > 0) {
        for (size_t i = 0; i < count; i++)
            if (!play_round(link, result, entrants, count))
                return false;
        size_t rounds = result->rounds;
        if (rounds < TB_LEAST_ROUNDS)
            continue;
        double after_next = tb_seconds_since(start) * (double)(rounds + count) / (double)rounds;
        if (after_next > seconds || rounds + count > result->job->most_rounds ||
            (rounds >= TRUSTED_ROUNDS && all_narrow(result, entrants, count)))
            break;
    }
    return true;
}

static void play_tail(tb_link *link, tb_row *row, double seconds)
{
    if (row->tick_ns.median < shortest_frame_ns)
        return;
    double wanted = ceil(TAIL_TICKS / (double)link->ticks);
    double affordable = floor(seconds * 1e9 / (row->tick_ns.median * (double)link->ticks));
    json_t *reply = ask_timed(link, row, "frames", (size_t)fmax(fmin(wanted, affordable), 1), 0);
    const json_t *times = json_object_get(reply, "ns");
    row->frame_count = json_array_size(times);
    row->frames = tb_buffer(row->frame_count, sizeof *row->frames);
    for (size_t i = 0; i < row->frame_count; i++)
        row->frames[i] = json_number_value(json_array_get(times, i));
    json_decref(reply);
}

void tb_time_case(tb_link *link, tb_result *result, double seconds)
{
    int64_t start = tb_now();
    tb_row *entrants[TB_MOST_VARIANTS];
    size_t count = list_entrants(result, entrants);
    for (size_t i = 0; i < count; i++) {
        entrants[i]->samples =
            tb_buffer(result->job->most_rounds + TB_MOST_VARIANTS, sizeof(tb_timing));
        calibrate(link, entrants[i]);
    }
    /* After a failure the others start again, so that what is kept is balanced. */
    while (!play_rounds(link, result, (1 - tail_share) * seconds - tb_seconds_since(start)))
        ;
    tb_result_summarise(result);

    count = list_entrants(result, entrants);
    for (size_t i = 0; i < count; i++)
        play_tail(link, entrants[i], tail_share * result->job->budget / sqrt((double)count));
    tb_result_summarise(result);
}
