/* One point's step, with what float rounding can do to it.
 *
 * The step jumps in three places: where a spring goes slack and its damping stops, at a push's
 * radius, and at the speed that snaps to 0. A close call at any of them is tried both ways. */
#include <float.h>
#include <math.h>

#include "bench.h"

enum {
    AXES = 3,
    MOST_CALLS = 10 /* any more must go as exact arithmetic says */
};

static const double close_share = 4 * FLT_EPSILON;

typedef struct effect {
    double force[AXES];
    double retention;
} effect;

typedef struct survey {
    double position[AXES], velocity[AXES];
    effect certain;
    effect calls[MOST_CALLS];
    unsigned call_count;
    unsigned true_calls; /* a bit for each call that exact arithmetic puts in */
    double terms, sizes; /* which bound the error of the sum of forces */
    unsigned links, slack_links;
} survey;

static double component(tb_springs_vector vector, int axis)
{
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

/* Fills `offset` with to - from, and returns its length. */
static double offset_to(tb_springs_vector to, const double *from, double *offset)
{
    offset[0] = to.x - from[0];
    offset[1] = to.y - from[1];
    offset[2] = to.z - from[2];
    return sqrt(offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2]);
}

static void combine(effect *total, const effect *more)
{
    for (int axis = 0; axis < AXES; axis++)
        total->force[axis] += more->force[axis];
    total->retention *= more->retention;
}

/* The effect applies if `margin` is positive, which is in doubt if it is tiny beside `limit`. */
static void count_effect(survey *found, const effect *term, double size, double margin,
                         double limit)
{
    if (fabs(margin) < close_share * limit && found->call_count < MOST_CALLS) {
        found->true_calls |= (unsigned)(margin > 0) << found->call_count;
        found->calls[found->call_count++] = *term;
    } else if (margin > 0) {
        combine(&found->certain, term);
    } else {
        return;
    }
    found->terms++;
    found->sizes += size;
}

/* Returns whether the spring is taut. */
static bool count_spring(survey *found, tb_springs_point other, tb_springs_law law, double rest)
{
    double along[AXES], drift[AXES];
    double length = offset_to(other.position, found->position, along);
    double speed = offset_to(other.velocity, found->velocity, drift);
    if (length == 0)
        return false;
    double pull = law.stiffness * (length - rest) / length;
    effect term = {.retention = 1};
    for (int axis = 0; axis < AXES; axis++)
        term.force[axis] = pull * along[axis] + law.damping * drift[axis];
    count_effect(found, &term, law.stiffness * length + law.damping * speed, length - rest, rest);
    return length > rest;
}

static void count_springs(survey *found, const tb_springs_def *def, const tb_springs_point *points,
                          size_t point)
{
    size_t column = point % def->columns, row = point / def->columns;
    const bool linked[] = {column > 0, column + 1 < def->columns, row > 0, row + 1 < def->rows};
    const size_t others[] = {point - 1, point + 1, point - def->columns, point + def->columns};
    for (size_t i = 0; i < TB_COUNT(others); i++)
        if (linked[i]) {
            found->links++;
            found->slack_links +=
                !count_spring(found, points[others[i]], def->link, def->rest_length);
        }
    tb_springs_point home = {
        .position = {(float)column * def->spacing, (float)row * def->spacing, 0}};
    if (found->links < 4)
        count_spring(found, home, def->border, 0);
    else if (column % 3 == 0 && row % 3 == 0)
        count_spring(found, home, def->inner, 0);
}

static void count_push(survey *found, const tb_springs_push *push, double calming)
{
    double inward[AXES];
    double distance = offset_to(push->centre, found->position, inward);
    if (distance > (1 + close_share) * push->radius)
        return;
    double outward = push->strength / (push->softness + distance * distance);
    effect term = {{-outward * inward[0], -outward * inward[1], -outward * inward[2]}, calming};
    count_effect(found, &term, fabs(outward) * distance, push->radius - distance, push->radius);
}

static tb_springs_vector narrowed(const double *vector, double factor)
{
    return (tb_springs_vector){(float)(vector[0] * factor), (float)(vector[1] * factor),
                               (float)(vector[2] * factor)};
}

/* The verdict if the close calls go as the bits of `calls` say. */
static springs_verdict suppose(const tb_springs_def *def, const survey *found, unsigned calls,
                               tb_springs_point got)
{
    effect total = found->certain;
    for (unsigned i = 0; i < found->call_count; i++)
        if (calls >> i & 1)
            combine(&total, &found->calls[i]);
    double step = def->time_step, position[AXES], velocity[AXES], square = 0;
    for (int axis = 0; axis < AXES; axis++) {
        velocity[axis] = found->velocity[axis] + total.force[axis] * step;
        position[axis] = found->position[axis] + velocity[axis] * step;
        square += velocity[axis] * velocity[axis];
    }
    double speed = sqrt(square);
    double tolerance = (4 + found->terms / 2) * FLT_EPSILON * (speed + found->sizes * step) + 1e-9;
    bool placed = true, moves = speed >= def->least_speed - 2 * tolerance;
    bool stops = speed < def->least_speed + 2 * tolerance;
    for (int axis = 0; axis < AXES; axis++) {
        placed &= fabs(component(got.position, axis) - position[axis]) <=
                  FLT_EPSILON * fabs(position[axis]) + tolerance * step;
        moves &=
            fabs(component(got.velocity, axis) - velocity[axis] * total.retention) <= tolerance;
        stops &= component(got.velocity, axis) == 0;
    }
    double kept = speed < def->least_speed ? 0 : total.retention;
    return (springs_verdict){.expected = {narrowed(position, 1), narrowed(velocity, kept)},
                             .tolerance = tolerance,
                             .links = found->links,
                             .slack_links = found->slack_links,
                             .accepted = placed && (moves || stops)};
}

springs_verdict tb_springs_oracle(const tb_springs_def *def, const tb_springs_point *before,
                                  size_t point, const tb_springs_push *pushes, size_t push_count,
                                  tb_springs_point got)
{
    survey found = {.certain.retention = def->retention};
    for (int axis = 0; axis < AXES; axis++) {
        found.position[axis] = component(before[point].position, axis);
        found.velocity[axis] = component(before[point].velocity, axis);
    }
    count_springs(&found, def, before, point);
    for (size_t i = 0; i < push_count; i++)
        count_push(&found, &pushes[i], def->calming);
    springs_verdict verdict = suppose(def, &found, found.true_calls, got);
    for (unsigned change = 1; !verdict.accepted && change < 1u << found.call_count; change++)
        verdict.accepted = suppose(def, &found, found.true_calls ^ change, got).accepted;
    return verdict;
}
