/* One boid's force and one step of motion, with what float rounding can do to them.
 *
 * No single tolerance would serve. A neighbour on the edge of a rule's view can turn that rule's
 * vector right round, so each such close call is tried both ways. Normalising magnifies the error
 * of a sum that nearly cancels, so each sum carries a bound on its own error. */
#include <float.h>
#include <math.h>

#include "bench.h"

enum {
    MOST_CALLS = 12 /* any more widen their rule's bound instead */
};

/* A sum, and what bounds its error. */
typedef struct tally {
    boids_vector sum;
    double terms, sizes;
    double error; /* beyond that of the arithmetic */
} tally;

/* A term that rounding may put in its rule's sum or leave out. */
typedef struct close_call {
    int rule;
    tally term;
} close_call;

typedef struct survey {
    tally rules[TB_BOIDS_RULES]; /* of the terms beyond doubt */
    close_call calls[MOST_CALLS];
    unsigned call_count;
    unsigned true_calls; /* a bit for each call that exact arithmetic puts in */
} survey;

/* fmax is a call, and this is the inner loop of a check. */
static double larger(double a, double b)
{
    return a > b ? a : b;
}

static double length_of(boids_vector vector)
{
    return sqrt(vector.x * vector.x + vector.y * vector.y);
}

static boids_vector plus(boids_vector a, boids_vector b)
{
    return (boids_vector){a.x + b.x, a.y + b.y};
}

static boids_vector times(boids_vector vector, double factor)
{
    return (boids_vector){vector.x * factor, vector.y * factor};
}

static void add_tally(tally *total, tally more)
{
    *total = (tally){plus(total->sum, more.sum), total->terms + more.terms,
                     total->sizes + more.sizes, total->error + more.error};
}

static boids_vector capped(boids_vector vector, double most)
{
    double length = length_of(vector);
    return length > most ? times(vector, most / length) : vector;
}

/* The same offset, the other way round the world. */
static double other_way(double offset, double side)
{
    return offset - copysign(side, offset);
}

static double shorter_way(double offset, double side)
{
    return fabs(offset) > side / 2 ? other_way(offset, side) : offset;
}

boids_vector tb_boids_oracle_offset(const tb_boids_def *def, tb_boid_pose from, tb_boid_pose to)
{
    return (boids_vector){shorter_way((double)to.x - from.x, def->side),
                          shorter_way((double)to.y - from.y, def->side)};
}

double tb_boids_oracle_margin(const tb_boids_def *def, int rule, tb_boid_pose self,
                              boids_vector offset)
{
    double distance = length_of(offset);
    double ahead = offset.x * self.heading_x + offset.y * self.heading_y;
    double in_range = def->rules[rule].radius - distance;
    double in_cone = ahead - def->rules[rule].cosine * distance;
    return larger(def->close - distance, in_range < in_cone ? in_range : in_cone);
}

/* Another boid, as seen one way round the world. */
typedef struct sighting {
    boids_vector offset, turn;
    double blur;   /* how far off a float offset may be, beyond its last bit */
    bool tied;     /* another way round is as short, within rounding */
    bool shortest; /* in exact arithmetic */
} sighting;

static void count_sighting(survey *found, const tb_boids_def *def, tb_boid_pose self, sighting seen)
{
    double distance = length_of(seen.offset), band = 2 * seen.blur + 8 * FLT_EPSILON * distance;
    double squared = pow(larger(distance, TB_BOIDS_TINY), 2);
    double least_squared = pow(larger(distance - seen.blur, TB_BOIDS_TINY), 2);
    boids_vector terms[] = {times(seen.offset, -1 / squared), seen.turn, seen.offset};
    /* Alignment may fairly be summed from whole headings, whose size is 1. */
    double sizes[] = {distance / squared, 1, distance};
    double blurs[] = {seen.blur / least_squared, 0, seen.blur};

    for (int rule = 0; rule < TB_BOIDS_RULES; rule++) {
        double margin = tb_boids_oracle_margin(def, rule, self, seen.offset);
        if (margin < -band)
            continue;
        tally *total = &found->rules[rule], term = {terms[rule], 1, sizes[rule], blurs[rule]};
        bool counts = margin >= 0 && seen.shortest, doubtful = margin <= band || seen.tied;
        if (doubtful && found->call_count < MOST_CALLS) {
            found->true_calls |= (unsigned)counts << found->call_count;
            found->calls[found->call_count++] = (close_call){rule, term};
            continue;
        }
        if (counts)
            add_tally(total, term);
        if (doubtful)
            total->error += length_of(terms[rule]);
    }
}

static void count_boid(survey *found, const tb_boids_def *def, tb_boid_pose self,
                       tb_boid_pose other)
{
    double side = def->side, seam = FLT_EPSILON * side;
    boids_vector offset = tb_boids_oracle_offset(def, self, other);
    int tied_x = fabs(offset.x) > side / 2 - seam, tied_y = fabs(offset.y) > side / 2 - seam;
    /* Across the world's edge, an offset is rounded at the scale of the world. */
    bool crosses = fabsf(other.x - self.x) > side / 2 || fabsf(other.y - self.y) > side / 2;
    sighting seen = {.turn = {(double)other.heading_x - self.heading_x,
                              (double)other.heading_y - self.heading_y},
                     .blur = crosses || tied_x || tied_y ? seam : 0,
                     .tied = tied_x || tied_y};
    for (int flip_x = 0; flip_x <= tied_x; flip_x++)
        for (int flip_y = 0; flip_y <= tied_y; flip_y++) {
            seen.offset.x = flip_x ? other_way(offset.x, side) : offset.x;
            seen.offset.y = flip_y ? other_way(offset.y, side) : offset.y;
            seen.shortest = !flip_x && !flip_y;
            count_sighting(found, def, self, seen);
        }
}

