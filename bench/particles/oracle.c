/* Who lives, counted burst by burst with no slots; and the formulas as they are stated. */
#include <float.h>
#include <math.h>

#include "bench.h"

/* Of the bursts up to `newest`, the one with living particles that ends first; of two, the older.
 * Those of one kind end in order, so each kind has one candidate. SIZE_MAX if nothing lives. */
static size_t ending_first(const particles_tape *tape, particles_census *census, size_t newest)
{
    size_t best = SIZE_MAX;
    for (size_t kind = 0; kind < PARTICLES_KINDS; kind++) {
        size_t at = census->oldest[kind] * PARTICLES_KINDS + kind;
        for (; at < newest && census->runs[at].begin == census->runs[at].end; at += PARTICLES_KINDS)
            census->oldest[kind]++;
        if (at > newest || census->runs[at].begin == census->runs[at].end)
            continue;
        if (best == SIZE_MAX || tape->bursts[at].end < tape->bursts[best].end ||
            (tape->bursts[at].end == tape->bursts[best].end && at < best))
            best = at;
    }
    return best;
}

static void admit(const particles_tape *tape, particles_census *census, size_t burst)
{
    struct particles_run *run = &census->runs[burst];
    run->begin = run->end = tape->bursts[burst].first;
    for (uint32_t i = 0; i < tape->bursts[burst].count; i++) {
        if (census->living < tape->def.capacity)
            census->living++;
        else
            census->runs[ending_first(tape, census, burst)].begin++;
        run->end++;
    }
}

void tb_particles_oracle_count(const particles_tape *tape, size_t tick, particles_census *census)
{
    size_t emitted = tape->first_burst[tick + 1];
    if (tape->def.capacity == 0)
        return;
    for (size_t burst = tape->first_burst[tick]; burst < emitted; burst++)
        admit(tape, census, burst);
    while (census->living > 0) {
        size_t burst = ending_first(tape, census, emitted - 1);
        if (tape->bursts[burst].end > tick + 1)
            break;
        census->living--;
        census->runs[burst].begin++;
    }
}

static double inward(double at, double speed, double side)
{
    if (at < 0)
        return fabs(speed);
    return at > side ? -fabs(speed) : speed;
}

/* Within rounding error of the threshold, either answer is right. */
static float snapped(double speed, double least, double error, double *slack)
{
    if (fabs(fabs(speed) - least) <= error)
        *slack += least + error;
    return fabs(speed) < least ? 0 : (float)speed;
}

double tb_particles_oracle_move(const tb_particles_def *def, const tb_particles_hole *holes,
                                uint32_t hole_count, tb_particle_motion *motion)
{
    const double rounding = 8 * FLT_EPSILON;
    /* One addition has one right answer as a float, so the walls are decided exactly. */
    float x = (float)((double)motion->x + motion->vx), y = (float)((double)motion->y + motion->vy);
    double vx = inward(x, motion->vx, def->width), vy = inward(y, motion->vy, def->height);
    double magnitudes = fabs(vx) + fabs(vy), slack = 0;
    for (uint32_t i = 0; i < hole_count; i++) {
        double dx = (double)holes[i].x - x, dy = (double)holes[i].y - y;
        double r = sqrt(dx * dx + dy * dy);
        if (r == 0)
            continue;
        double nx = dx / r, ny = dy / r;
        double pull = def->pull / (r * r + def->pull_core);
        double swirl = def->swirl / (r + def->swirl_core);
        if (fabs(r - def->swirl_reach) <= rounding * r)
            slack += fabs(swirl);
        if (r >= def->swirl_reach)
            swirl = 0;
        vx += nx * pull + ny * swirl;
        vy += ny * pull - nx * swirl;
        magnitudes += fabs(pull) + fabs(swirl);
    }
    double error = rounding * magnitudes + slack;
    motion->x = x;
    motion->y = y;
    motion->vx = snapped(vx * def->damping, def->least_speed, error, &slack);
    motion->vy = snapped(vy * def->damping, def->least_speed, error, &slack);
    return error + slack;
}
