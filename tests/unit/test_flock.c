/* The flock family's edge cases, and its oracle's. */
#include "support.h"

#include <math.h>

#include "flock/bench.h"
#include "random.h"

static const tb_flock_input quiet = {0};

/* Followers only, at these x, flying along y. */
static tb_flock flock_at(const float *x, uint32_t count)
{
    tb_flock_def def = tb_flock_defaults(count);
    def.leaders = 0;
    tb_flock flock;
    assert_int_equal(tb_flock_create(&flock, &def, test_allocator()), TB_OK);
    for (uint32_t i = 0; i < count; i++)
        flock.fliers[i] = (tb_flier){.x = x[i], .vy = def.speed, .follows = TB_FLOCK_NOBODY};
    return flock;
}

static void step(tb_flock *flock, const tb_flock_variant *variant, const tb_flock_input *input)
{
    tb_flock_begin(flock, input);
    variant->look(flock);
    tb_flock_move(flock, input);
}

static void ties_go_to_the_lowest_index(void **state)
{
    (void)state;
    tb_flock flock = flock_at((float[]){10, -10, 0, 30}, 4);
    step(&flock, &tb_flock_naive, &quiet);
    assert_int_equal(flock.fliers[2].follows, 0);
    assert_int_equal(flock.fliers[3].follows, 0);
    assert_int_equal(flock.fliers[0].follows, 2);
    tb_flock_destroy(&flock, test_allocator());
}

static void fliers_at_one_position_stay_finite(void **state)
{
    (void)state;
    tb_flock flock = flock_at((float[]){0, 0, 0}, 3);
    flock.fliers[0].vy = flock.fliers[1].vy = flock.fliers[2].vy = 0;
    for (int tick = 0; tick < 50; tick++)
        step(&flock, &tb_flock_naive, &quiet);
    for (int i = 0; i < 3; i++)
        assert_true(isfinite(flock.fliers[i].x + flock.fliers[i].y));
    tb_flock_destroy(&flock, test_allocator());
}

static void a_follower_keeps_a_dead_neighbour_until_it_looks(void **state)
{
    (void)state;
    tb_flock flock = flock_at((float[]){0, 5, 60}, 3);
    step(&flock, &tb_flock_staggered, &quiet);
    step(&flock, &tb_flock_staggered, &(tb_flock_input){.kills = (uint32_t[]){1}, .kill_count = 1});
    while (flock.tick <= flock.def.period) {
        assert_int_equal(flock.fliers[0].follows, 1);
        step(&flock, &tb_flock_staggered, &quiet);
    }
    assert_int_equal(flock.fliers[0].follows, 2);
    tb_flock_destroy(&flock, test_allocator());
}

static void the_dead_fall_and_are_replaced_at_the_controller(void **state)
{
    (void)state;
    tb_flock flock = flock_at((float[]){500}, 1);
    const uint32_t first[] = {0};
    step(&flock, &tb_flock_naive, &(tb_flock_input){.kills = first, .kill_count = 1});
    /* A second kill and a dive change nothing for the dead. */
    tb_flock_input again = {.kills = first, .dives = first, .kill_count = 1, .dive_count = 1};
    while (flock.tick < flock.def.fall_ticks) {
        step(&flock, &tb_flock_naive, &again);
        assert_int_equal(flock.fliers[0].mode, TB_FLOCK_DEAD);
    }
    assert_near(flock.fliers[0].vy, 4 + 60 * 0.1, 1e-3);
    step(&flock, &tb_flock_naive, &quiet);
    assert_int_equal(flock.fliers[0].mode, TB_FLOCK_FLYING);
    assert_true(hypotf(flock.fliers[0].x, flock.fliers[0].y) < 2.01f * flock.def.speed);
    tb_flock_destroy(&flock, test_allocator());
}

static void a_stray_pair_comes_back(void **state)
{
    (void)state;
    tb_flock flock = flock_at((float[]){900, 910}, 2);
    float closest = INFINITY;
    for (int tick = 0; tick < 600; tick++) {
        step(&flock, &tb_flock_naive, &quiet);
        closest = fminf(closest, hypotf(flock.fliers[0].x, flock.fliers[0].y));
    }
    assert_int_equal(flock.fliers[0].follows, 1);
    assert_true(closest < flock.def.leash);
    tb_flock_destroy(&flock, test_allocator());
}

static void a_bad_definition_is_refused(void **state)
{
    (void)state;
    tb_flock flock;
    tb_flock_def no_period = tb_flock_defaults(5), all_chiefs = no_period;
    no_period.period = 0;
    all_chiefs.leaders = 6;
    assert_int_equal(tb_flock_create(&flock, &no_period, test_allocator()), TB_INVALID);
    assert_int_equal(tb_flock_create(&flock, &all_chiefs, test_allocator()), TB_INVALID);
}

/* On a small lattice, so that there are many ties. */
static void the_oracles_search_equals_a_full_scan(void **state)
{
    (void)state;
    float x[200] = {0};
    tb_flock flock = flock_at(x, 200);
    tb_random random = tb_random_stream(9, 0);
    for (int i = 0; i < 200; i++) {
        flock.fliers[i].x = (float)tb_random_below(&random, 20);
        flock.fliers[i].y = (float)tb_random_below(&random, 20);
    }
    int32_t nearest[200];
    tb_flock_oracle_nearest(flock.fliers, 200, nearest);
    step(&flock, &tb_flock_naive, &quiet);
    for (int i = 0; i < 200; i++)
        assert_int_equal(nearest[i], flock.fliers[i].follows);
    tb_flock_destroy(&flock, test_allocator());
}

static void staggered_is_naive_at_period_1_and_stale_beyond(void **state)
{
    (void)state;
    tb_case every = case_of("flock", "fight", 200, "period=1");
    assert_int_equal(check_case("flock", "staggered", &every).hash,
                     check_case("flock", "naive", &every).hash);
    tb_case seldom = case_of("flock", "fight", 200, "period=32");
    tb_checked naive = check_case("flock", "naive", &seldom);
    tb_checked staggered = check_case("flock", "staggered", &seldom);
    assert_near(metric_of("flock", &naive, "stale_share"), 0, 0);
    assert_near(metric_of("flock", &naive, "following_dead_share"), 0, 0);
    assert_true(metric_of("flock", &staggered, "stale_share") > 0.3);
    assert_true(metric_of("flock", &staggered, "following_dead_share") > 0.005);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ties_go_to_the_lowest_index),
        cmocka_unit_test(fliers_at_one_position_stay_finite),
        cmocka_unit_test(a_follower_keeps_a_dead_neighbour_until_it_looks),
        cmocka_unit_test(the_dead_fall_and_are_replaced_at_the_controller),
        cmocka_unit_test(a_stray_pair_comes_back),
        cmocka_unit_test(a_bad_definition_is_refused),
        cmocka_unit_test(the_oracles_search_equals_a_full_scan),
        cmocka_unit_test(staggered_is_naive_at_period_1_and_stale_beyond),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
