/* What every variant shares: memory, hits and missiles. */
#include <assert.h>
#include <string.h>

#include "path_alien.h"

tb_paths_def tb_paths_defaults(const tb_path_program *program)
{
    return (tb_paths_def){.program = program,
                          .slots = program->alien_count,
                          .missiles = 4096};
}

tb_status tb_paths_create(tb_paths *world, const tb_paths_def *def,
                          const tb_paths_variant *variant,
                          const tb_allocator *allocator)
{
    *world = (tb_paths){.def = *def, .variant = variant};
    if (!def->program || !def->program->words)
        return TB_INVALID;
    size_t slots = ((size_t)def->slots + 7) / 8 * 8;
    size_t missiles = def->program->seeks ? def->missiles : 0;
    world->bytes =
        slots * (variant->slot_bytes + sizeof(tb_path_life)) +
        missiles * sizeof(tb_path_missile);
    world->memory = tb_allocate_array(allocator, world->bytes, 1);
    if (!world->memory)
        return TB_NO_MEMORY;
    world->aliens = memset(world->memory, 0, world->bytes);
    world->lives =
        (void *)((char *)world->memory + slots * variant->slot_bytes);
    world->missiles = (void *)(world->lives + slots);

    tb_status status =
        variant->prepare ? variant->prepare(world, allocator) : TB_OK;
    if (status != TB_OK)
        tb_paths_destroy(world, allocator);
    return status;
}

void tb_paths_destroy(tb_paths *world, const tb_allocator *allocator)
{
    tb_release(allocator, world->memory);
    tb_release(allocator, world->code);
    tb_release(allocator, world->table);
    *world = (tb_paths){0};
}

void tb_paths_launch(tb_paths *world, uint32_t slot, uint32_t alien)
{
    const tb_path_program *program = world->def.program;
    assert(slot < world->def.slots && alien < program->alien_count);
    world->lives[slot] = (tb_path_life){
        (uint16_t)alien, tb_path_header_of(program, alien).hits};
    world->variant->launch(world, slot, alien);
}

bool tb_paths_shoot(tb_paths *world, uint32_t slot)
{
    assert(slot < world->def.slots);
    tb_path_life *life = &world->lives[slot];
    tb_path_pose pose;
    if (!tb_paths_read(world, slot, &pose) ||
        life->hits == TB_PATH_INFINITE || --life->hits > 0)
        return false;
    world->variant->remove(world, slot);

    const tb_path_program *program = world->def.program;
    tb_path_header header = tb_path_header_of(program, life->alien);
    for (uint32_t i = 0; i < header.kill_count; i++) {
        /* One that would lie below slot 0 wraps, and fails the test. */
        uint32_t victim =
            slot - life->alien + program->words[header.kills + i];
        if (victim < world->def.slots)
            world->variant->remove(world, victim);
    }
    return true;
}

void tb_path_fire(tb_paths *world, const tb_path_alien *alien,
                  uint16_t ticks)
{
    if (world->missile_count < world->def.missiles)
        world->missiles[world->missile_count++] =
            (tb_path_missile){world->missiles_fired++, alien->x,
                              alien->y, alien->speed, ticks};
}

static void move_missiles(tb_paths *world, tb_path_point ship)
{
    tb_path_missile *missiles = world->missiles;
    uint32_t kept = 0;
    for (uint32_t i = 0, count = world->missile_count; i < count; i++) {
        tb_path_missile it = missiles[i];
        it.x = tb_path_toward(it.x, ship.x, it.speed);
        it.y = tb_path_toward(it.y, ship.y, it.speed);
        it.ticks_left--;
        missiles[kept] = it;
        kept += it.ticks_left > 0;
    }
    world->missile_count = kept;
}

void tb_paths_tick(tb_paths *world, tb_path_point ship)
{
    move_missiles(world, ship);
    world->variant->tick(world, ship);
}
