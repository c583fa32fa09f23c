/* What the game needs from outside. All of it is passed in, so a test
 * can pass fakes. */
#ifndef TB_ARENA_SERVICES_H
#define TB_ARENA_SERVICES_H

#include "family.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Neither direction needs to have length 1. */
typedef struct tb_arena_controls {
    float move_x, move_y;
    float aim_x, aim_y; /* 0, 0 holds fire */
} tb_arena_controls;

typedef struct tb_arena_input {
    tb_arena_controls (*read)(void *context);
    void *context;
} tb_arena_input;

typedef enum tb_arena_sound {
    TB_SOUND_SHOT,
    TB_SOUND_SPAWN,
    TB_SOUND_EXPLOSION,
    TB_SOUND_DEATH,
    TB_SOUNDS
} tb_arena_sound;

typedef struct tb_arena_audio {
    void (*play)(void *context, tb_arena_sound sound);
    void *context;
} tb_arena_audio;

typedef struct tb_arena_scoring {
    void (*award)(void *context, uint32_t points);
    bool (*lose_life)(void *context); /* whether any are left */
    void *context;
} tb_arena_scoring;

typedef struct tb_arena_clock {
    double (*seconds)(void *context);
    void *context;
} tb_arena_clock;

typedef enum tb_arena_system {
    TB_ARENA_ENTITIES,
    TB_ARENA_BROADPHASE,
    TB_ARENA_PARTICLES,
    TB_ARENA_SPRINGS,
    TB_ARENA_POOL, /* the bullets */
    TB_ARENA_RULES /* all that is no family's; also their number */
} tb_arena_system;

/* Told which system has just had its turn. `lap` may be NULL. */
typedef struct tb_arena_profiler {
    void (*lap)(void *context, tb_arena_system system);
    void *context;
} tb_arena_profiler;

typedef struct tb_arena_services {
    tb_arena_input input;
    tb_arena_audio audio;
    tb_arena_scoring scoring;
    tb_arena_profiler profiler;
} tb_arena_services;

/* The real scoring. A kill scores its points times the multiplier,
 * then raises that, up to 20. It is 1 again 0.8 s after a kill. */
typedef struct tb_arena_score {
    tb_arena_clock clock;
    uint64_t points;
    double last_kill;
    uint32_t streak; /* the multiplier, unless it has run out */
    uint32_t lives;
} tb_arena_score;

tb_arena_score tb_arena_score_begin(tb_arena_clock clock);
uint32_t tb_arena_multiplier(const tb_arena_score *score);
tb_arena_scoring tb_arena_scoring_of(tb_arena_score *score);

#ifdef __cplusplus
}
#endif

#endif
