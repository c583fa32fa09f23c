/* The formation family's edge cases, with answers worked out from the rules. */
#include "support.h"

#include <math.h>

#include "formation/bench.h"

/* One block of one variant. */
typedef struct block {
    const tb_formation_variant *variant;
    tb_formation_def def;
    void *self;
    tb_formation_motion motion;
    uint8_t slots[65];
} block;

static void look(block *one)
{
    one->variant->save(one->self, &(tb_formation_state){&one->motion, one->slots});
}

static void place(block *one, float x, int32_t direction)
{
    look(one);
    one->motion = (tb_formation_motion){x, 0, direction, 0};
    one->variant->restore(one->self, &(tb_formation_state){&one->motion, one->slots});
}

static void march(block *one, float seconds)
{
    one->variant->march(one->self, seconds);
    look(one);
}

static void change(block *one, uint32_t first, uint32_t end, tb_formation_status status)
{
    for (uint32_t slot = first; slot < end; slot++)
        one->variant->change(one->self, &(tb_formation_change){{0, slot}, status}, 1);
}

static int32_t shoot(block *one, float x, float y)
{
    int32_t killed;
    one->variant->shoot(one->self, &(tb_formation_shot){0, {x, y}}, 1, &killed);
    return killed;
}

static void on_exact_variants(tb_formation_def def, void (*test)(block *))
{
    tb_variants variants = variants_under_test("formation");
    for (size_t i = 0; i < variants.count; i++) {
        block one = {.variant = (const tb_formation_variant *)variants.variant[i], .def = def};
        if (one.variant->about.kind != TB_EXACT)
            continue;
        tb_status status = one.variant->create(&def, test_allocator(), &one.self);
        if (status == TB_UNSUPPORTED && tb_formation_slots(&def) > 64)
            continue;
        assert_int_equal(status, TB_OK);
        test(&one);
        one.variant->destroy(one.self, test_allocator());
        assert_int_equal(test_allocator_live_bytes(), 0);
    }
}

/* Columns stand at x 100 to 380 and rows at y 20 to 148; the walls are at 20 and 460. */
static tb_formation_def classic(void)
{
    return tb_formation_defaults(1, 8, 5);
}

static void speeds_up(block *one)
{
    march(one, 1);
    assert_near(one->motion.x, 26, 0);
    change(one, 1, 40, TB_FORMATION_DEAD);
    march(one, 1);
    assert_near(one->motion.x, 26 + 172.25, 1e-4);
}

static void turns_at_live_edges(block *one)
{
    place(one, 54, 1);
    march(one, 1); /* touching is not passing */
    assert_int_equal(one->motion.drops, 0);
    change(one, 35, 40, TB_FORMATION_DEAD);
    march(one, 0.5f); /* 44.75 a second, with 40 more to go */
    assert_int_equal(one->motion.drops, 0);
    march(one, 0.5f);
    assert_int_equal(one->motion.drops, 1);
}

static void speed_and_edges_follow_the_living(void **state)
{
    (void)state;
    on_exact_variants(classic(), speeds_up);
    on_exact_variants(classic(), turns_at_live_edges);
}

static void overshoots(block *one)
{
    for (int32_t side = -1; side <= 1; side += 2) {
        place(one, 79 * (float)side, side);
        march(one, 1);
        for (int tick = 0; tick < 10; tick++)
            march(one, 1.0f / 60);
        assert_int_equal(one->motion.drops, one->def.guard ? 1 : 11);
        assert_near(one->motion.y, one->def.guard ? 16 : 176, 0);
        assert_int_equal(one->motion.direction, -side);
    }
}

static void a_long_frame_then_short_ones_drop_once_if_guarded(void **state)
{
    (void)state;
    tb_formation_def def = classic();
    on_exact_variants(def, overshoots);
    def.guard = false;
    on_exact_variants(def, overshoots);
}