static survey survey_of(const tb_boids_def *def, const tb_boid *boids, uint32_t self)
{
    double sight = 0;
    for (int rule = 0; rule < TB_BOIDS_RULES; rule++)
        sight = larger(sight, def->rules[rule].radius);
    sight += 32 * FLT_EPSILON * (sight + def->side);

    survey found = {0};
    tb_boid_pose pose = boids[self].pose;
    double half = def->side / 2.0;
    for (uint32_t i = 0; i < def->count; i++) {
        double apart_x = half - fabs(half - fabs((double)boids[i].pose.x - pose.x));
        double apart_y = half - fabs(half - fabs((double)boids[i].pose.y - pose.y));
        if (apart_x * apart_x + apart_y * apart_y <= sight * sight && i != self)
            count_boid(&found, def, pose, boids[i].pose);
    }
    return found;
}

/* The verdict if the close calls go as the bits of `calls` say. */
static boids_verdict suppose(const tb_boids_def *def, const survey *found, unsigned calls,
                             tb_boid_force got)
{
    boids_verdict verdict = {0};
    for (int rule = 0; rule < TB_BOIDS_RULES; rule++) {
        tally total = found->rules[rule];
        for (unsigned i = 0; i < found->call_count; i++)
            if (calls >> i & 1 && found->calls[i].rule == rule)
                add_tally(&total, found->calls[i].term);
        /* Half an epsilon for each addition, and for each operation that makes a term. */
        double error = total.error + (total.terms + 8) * (FLT_EPSILON / 2) * total.sizes;
        double length = larger(length_of(total.sum), TB_BOIDS_TINY),
               weight = def->rules[rule].weight;
        verdict.rules[rule] = times(total.sum, weight / length);
        verdict.force = plus(verdict.force, verdict.rules[rule]);
        /* At worst this rule's vector points anywhere. The other two are still held. */
        double worst = weight + length_of(verdict.rules[rule]);
        verdict.tolerance += fmin(weight * 2 * error / length, worst) + weight * 8 * FLT_EPSILON;
    }
    verdict.force = capped(verdict.force, def->max_force);
    verdict.accepted =
        length_of(plus(verdict.force, (boids_vector){-got.x, -got.y})) <= verdict.tolerance &&
        length_of((boids_vector){got.x, got.y}) <= def->max_force * (1 + 8.0 * FLT_EPSILON);
    return verdict;
}

boids_verdict tb_boids_oracle_steer(const tb_boids_def *def, const tb_boid *boids, uint32_t i,
                                    tb_boid_force got)
{
    survey found = survey_of(def, boids, i);
    boids_verdict verdict = suppose(def, &found, found.true_calls, got);
    for (unsigned change = 1; !verdict.accepted && change < 1u << found.call_count; change++)
        verdict.accepted = suppose(def, &found, found.true_calls ^ change, got).accepted;
    return verdict;
}

static bool is_inside(double position, double side)
{
    return position >= -side / 2 && position < side / 2;
}

bool tb_boids_oracle_move(const tb_boids_def *def, const tb_boid *before, const tb_boid *after,
                          tb_boid *expected)
{
    double step = def->time_step, side = def->side;
    boids_vector heading = {before->pose.heading_x, before->pose.heading_y};
    boids_vector push = times((boids_vector){after->force.x, after->force.y}, step);
    boids_vector velocity = plus(times(heading, before->speed), push);
    double free_speed = length_of(velocity), speed = fmin(free_speed, def->max_speed);
    if (free_speed > TB_BOIDS_TINY)
        heading = times(velocity, 1 / free_speed);
    double x = shorter_way(before->pose.x + heading.x * speed * step, side);
    double y = shorter_way(before->pose.y + heading.y * speed * step, side);
    *expected = (tb_boid){
        {(float)x, (float)y, (float)heading.x, (float)heading.y}, after->force, (float)speed};

    const tb_boid_pose *got = &after->pose;
    boids_vector got_heading = {got->heading_x, got->heading_y};
    double speed_error = 4 * FLT_EPSILON * (before->speed + length_of(push));
    double heading_error = 4 * FLT_EPSILON + 2 * speed_error / larger(free_speed, TB_BOIDS_TINY);
    double place_error = FLT_EPSILON * side + 4 * speed_error * step;
    return is_inside(got->x, side) && is_inside(got->y, side) &&
           length_of(tb_boids_oracle_offset(def, expected->pose, *got)) <= place_error &&
           fabs(after->speed - speed) <= speed_error &&
           fabs(length_of(got_heading) - 1) <= 4 * FLT_EPSILON &&
           length_of(plus(got_heading, times(heading, -1))) <= heading_error;
}
