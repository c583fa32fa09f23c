#include "measure/screen.h"

#include <math.h>
#include <string.h>

#include "core/units.h"

enum {
    /* Episodes in the least measurement: two to check, the fewest rounds, warm-up and tails. */
    LEAST_EPISODES = 12,
    CHECK_EPISODES = 2,
    PROBE_STEP = 8,
    SMALLEST_PROBE = 16
};

double tb_patience(const tb_link *link)
{
    return 3 + 5e-6 * fmax(link->items_per_tick, (double)link->spec.size);
}

static tb_checked ask_check(tb_link *link, const tb_about *variant, double allowance_ns,
                            double patience)
{
    tb_checked checked = {0};
    json_t *request =
        json_pack("{ss ss sf}", "do", "check", "variant", variant->name, "allowance", allowance_ns);
    json_t *reply = tb_link_ask(link, request, patience, &checked);
    if (reply)
        checked = tb_checked_from_json(link->experiment, reply);
    json_decref(reply);
    return checked;
}

/* A tick that has not ended may be slow, or may never end. Smaller cases tell which: this returns
 * the most seconds that a tick should take if its cost is quadratic, or 0 if they hang too. */
static double longest_plausible_tick(const tb_link *link, const tb_about *variant)
{
    size_t shrink = 1;
    while (link->spec.size / shrink / PROBE_STEP >= SMALLEST_PROBE)
        shrink *= PROBE_STEP;

    double seconds = 0;
    for (; shrink > 1; shrink /= PROBE_STEP) {
        tb_link probe = tb_link_like(link);
        probe.spec.size /= shrink;
        tb_checked checked = ask_check(&probe, variant, 5e7, tb_patience(&probe));
        tb_link_close(&probe);
        if (checked.tick_ns == 0)
            return 0;
        /* The margin is for caches, and for work that comes in bursts. */
        seconds = 16 * 1e-9 * checked.tick_ns * (double)shrink * (double)shrink;
        if (checked.tick_ns > 2e6)
            break;
    }
    return seconds;
}

static tb_checked check_patiently(tb_link *link, const tb_about *variant, double allowance_ns)
{
    double patience = tb_patience(link);
    tb_checked checked = ask_check(link, variant, allowance_ns, patience);
    if (checked.outcome != TB_OUTCOME_TIMEOUT)
        return checked;
    double plausible = longest_plausible_tick(link, variant);
    if (plausible <= patience)
        return checked;
    if (allowance_ns == 0)
        return ask_check(link, variant, 0, plausible);
    checked.tick_ns = patience * 1e9;
    tb_checked_fail(&checked, TB_OUTCOME_TOO_SLOW,
                    "a tick takes over %s; name it with --variant to measure it",
                    tb_label_time(checked.tick_ns).text);
    return checked;
}

/* The least that a tick can cost, going by the same sweep's size before; 0 if there was none. */
static double least_tick_ns(const tb_history *history, const tb_job *job, size_t variant)
{
    const tb_job *before = history->job;
    if (!before || before->workload != job->workload || before->spec.size == 0 ||
        before->spec.size >= job->spec.size || strcmp(before->params, job->params) != 0)
        return 0;
    return history->tick_ns[variant] * (double)job->spec.size / (double)before->spec.size;
}

static tb_checked screen_variant(tb_link *link, const tb_job *job, const tb_history *history,
                                 size_t i)
{
    const tb_about *variant = job->variants.variant[i];
    double episodes = job->method.untimed   ? CHECK_EPISODES
                      : job->method.against ? 2 * LEAST_EPISODES
                                            : LEAST_EPISODES;
    double allowance_ns = job->named >> i & 1 ? 0 : job->budget * 1e9 / episodes;
    tb_checked checked = {.tick_ns = least_tick_ns(history, job, i)};
    if (allowance_ns > 0 && checked.tick_ns > 2 * allowance_ns) {
        tb_checked_fail(&checked, TB_OUTCOME_TOO_SLOW,
                        "not tried, going by a smaller size; name it with --variant to measure it");
        return checked;
    }
    if (history->hung >> i & 1)
        return ask_check(link, variant, allowance_ns, tb_patience(link) / 3);
    return check_patiently(link, variant, allowance_ns);
}

void tb_screen(tb_link *link, const tb_job *job, tb_history *history, tb_row *rows)
{
    if (history->job && history->job->experiment != job->experiment)
        *history = (tb_history){0};
    tb_error error;
    bool connected = tb_link_connect(link, &error);
    for (size_t i = 0; i < job->variants.count; i++) {
        tb_row *row = &rows[i];
        row->variant = job->variants.variant[i];
        if (connected)
            row->checked = screen_variant(link, job, history, i);
        else
            tb_checked_fail(&row->checked, TB_OUTCOME_CRASHED, "%s", error.text);
        history->tick_ns[i] = row->checked.tick_ns;
        history->hung |= (uint32_t)(row->checked.outcome == TB_OUTCOME_TIMEOUT) << i;
    }
    history->job = job;
}