static void loses_its_edge(block *one)
{
    change(one, 36, 40, TB_FORMATION_DEAD);
    place(one, 79.9f, 1);
    march(one, 1.0f / 60);
    assert_int_equal(shoot(one, 460, 36), 35);
    for (int tick = 0; tick < 30; tick++)
        march(one, 1.0f / 60);
    assert_int_equal(one->motion.drops, 1);
    assert_int_equal(one->motion.direction, -1);
    assert_near(one->motion.y, 16, 0);
}

static void the_edge_alien_dying_at_the_wall_drops_once(void **state)
{
    (void)state;
    on_exact_variants(classic(), loses_its_edge);
}

static void empties_and_refills(block *one)
{
    uint32_t slots = tb_formation_slots(&one->def);
    for (int wave = 0; wave < 2; wave++) {
        for (uint32_t slot = slots; slot-- > 0;) {
            float room = one->def.right_wall - (100 + 40 * (float)slot);
            place(one, room, 1);
            march(one, 0);
            assert_int_equal(one->motion.drops, 0);
            march(one, 0.01f);
            assert_int_equal(one->motion.drops, 1);
            assert_int_equal(shoot(one, one->def.right_wall, 36), slot);
        }
        place(one, 1e4f, 1);
        march(one, 1);
        assert_near(one->motion.x, 1e4, 0);
        assert_int_equal(one->motion.drops, 0);
        one->variant->refill(one->self, &(uint32_t){0}, 1);
        assert_int_equal(shoot(one, 100 + 40 * (float)slots, 20), TB_FORMATION_MISS);
    }
}

static void slot_counts_around_word_boundaries_work(void **state)
{
    (void)state;
    static const uint32_t counts[] = {0, 1, 32, 33, 63, 64, 65};
    for (size_t i = 0; i < TB_COUNT(counts); i++)
        on_exact_variants(tb_formation_defaults(1, counts[i], 1), empties_and_refills);
    on_exact_variants(tb_formation_defaults(1, 8, 0), empties_and_refills);

    tb_case spec = case_of("formation", "shoot", 3, "columns=13;rows=5");
    assert_int_equal(check_case("formation", "bitmask", &spec).outcome, TB_OUTCOME_UNSUPPORTED);
    assert_int_equal(check_case("formation", "bool_grid", &spec).outcome, TB_OUTCOME_OK);
}

static void breaks_ties(block *one)
{
    static const int32_t expected[] = {0, 1, 5, 6, TB_FORMATION_MISS};
    tb_formation_shot shots[5];
    int32_t killed[5];
    for (size_t i = 0; i < 5; i++)
        shots[i] = (tb_formation_shot){0, {120, 36}};
    one->variant->shoot(one->self, shots, 5, killed);
    assert_memory_equal(killed, expected, sizeof expected);
    assert_int_equal(shoot(one, 201, 84), 17); /* nearer than slot 12, also in reach */
    assert_int_equal(shoot(one, 410, 20), TB_FORMATION_MISS);
    assert_int_equal(shoot(one, nextafterf(410, 0), 20), 35);
    assert_int_equal(shoot(one, NAN, 20), TB_FORMATION_MISS);
    assert_int_equal(shoot(one, 1e30f, -INFINITY), TB_FORMATION_MISS);
}

static void shots_kill_the_nearest_strictly_within_the_radius(void **state)
{
    (void)state;
    tb_formation_def def = classic();
    def.radius = 30;
    on_exact_variants(def, breaks_ties);
}

static void dives(block *one)
{
    change(one, 35, 40, TB_FORMATION_AWAY);
    assert_int_equal(shoot(one, 380, 20), TB_FORMATION_MISS);
    place(one, 60, 1);
    march(one, 1);
    assert_near(one->motion.x, 86, 0);
    assert_int_equal(one->motion.drops, 1);
    assert_int_equal(one->slots[35], TB_FORMATION_AWAY);
    change(one, 36, 37, TB_FORMATION_DEAD);
    change(one, 35, 40, TB_FORMATION_HOME);
    assert_int_equal(shoot(one, 466, 36), 35);
    assert_int_equal(shoot(one, 466, 68), TB_FORMATION_MISS);
}

