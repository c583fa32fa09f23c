/* The flock's rules, with complex numbers and the C library's trigonometry. Only the random draws
 * are shared with algos/flock, since they define the flock. */
#include <complex.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "bench.h"
#include "random.h"
#include "trig.h"

typedef double complex vector;

static vector make(double x, double y)
{
    return x + y * I;
}

static double length_of(vector of)
{
    return sqrt(creal(of) * creal(of) + cimag(of) * cimag(of));
}

static vector unit(vector of)
{
    double length = length_of(of);
    return length > 1e-6 ? of * (1 / length) : 0;
}

static vector turn(double turns)
{
    return make(cos(2 * M_PI * turns), sin(2 * M_PI * turns));
}

/* ---- Life and death ---- */

static void become(tb_flier *flier, tb_flock_mode mode, uint32_t ticks)
{
    *flier = (tb_flier){flier->x,
                        flier->y,
                        flier->vx,
                        flier->vy,
                        .follows = TB_FLOCK_NOBODY,
                        .mode = (uint16_t)mode,
                        .timer = (uint16_t)ticks};
}

/* In floats, with the family's trigonometry: who is nearest to a replacement depends on its bits.
 */
static void launch(tb_flier *flier, const tb_flock_def *def, uint64_t counter,
                   const tb_flock_input *input)
{
    float heading = tb_random_fraction(tb_random_at(~def->seed, counter));
    flier->vx = tb_cos_turns(heading) * def->speed;
    flier->vy = tb_sin_turns(heading) * def->speed;
    flier->x = flier->vx + input->controller_x;
    flier->y = flier->vy + input->controller_y;
}

void tb_flock_oracle_begin(const tb_flock_def *def, uint64_t tick, const tb_flock_input *input,
                           tb_flier *fliers)
{
    for (const uint32_t *each = input->kills; each && each < input->kills + input->kill_count;
         each++)
        if (fliers[*each].mode != TB_FLOCK_DEAD)
            become(&fliers[*each], TB_FLOCK_DEAD, def->fall_ticks);
    for (const uint32_t *each = input->dives; each && each < input->dives + input->dive_count;
         each++)
        if (fliers[*each].mode == TB_FLOCK_FLYING)
            become(&fliers[*each], TB_FLOCK_DIVING, def->dive_ticks);

    for (uint32_t i = 0; i < def->count; i++) {
        tb_flier *flier = &fliers[i];
        if (flier->timer > 0) {
            flier->timer--;
        } else if (flier->mode != TB_FLOCK_FLYING) {
            if (flier->mode == TB_FLOCK_DEAD)
                launch(flier, def, (tick << 32) + i, input);
            become(flier, TB_FLOCK_FLYING, 0);
        }
    }
}

/* ---- Neighbours ---- */

typedef struct point {
    float x, y;
    int32_t flier;
} point;

static int compare_x(const void *a, const void *b)
{
    float left = ((const point *)a)->x, right = ((const point *)b)->x;
    return (left > right) - (left < right);
}

/* Walks outward in the order of x, until x alone is too far. */
static int32_t nearest_to(const point *sorted, ptrdiff_t count, ptrdiff_t self)
{
    float least = INFINITY;
    int32_t nearest = TB_FLOCK_NOBODY;
    for (int step = -1; step <= 1; step += 2) {
        for (ptrdiff_t other = self + step; other >= 0 && other < count; other += step) {
            float dx = sorted[other].x - sorted[self].x, dy = sorted[other].y - sorted[self].y;
            if (dx * dx > least)
                break;
            float squared = dx * dx + dy * dy;
            if (squared < least || (squared == least && sorted[other].flier < nearest)) {
                least = squared;
                nearest = sorted[other].flier;
            }
        }
    }
    return nearest;
}

void tb_flock_oracle_nearest(const tb_flier *fliers, uint32_t count, int32_t *nearest)
{
    point *sorted = tb_buffer(count, sizeof *sorted);
    ptrdiff_t living = 0;
    for (int32_t i = 0; i < (int32_t)count; i++) {
        nearest[i] = TB_FLOCK_NOBODY;
        if (fliers[i].mode != TB_FLOCK_DEAD)
            sorted[living++] = (point){fliers[i].x, fliers[i].y, i};
    }
    qsort(sorted, (size_t)living, sizeof *sorted, compare_x);
    for (ptrdiff_t i = 0; i < living; i++)
        nearest[sorted[i].flier] = nearest_to(sorted, living, i);
    tb_buffer_free(sorted);
}

/* ---- Motion ---- */

static vector target_of(const tb_flock_def *def, uint64_t tick, const tb_flock_input *input,
                        const tb_flier *fliers, uint32_t i)
{
    vector controller = make(input->controller_x, input->controller_y);
    if (fliers[i].mode == TB_FLOCK_DIVING)
        return make(input->player_x, input->player_y);
    if (i < def->leaders)
        return controller +
               def->orbit * turn((double)tick * def->orbit_rate + (double)i / def->leaders);
    if (fliers[i].follows == TB_FLOCK_NOBODY)
        return controller;

    const tb_flier *ahead = &fliers[fliers[i].follows];
    uint64_t pair = ((uint64_t)i << 32) + (uint64_t)fliers[i].follows;
    double angle = def->scatter * (2.0 * tb_random_fraction(tb_random_at(def->seed, pair)) - 1);
    return make(ahead->x, ahead->y) - def->behind * unit(make(ahead->vx, ahead->vy)) * turn(angle);
}

double tb_flock_oracle_move(const tb_flock_def *def, uint64_t tick, const tb_flock_input *input,
                            const tb_flier *fliers, uint32_t i, tb_flier *moved)
{
    *moved = fliers[i];
    vector place = make(moved->x, moved->y), velocity = make(moved->vx, moved->vy);
    /* A few units in the last place of any position in the sum. */
    double rounding = 8 * FLT_EPSILON * (length_of(place) + def->leash + 256);
    double tolerance = rounding;
    if (moved->mode == TB_FLOCK_DEAD) {
        velocity += make(0, def->gravity);
    } else {
        vector wanted = target_of(def, tick, input, fliers, i) - place;
        velocity += def->thrust * unit(wanted);
        /* On top of its target, rounding decides a flier's direction. */
        tolerance += 2 * def->thrust * fmin(rounding / length_of(wanted), 2);

        vector home = make(input->controller_x, input->controller_y) - place;
        if (moved->mode == TB_FLOCK_FLYING && length_of(home) > def->leash)
            velocity += def->pull * unit(home);
        /* And on the leash, whether it is pulled. */
        if (fabs(length_of(home) - def->leash) < rounding)
            tolerance += 2 * def->pull;
        velocity = def->speed * unit(velocity);
    }
    moved->vx = (float)creal(velocity);
    moved->vy = (float)cimag(velocity);
    moved->x = (float)creal(place + velocity);
    moved->y = (float)cimag(place + velocity);
    return tolerance;
}
