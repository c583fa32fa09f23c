#include "measure/asking.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "measure/screen.h"
#include "random.h"

static const double sample_ns = 1.1e6;       /* what a sample aims at, unless one episode is more */
static const double warm_up_ns = 3e7;        /* at most; shorter episodes are played whole */
static const double shortest_frame_ns = 1e3; /* some 30 readings of the clock */
static const double eviction_seconds = 0.1;  /* at the very most */

enum {
    TAIL_TICKS = 100, /* at least, time allowing: the 99th percentile of fewer is their worst */
    COLD_TICKS = 8    /* in a cold sample, at least: each costs an eviction */
};

static json_t *ask_timed(tb_link *link, const tb_job *job, tb_row *row, const char *action,
                         size_t ticks, size_t round)
{
    double tick_ns = fmax(row->checked.tick_ns, 0.1);
    double warm_ticks = fmin(ceil(warm_up_ns / tick_ns), (double)link->ticks);
    double patience = tb_patience(link) + 20e-9 * tick_ns * (double)(ticks + 2 * link->ticks);
    uint64_t draw = tb_random_at(job->spec.seed, round);
    uint64_t placement = tb_hash(draw, row->variant->name, strlen(row->variant->name));
    json_t *request =
        json_pack("{ss ss sI sf so}", "do", action, "variant", row->variant->name, "ticks",
                  (json_int_t)ticks, "warm_ticks", warm_ticks, "placement", tb_json_hex(placement));
    if (job->method.cold) {
        json_object_set_new(request, "cold_from",
                            json_integer((json_int_t)(draw % (link->ticks - ticks + 1))));
        patience += eviction_seconds * (double)ticks;
    }

    json_t *reply = tb_link_ask(link, request, patience, &row->checked);
    if (!reply || tb_get_hex(reply, "hash") == row->checked.hash)
        return reply;
    tb_checked_fail(&row->checked, TB_OUTCOME_WRONG,
                    "a timed run gave other answers than the checked run (hash %016" PRIx64
                    ", not %016" PRIx64 ")",
                    tb_get_hex(reply, "hash"), row->checked.hash);
    json_decref(reply);
    return NULL;
}

double tb_take_sample(tb_link *link, const tb_job *job, tb_row *row, size_t round)
{
    json_t *reply = ask_timed(link, job, row, "sample", row->sample_ticks, round);
    double ns = fmax(rint(tb_get_number(reply, "ns")), 1);
    json_decref(reply);
    return ns;
}

/* Whole cycles, or a variant that works in bursts would mostly be seen at rest. */
static size_t cold_stretch(const tb_link *link, size_t least)
{
    size_t cycle = link->cycle > 0 ? link->cycle : 1;
    size_t ticks = (least + cycle - 1) / cycle * cycle;
    return ticks < link->ticks ? ticks : link->ticks;
}

/* Noise only ever adds time, so the fastest trial is the one to plan by. */
void tb_calibrate(tb_link *link, const tb_job *job, tb_row *row)
{
    if (job->method.cold) {
        row->sample_ticks = cold_stretch(link, COLD_TICKS);
        return;
    }
    double *tick_ns = &row->checked.tick_ns;
    for (size_t trial = 0;; trial++) {
        double episode_ns = fmax(*tick_ns * (double)link->ticks, 100);
        row->sample_ticks = (size_t)ceil(sample_ns / episode_ns) * link->ticks;
        if (trial == 2 || episode_ns > 4 * sample_ns)
            return;
        double ns = tb_take_sample(link, job, row, trial);
        if (!tb_row_ok(row))
            return;
        *tick_ns = fmin(*tick_ns, ns / (double)row->sample_ticks);
    }
}

void tb_take_frames(tb_link *link, const tb_job *job, tb_row *row, double seconds)
{
    if (row->tick_ns.median < shortest_frame_ns)
        return;
    double wanted = ceil(TAIL_TICKS / (double)link->ticks);
    double affordable = floor(seconds * 1e9 / (row->tick_ns.median * (double)link->ticks));
    size_t ticks = job->method.cold ? cold_stretch(link, 2 * COLD_TICKS)
                                    : (size_t)fmax(fmin(wanted, affordable), 1) * link->ticks;
    json_t *reply = ask_timed(link, job, row, "frames", ticks, 0);
    const json_t *times = json_object_get(reply, "ns");
    row->frame_count = json_array_size(times);
    row->frames = tb_buffer(row->frame_count, sizeof *row->frames);
    for (size_t i = 0; i < row->frame_count; i++)
        row->frames[i] = json_number_value(json_array_get(times, i));
    json_decref(reply);
}

void tb_take_profile(tb_link *link, const tb_job *job, tb_row *row)
{
    json_t *reply = ask_timed(link, job, row, "profile", link->ticks, 0);
    tb_checked found = tb_checked_from_json(job->experiment, reply);
    json_decref(reply);
    for (size_t i = 0; job->experiment->metrics[i].name; i++) {
        if (!isnan(found.metrics[i])) {
            row->checked.metrics[i] = found.metrics[i];
            row->profiled |= 1u << i;
        }
    }
}
