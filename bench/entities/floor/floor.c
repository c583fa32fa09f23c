/* How far systems_simd is from a loop that only loads and stores the same bytes, in paired rounds
 * on the same arrays. That loop gives no answers to judge, so it is a program and not a variant.
 * docs/experiments/entities.md has the command that builds it. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "enemy_arrays.h"
#include "wide.h"

enum {
    ROUNDS = 101,
    LOW_RANK = 40, /* with its mirror, a 95% interval for the median of 101 */
    SEEKERS_A_SAMPLE = 1 << 22
};

static void *allocate(void *context, size_t bytes, size_t alignment)
{
    (void)context;
    return aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
}

static void release(void *context, void *memory)
{
    (void)context;
    free(memory);
}

/* Swaps the axes, and ors in a zero that the compiler cannot see, so that no store is dropped. */
static void only_move_bytes(tb_entities *world, float player_x, float player_y)
{
    (void)player_x;
    (void)player_y;
    tb_enemy_arrays list = *(tb_enemy_arrays *)world->lists[TB_SEEKER];
    wide_int zero = wide_int_splat((int32_t)world->count[TB_WANDERER]);
    for (size_t i = 0, count = world->count[TB_SEEKER]; i < count; i += WIDE_LANES) {
        wide x = wide_load(list.x + i), y = wide_load(list.y + i);
        wide vx = wide_load(list.vx + i), vy = wide_load(list.vy + i);
        wide_int_store(list.inert + i, wide_int_or(wide_int_load(list.inert + i), zero));
        wide_store(list.x + i, y);
        wide_store(list.y + i, x);
        wide_store(list.vx + i, vy);
        wide_store(list.vy + i, vx);
    }
}

static double ns_per_seeker(tb_entities *world, void (*tick)(tb_entities *, float, float))
{
    struct timespec start, end;
    uint32_t ticks = SEEKERS_A_SAMPLE / world->count[TB_SEEKER];
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (uint32_t i = 0; i < ticks; i++)
        tick(world, (float)(i * 5 % 1280), (float)(i * 3 % 720));
    clock_gettime(CLOCK_MONOTONIC, &end);
    return ((double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec)) /
           SEEKERS_A_SAMPLE;
}

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static void measure(tb_entities *world)
{
    double simd[ROUNDS], least[ROUNDS], ratio[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        if (round % 2 == 0)
            simd[round] = ns_per_seeker(world, world->variant->tick);
        least[round] = ns_per_seeker(world, only_move_bytes);
        if (round % 2 != 0)
            simd[round] = ns_per_seeker(world, world->variant->tick);
        ratio[round] = simd[round] / least[round];
    }
    qsort(simd, ROUNDS, sizeof *simd, ascending);
    qsort(least, ROUNDS, sizeof *least, ascending);
    qsort(ratio, ROUNDS, sizeof *ratio, ascending);
    printf("%u,%s,%.3f,%.3f,%.2f,%.2f,%.2f\n", world->count[TB_SEEKER], TB_WIDE_BACKEND,
           simd[ROUNDS / 2], least[ROUNDS / 2], ratio[ROUNDS / 2], ratio[LOW_RANK],
           ratio[ROUNDS - 1 - LOW_RANK]);
}

int main(void)
{
    const tb_allocator heap = {allocate, release, NULL};
    puts("seekers,backend,simd_ns,floor_ns,ratio,ratio_low,ratio_high");
    for (uint32_t count = 1024; count <= 65536; count *= 8) {
        tb_entities_def def = tb_entities_defaults(count, 0);
        tb_entities world;
        if (tb_entities_create(&world, &tb_entities_systems_simd, &def, &heap) != TB_OK) {
            fputs("floor: out of memory; close other programs\n", stderr);
            return 1;
        }
        for (uint32_t id = 0; id < count; id++) {
            tb_enemy enemy =
                tb_enemy_spawn(&def, TB_SEEKER, id, (float)(id % 1280), (float)(id % 719));
            tb_entities_add(&world, TB_SEEKER, &enemy);
        }
        measure(&world);
        tb_entities_destroy(&world);
    }
    return 0;
}
