/* Times a loop that only reads and writes back each particle's 16 bytes, in turn with the loop of
 * systems_simd on the same arrays. It gives no right answer, so it cannot be a variant; it is a
 * program of its own. docs/experiments/particles.md says how to build it. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "particles_motion_wide.h"

enum {
    COUNT = 13200, /* about the living of `bursts` at 16k */
    PASSES = 64,
    ROUNDS = 101,
    MOST_HOLES = 3,
    FLOOR = -1 /* in place of a number of holes */
};

/* The compiler cannot know that this is 0, so it must keep every load and store. */
static volatile int32_t no_bits;

static void rewrite(float *eight, wide_int bits)
{
    wide_store(eight, wide_as_float(wide_int_xor(wide_as_int(wide_load(eight)), bits)));
}

static void move_bytes(tb_particles_fields fields)
{
    wide_int bits = wide_int_splat(no_bits);
    for (size_t at = 0; at < COUNT; at += WIDE_LANES) {
        rewrite(fields.x + at, bits);
        rewrite(fields.y + at, bits);
        rewrite(fields.vx + at, bits);
        rewrite(fields.vy + at, bits);
    }
}

static double ns_per_particle(tb_particles_fields fields, int hole_count)
{
    static const tb_particles_hole holes[MOST_HOLES] = {{300, 200}, {900, 250}, {600, 550}};
    tb_particles_def def = tb_particles_defaults(COUNT);
    struct timespec start, end;
    timespec_get(&start, TIME_UTC);
    for (int pass = 0; pass < PASSES; pass++)
        if (hole_count == FLOOR)
            move_bytes(fields);
        else
            tb_particles_move_wide(&def, holes, (uint32_t)hole_count, fields, COUNT);
    timespec_get(&end, TIME_UTC);
    double ns = 1e9 * (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec);
    return ns / PASSES / COUNT;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values)
{
    qsort(values, ROUNDS, sizeof *values, ascending);
    return values[ROUNDS / 2];
}

int main(void)
{
    enum {
        STRIDE = ((COUNT + 15) / 16 | 1) * 16 /* as tb_particles_fields_create has it */
    };
    static _Alignas(TB_ARRAY_ALIGNMENT) float arrays[4][STRIDE];
    static tb_particle_motion motions[COUNT];
    tb_particles_fields fields = {arrays[0], arrays[1], arrays[2], arrays[3]};
    tb_particles_burst(motions, COUNT, 640, 360, 1);
    for (uint32_t i = 0; i < COUNT; i++)
        tb_particles_put(fields, i, motions[i]);

    puts("backend,holes,floor_ns_per_particle,move_ns_per_particle,ratio");
    for (int holes = 0; holes <= MOST_HOLES; holes++) {
        double floors[ROUNDS], moves[ROUNDS], ratios[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            floors[round] = ns_per_particle(fields, FLOOR);
            moves[round] = ns_per_particle(fields, holes);
            ratios[round] = moves[round] / floors[round];
        }
        printf("%s,%d,%.3f,%.3f,%.2f\n", TB_WIDE_BACKEND, holes, median(floors), median(moves),
               median(ratios));
    }
    return 0;
}
