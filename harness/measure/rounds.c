#include "measure/rounds.h"

#include <math.h>

#include "core/clock.h"
#include "measure/asking.h"
#include "measure/order.h"

static const double narrow = 0.01;     /* either side of a speedup */
static const double tail_share = 0.15; /* of a case's time */

enum {
    TRUSTED_ROUNDS = 20 /* fewer can give a narrow interval by luck */
};

/* The rows still in the running. With twins, a team is a variant in both builds. */
typedef struct field {
    tb_link *links;
    tb_result *result;
    tb_row *team[TB_MOST_VARIANTS][2];
    size_t teams;
    tb_row *fallen; /* the row that failed last, and what it was before */
    tb_checked before_fall;
} field;

static tb_link *link_of(const field *on, const tb_row *row)
{
    return &on->links[tb_row_is_other(on->result, row)];
}

static void list_teams(field *on)
{
    tb_result *result = on->result;
    on->teams = 0;
    for (tb_row *row = result->rows; row < result->rows + result->job->variants.count; row++) {
        tb_row *twin = result->twins ? row + result->twins : NULL;
        tb_row *members[] = {tb_row_ok(row) ? row : NULL, twin && tb_row_ok(twin) ? twin : NULL};
        on->team[on->teams][0] = members[0];
        on->team[on->teams][1] = members[1];
        on->teams += members[0] || members[1];
    }
}

/* Returns false if the variant failed. */
static bool sample(field *on, tb_row *row, size_t round, uint32_t position)
{
    on->fallen = row;
    on->before_fall = row->checked;
    double ns = tb_take_sample(link_of(on, row), on->result->job, row, round);
    row->samples[round] = (tb_timing){ns, position};
    return tb_row_ok(row);
}

/* Twins go one straight after the other, and take turns to go first. */
static bool play_round(field *on)
{
    size_t round = on->result->rounds;
    uint32_t order[TB_MOST_VARIANTS], position = 0;
    tb_round_order(order, on->teams, round, on->result->job->spec.seed);
    for (size_t i = 0; i < on->teams; i++) {
        for (size_t member = 0; member < 2; member++) {
            tb_row *row = on->team[order[i]][(member + round) % 2];
            if (row && !sample(on, row, round, position++))
                return false;
        }
    }
    on->result->rounds++;
    return true;
}

static bool all_narrow(const field *on)
{
    tb_result *result = on->result;
    tb_result_summarise(result);
    for (const tb_row *row = result->rows; row < result->rows + result->row_count; row++) {
        bool alone = on->teams == 1 && !result->twins;
        if (tb_row_ok(row) && tb_interval_reach(alone ? row->tick_ns : row->speedup) > narrow)
            return false;
    }
    return true;
}

/* A process keeps its luck in where its code and tape lie, and no number of rounds averages that
 * out. So two builds get new workers whenever that costs under a quarter of the time. */
static void renew_workers(const field *on, int64_t *renewed)
{
    double cost = on->links[0].connect_seconds + on->links[1].connect_seconds;
    if (!on->result->twins || tb_seconds_since(*renewed) < 4 * cost)
        return;
    tb_link_close(&on->links[0]);
    tb_link_close(&on->links[1]);
    *renewed = tb_now();
}

/* Plays whole blocks, so that every variant has had every position equally often. */
static bool play_paired(field *on, double seconds)
{
    tb_result *result = on->result;
    size_t block = result->twins && on->teams % 2 ? 2 * on->teams : on->teams;
    int64_t start = tb_now(), renewed = start;
    while (block > 0) {
        for (size_t i = 0; i < block; i++) {
            if (!play_round(on))
                return false;
            renew_workers(on, &renewed);
        }
        size_t rounds = result->rounds;
        double after_next = tb_seconds_since(start) * (double)(rounds + block) / (double)rounds;
        if (rounds >= TB_LEAST_ROUNDS &&
            (after_next > seconds || rounds + block > result->job->most_rounds ||
             (rounds >= TRUSTED_ROUNDS && all_narrow(on))))
            break;
    }
    return true;
}

/* All of the first variant's samples, then as many of the next, as Google Benchmark orders them. */
static bool play_sequential(field *on, double seconds)
{
    tb_result *result = on->result;
    int64_t start = tb_now();
    for (; on->teams > 0 && result->rounds < result->job->most_rounds; result->rounds++) {
        if (result->rounds >= TB_LEAST_ROUNDS &&
            tb_seconds_since(start) * (double)on->teams > seconds)
            break;
        if (!sample(on, on->team[0][0], result->rounds, 0))
            return false;
    }
    for (uint32_t i = 1; i < on->teams; i++)
        for (size_t round = 0; round < result->rounds; round++)
            if (!sample(on, on->team[i][0], round, i))
                return false;
    return true;
}

static bool fails_alone(const field *on, tb_row *row)
{
    tb_link *link = link_of(on, row);
    tb_link_close(link);
    for (size_t round = 0; round < on->result->rounds + 4 && tb_row_ok(row); round++)
        tb_take_sample(link, on->result->job, row, round);
    tb_link_close(link);
    return !tb_row_ok(row);
}

/* The variants share a worker, so the one that fell may be the victim of another's leak or stray
 * write. Each repeats its samples alone; the blame stays where it fell only if none fails so. */
static void find_culprit(const field *on)
{
    tb_result *result = on->result;
    tb_row *fallen = on->fallen;
    tb_checked fall = fallen->checked;
    fallen->checked = on->before_fall;
    if (fails_alone(on, fallen))
        return;
    for (tb_row *row = result->rows; row < result->rows + result->row_count; row++)
        if (row != fallen && tb_row_ok(row) && link_of(on, row) == link_of(on, fallen) &&
            fails_alone(on, row))
            return;
    fallen->checked = fall;
    tb_row_remark(fallen, "this did not happen again when it ran alone");
}

void tb_time_case(tb_link links[2], tb_result *result, double seconds)
{
    int64_t start = tb_now();
    const tb_job *job = result->job;
    double tail_seconds = job->method.no_tails ? 0 : tail_share * job->budget;
    field on = {links, result, .teams = 0};
    tb_row *end = result->rows + result->row_count;
    for (tb_row *row = result->rows; row < end; row++) {
        if (!tb_row_ok(row))
            continue;
        row->samples = tb_buffer(job->most_rounds + 2 * TB_MOST_VARIANTS, sizeof(tb_timing));
        tb_calibrate(link_of(&on, row), job, row);
        if (!tb_row_ok(row))
            tb_link_close(link_of(&on, row));
    }
    /* After a failure the others start again, so that what is kept is balanced. */
    for (;; find_culprit(&on)) {
        list_teams(&on);
        result->rounds = 0;
        double left = seconds - tail_seconds - tb_seconds_since(start);
        if ((job->method.sequential ? play_sequential : play_paired)(&on, left))
            break;
    }
    tb_result_summarise(result);

    for (tb_row *row = result->rows; tail_seconds > 0 && row < end; row++) {
        if (!tb_row_ok(row))
            continue;
        tb_take_frames(link_of(&on, row), job, row, tail_seconds / sqrt((double)on.teams));
        if (!tb_row_ok(row))
            tb_link_close(link_of(&on, row));
    }
    tb_result_summarise(result);
}
