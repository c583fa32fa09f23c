/* The rules of docs/path-language.md, applied to the lines of the text. */
#include <stdlib.h>
#include <string.h>

#include "bench.h"

paths_oracle tb_paths_oracle_make(const paths_script *script, const tb_paths_def *def)
{
    return (paths_oracle){.script = script,
                          .actors = tb_buffer_zeroed(def->slots, sizeof(paths_actor)),
                          .missiles = tb_buffer(def->missiles, sizeof(paths_missile)),
                          .slots = def->slots,
                          .most_missiles = def->missiles};
}

paths_oracle tb_paths_oracle_copy(const paths_oracle *oracle)
{
    paths_oracle copy = *oracle;
    copy.actors = tb_buffer(copy.slots, sizeof(paths_actor));
    copy.missiles = tb_buffer(copy.most_missiles, sizeof(paths_missile));
    memcpy(copy.actors, oracle->actors, copy.slots * sizeof(paths_actor));
    memcpy(copy.missiles, oracle->missiles, copy.missile_count * sizeof(paths_missile));
    return copy;
}

void tb_paths_oracle_free(paths_oracle *oracle)
{
    tb_buffer_free(oracle->actors);
    tb_buffer_free(oracle->missiles);
}

static void follow_flow(paths_actor *actor, const paths_line *lines)
{
    const paths_line *line = &lines[actor->line];
    if (line->verb == PATHS_LOOP || line->verb == PATHS_GOSUB) {
        actor->open[actor->depth].line = actor->line;
        actor->open[actor->depth++].passes_done = 0;
        if (line->verb == PATHS_GOSUB)
            actor->line = line->a;
        return;
    }
    int opener = actor->open[actor->depth - 1].line;
    bool again =
        line->verb == PATHS_NEXT && ++actor->open[actor->depth - 1].passes_done < lines[opener].a;
    if (again || line->verb == PATHS_RETURN)
        actor->line = opener;
    if (!again)
        actor->depth--;
}

static void go_to_next_timed_line(paths_oracle *oracle, paths_actor *actor)
{
    actor->ticks_done = 0;
    while (actor->lives) {
        const paths_line *line = &oracle->script->lines[++actor->line];
        if (line->verb <= PATHS_SEEK)
            return;
        if (line->verb == PATHS_SPEED) {
            actor->speed = line->a;
        } else if (line->verb == PATHS_SPRITE) {
            actor->sprite = line->a;
            actor->frames = line->b;
            actor->frame = 0;
            actor->counter = actor->delay;
        } else if (line->verb == PATHS_FRAME) {
            actor->frame = line->a;
        } else if (line->verb == PATHS_FIRESEEK) {
            if (oracle->missile_count < oracle->most_missiles)
                oracle->missiles[oracle->missile_count++] =
                    (paths_missile){oracle->fired++, actor->x, actor->y, actor->speed, line->a};
        } else if (line->verb == PATHS_END) {
            actor->lives = false;
        } else {
            follow_flow(actor, oracle->script->lines);
        }
    }
}

static void animate(paths_actor *actor)
{
    if (--actor->counter > 0)
        return;
    actor->counter = actor->delay;
    if (!actor->updown || actor->frames == 1) {
        actor->frame = (actor->frame + 1) % actor->frames;
        return;
    }
    int ahead = actor->frame + (actor->falling ? -1 : 1);
    if (ahead < 0 || ahead >= actor->frames)
        actor->falling = !actor->falling;
    actor->frame += actor->falling ? -1 : 1;
}

static void approach(int *place, int target, int speed)
{
    if (abs(target - *place) <= speed)
        *place = target;
    else
        *place += target > *place ? speed : -speed;
}

static int wrapped(int coordinate)
{
    return (coordinate + 32768 + 65536) % 65536 - 32768;
}

static bool finishes_line(paths_actor *actor, const paths_line *line, tb_path_point ship)
{
    if (line->verb == PATHS_OFFSET) {
        actor->x = wrapped(actor->x + line->a);
        actor->y = wrapped(actor->y + line->b);
        return true;
    }
    if (line->verb != PATHS_PAUSE) {
        approach(&actor->x, line->verb == PATHS_SEEK ? ship.x : line->a, actor->speed);
        approach(&actor->y, line->verb == PATHS_SEEK ? ship.y : line->b, actor->speed);
    }
    if (line->verb == PATHS_GOTO)
        return actor->x == line->a && actor->y == line->b;
    return ++actor->ticks_done >= line->a;
}

void tb_paths_oracle_tick(paths_oracle *oracle, tb_path_point ship)
{
    uint32_t flying = oracle->missile_count;
    oracle->missile_count = 0;
    for (uint32_t i = 0; i < flying; i++) {
        paths_missile missile = oracle->missiles[i];
        approach(&missile.x, ship.x, missile.speed);
        approach(&missile.y, ship.y, missile.speed);
        if (--missile.ticks_left > 0)
            oracle->missiles[oracle->missile_count++] = missile;
    }
    for (uint32_t slot = 0; slot < oracle->slots; slot++) {
        paths_actor *actor = &oracle->actors[slot];
        if (!actor->lives)
            continue;
        animate(actor);
        if (finishes_line(actor, &oracle->script->lines[actor->line], ship))
            go_to_next_timed_line(oracle, actor);
    }
}

void tb_paths_oracle_shoot(paths_oracle *oracle, uint32_t slot)
{
    paths_actor *actor = &oracle->actors[slot];
    if (!actor->lives || actor->hits == 0 || --actor->hits > 0)
        return;
    actor->lives = false;
    for (int victim = 0; victim < oracle->script->alien_count; victim++) {
        int64_t there = (int64_t)slot + victim - actor->alien;
        if (there >= 0 && there < oracle->slots &&
            tb_paths_script_kills(oracle->script, actor->alien, victim))
            oracle->actors[there].lives = false;
    }
}

void tb_paths_oracle_launch(paths_oracle *oracle, paths_launch launch)
{
    oracle->actors[launch.slot] = oracle->script->cast[launch.alien];
    go_to_next_timed_line(oracle, &oracle->actors[launch.slot]);
}

uint32_t tb_paths_oracle_living(const paths_oracle *oracle, uint32_t first, uint32_t count)
{
    uint32_t living = 0;
    for (uint32_t i = 0; i < count; i++)
        living += oracle->actors[first + i].lives;
    return living;
}
