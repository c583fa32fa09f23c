/* Idea:  animate and move eight aliens at once, whatever their timed
 *        commands (path_lanes.h). Only one that arrives at an instant
 *        command is taken out and interpreted alone.
 * Cost:  two gathers and no branch for eight aliens, plus threaded's
 *        for each such arrival; twice the memory.
 * Wins:  from a few dozen aliens up, the more so the longer the moves.
 * Loses: when most slots are empty, or instant commands run in most
 *        ticks. */
#include "bit_scan.h"
#include "path_lanes.h"
#include "wide.h"

/* The lanes come first, then a record a slot for all that they lack. */
static tb_path_lanes *lanes_of(const tb_paths *world, uint32_t slot)
{
    return (tb_path_lanes *)world->aliens + slot / WIDE_LANES;
}

static tb_path_alien *record_of(const tb_paths *world, uint32_t slot)
{
    void *first = lanes_of(world, world->def.slots + WIDE_LANES - 1);
    return (tb_path_alien *)first + slot;
}

static tb_status prepare(tb_paths *world, const tb_allocator *allocator)
{
    uint32_t count = world->def.program->word_count;
    int32_t *packed =
        tb_allocate_array(allocator, count, 2 * sizeof *packed);
    world->table = packed;
    if (!packed || tb_path_decode(world, allocator) != TB_OK)
        return TB_NO_MEMORY;
    const tb_path_step *steps = world->code;
    for (uint32_t at = 0; at < count; at++)
        tb_path_pack(&steps[at], at, &packed[2 * at]);
    return TB_OK;
}

static inline void run_instants(tb_paths *world, uint32_t slot)
{
    tb_path_lanes *lanes = lanes_of(world, slot);
    tb_path_alien *alien = record_of(world, slot);
    uint32_t lane = slot % WIDE_LANES;
    alien->x = (int16_t)lanes->x[lane];
    alien->y = (int16_t)lanes->y[lane];
    alien->at = (uint16_t)lanes->at[lane];
    alien->frame = (uint8_t)lanes->frame[lane];
    alien->wait = (uint8_t)lanes->wait[lane];
    tb_path_run_steps(world, alien);
    lanes->at[lane] = alien->at;
    lanes->frame[lane] = alien->frame;
    lanes->wait[lane] = alien->wait;
    lanes->traits[lane] = tb_path_traits(alien);
}

static void launch(tb_paths *world, uint32_t slot, uint32_t which)
{
    tb_path_lanes *lanes = lanes_of(world, slot);
    tb_path_alien *alien = record_of(world, slot);
    uint32_t lane = slot % WIDE_LANES;
    tb_path_start(alien, world, which);
    lanes->x[lane] = alien->x;
    lanes->y[lane] = alien->y;
    lanes->at[lane] = alien->at;
    lanes->wait[lane] = alien->wait;
    lanes->frame[lane] = lanes->elapsed[lane] = 0;
    lanes->turn[lane] = 1;
    run_instants(world, slot);
}

static void remove_alien(tb_paths *world, uint32_t slot)
{
    lanes_of(world, slot)->at[slot % WIDE_LANES] = 0;
}

static void tick(tb_paths *world, tb_path_point ship)
{
    const int32_t *packed = world->table;
    wide_int target = wide_int_splat(
        (int32_t)((uint16_t)ship.x | (uint32_t)ship.y << 16));
    uint32_t slots = world->def.slots;
    tb_path_lanes *lanes = world->aliens;
    /* By 64, so that looking for arrivals seldom mispredicts. */
    for (uint32_t first = 0; first < slots; first += 64) {
        uint32_t count = slots - first < 64 ? slots - first : 64;
        uint64_t arrivals = 0;
        for (uint32_t i = 0; i < count; i += WIDE_LANES, lanes++) {
            tb_lanes_animate(lanes);
            arrivals |= (uint64_t)tb_lanes_work(lanes, packed, target)
                        << i;
        }
        for (; arrivals != 0; arrivals &= arrivals - 1)
            run_instants(world, first + tb_lowest_bit(arrivals));
    }
}

static bool read_alien(const tb_paths *world, uint32_t slot,
                       tb_path_pose *pose)
{
    const tb_path_lanes *lanes = lanes_of(world, slot);
    uint32_t lane = slot % WIDE_LANES;
    pose->x = (int16_t)lanes->x[lane];
    pose->y = (int16_t)lanes->y[lane];
    pose->sprite = record_of(world, slot)->sprite;
    pose->frame = (uint8_t)lanes->frame[lane];
    return lanes->at[lane] != 0;
}

const tb_paths_variant tb_paths_simd = {
    .about = {.family = "paths",
              .name = "simd",
              .summary = "moves eight at once, decodes on arrival",
              .kind = TB_EXACT,
              .backend = TB_WIDE_BACKEND},
    .slot_bytes =
        sizeof(tb_path_lanes) / WIDE_LANES + sizeof(tb_path_alien),
    .prepare = prepare,
    .launch = launch,
    .remove = remove_alien,
    .tick = tick,
    .read = read_alien,
};
