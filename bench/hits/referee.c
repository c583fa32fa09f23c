/* Holds each answer to the contract in hits.h, and keeps the metrics. */
#include <math.h>

#include "bench.h"

typedef struct tally {
    size_t hits, missed;
    size_t misses, invented;
    double t_error;
} tally;

void *tb_hits_watch(const void *player)
{
    (void)player;
    return tb_buffer_zeroed(1, sizeof(tally));
}

/* The latest t that the variant may report, or infinity if it may miss. */
static double deadline(const hits_player *player, const tb_hits_shot *shot)
{
    hits_span surely = tb_hits_oracle(shot, -1);
    if (!surely.hit)
        return INFINITY;
    if (player->variant->about.kind != TB_APPROXIMATE)
        return surely.enter;
    double steps = player->variant->steps ? player->variant->steps(&player->tape->def) : 1;
    double sample = ceil(surely.enter * steps) / steps;
    return sample <= surely.leave ? sample : INFINITY;
}

static bool keeps_contract(const hits_player *player, const tb_hits_shot *shot, float t)
{
    const double last_places = 0x1p-23; /* t is itself a float */
    double latest = deadline(player, shot);
    if (t == TB_HITS_MISS)
        return latest == INFINITY;
    hits_span possibly = tb_hits_oracle(shot, 1);
    return possibly.hit && t >= 0 && t <= 1 && t >= possibly.enter - last_places &&
           t <= fmin(latest, possibly.leave) + last_places;
}

static const char *describe(char text[48], float t)
{
    snprintf(text, 48, "a hit at t = %.7g", t);
    return t == TB_HITS_MISS ? "a miss" : text;
}

static void count(tally *so_far, hits_span exact, float t)
{
    bool hit = t != TB_HITS_MISS;
    so_far->hits += exact.hit;
    so_far->missed += exact.hit && !hit;
    so_far->misses += !exact.hit;
    so_far->invented += !exact.hit && hit;
    if (exact.hit && hit)
        so_far->t_error += fabs(t - exact.enter);
}

static double share(double part, size_t whole)
{
    return whole > 0 ? part / (double)whole : 0;
}

static void judge_answer(const hits_player *player, const tb_hits_shot *shot, hits_span exact,
                         size_t i, tb_findings *findings)
{
    const tb_hits_variant *variant = player->variant;
    float t = player->answers[hits_latest(player) + i];
    float right = exact.hit ? (float)exact.enter : TB_HITS_MISS;
    if (variant->wraps)
        right = tb_hits_oracle_wrapping(shot, variant->steps(&player->tape->def));

    char expected[48], got[48];
    if (t != right && (variant->wraps || !keeps_contract(player, shot, t)))
        tb_wrong(findings, i, "expected %s, got %s", describe(expected, right), describe(got, t));
    else if (exact.hit != (t != TB_HITS_MISS))
        tb_departs(findings);
}

void tb_hits_judge(void *referee, const void *opaque, tb_findings *findings)
{
    tally *so_far = referee;
    const hits_player *player = opaque;
    size_t first = hits_latest(player);
    for (size_t i = 0; i < player->tape->size; i++) {
        tb_hits_shot shot = hits_shot_for(player, first + i);
        hits_span exact = tb_hits_oracle(&shot, 0);
        count(so_far, exact, player->answers[first + i]);
        judge_answer(player, &shot, exact, i, findings);
    }
    tb_score(findings, HITS_MISSED_SHARE, share((double)so_far->missed, so_far->hits));
    tb_score(findings, HITS_FALSE_SHARE, share((double)so_far->invented, so_far->misses));
    tb_score(findings, HITS_T_ERROR, share(so_far->t_error, so_far->hits - so_far->missed));
}