static void a_reserved_slot_counts_but_cannot_be_shot(void **state)
{
    (void)state;
    on_exact_variants(classic(), dives);
}

static void bad_definitions_and_states_are_refused(void **state)
{
    (void)state;
    tb_formation_def bad[] = {classic(), classic(), classic(),
                              tb_formation_defaults(1, 65536, 65536)};
    bad[0].radius = -1;
    bad[1].spacing_x = 0;
    bad[2].drop = NAN;
    tb_variants variants = variants_under_test("formation");
    for (size_t i = 0; i < variants.count * TB_COUNT(bad); i++) {
        const tb_formation_variant *variant = (const void *)variants.variant[i / TB_COUNT(bad)];
        void *self;
        assert_int_equal(variant->create(&bad[i % TB_COUNT(bad)], test_allocator(), &self),
                         TB_INVALID);
    }
    tb_formation_def def = tb_formation_defaults(1, 1, 1);
    tb_formation_motion motions[] = {{0, 0, -1, 0}, {0, 0, 0, 0}, {NAN, 0, 1, 0}};
    uint8_t slots[] = {TB_FORMATION_AWAY, 3};
    assert_true(tb_formation_state_is_valid(&def, &(tb_formation_state){motions, slots}));
    assert_false(tb_formation_state_is_valid(&def, &(tb_formation_state){motions + 1, slots}));
    assert_false(tb_formation_state_is_valid(&def, &(tb_formation_state){motions + 2, slots}));
    assert_false(tb_formation_state_is_valid(&def, &(tb_formation_state){motions, slots + 1}));
}

/* After 104 pixels the last column is past the wall, and the one before it 16 short. */
static void an_independent_edge_turns_alone(void **state)
{
    (void)state;
    block one = {.variant = &tb_formation_independent, .def = classic()};
    assert_int_equal(one.variant->create(&one.def, test_allocator(), &one.self), TB_OK);
    march(&one, 4);
    march(&one, 0.5f);
    assert_int_equal(one.motion.drops, 0);
    assert_int_equal(shoot(&one, 471, 164), 39);
    assert_int_equal(shoot(&one, 457, 148), 34);
    tb_formation_point at[2];
    one.variant->locate(one.self, (tb_formation_place[]){{0, 30}, {0, 35}}, 2, at);
    assert_memory_equal(at, ((tb_formation_point[]){{457, 20}, {471, 36}}), sizeof at);
    one.variant->destroy(one.self, test_allocator());
}

static void shear_ignores_a_shared_offset(void **state)
{
    (void)state;
    const tb_formation_point slots[] = {{0, 0}, {40, 0}};
    assert_near(tb_formation_shear((tb_formation_point[]){{7, 16}, {47, 16}}, slots, 2), 0, 0);
    assert_near(tb_formation_shear((tb_formation_point[]){{7, 0}, {44, 2}}, slots, 2), 3, 0);
    assert_near(tb_formation_shear((tb_formation_point[]){{7, 0}, {44, 16}}, slots, 2), 16, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_and_edges_follow_the_living),
        cmocka_unit_test(a_long_frame_then_short_ones_drop_once_if_guarded),
        cmocka_unit_test(the_edge_alien_dying_at_the_wall_drops_once),
        cmocka_unit_test(slot_counts_around_word_boundaries_work),
        cmocka_unit_test(shots_kill_the_nearest_strictly_within_the_radius),
        cmocka_unit_test(a_reserved_slot_counts_but_cannot_be_shot),
        cmocka_unit_test(bad_definitions_and_states_are_refused),
        cmocka_unit_test(an_independent_edge_turns_alone),
        cmocka_unit_test(shear_ignores_a_shared_offset),
    };
    return cmocka_run_group_tests_name("formation", tests, NULL, NULL);
}
