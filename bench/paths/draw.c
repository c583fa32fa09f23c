/* The screen: each alien with its trail and its frame, and the command that the first living one
 * of each squad is working on. */
#include <string.h>

#include "bench.h"

enum {
    MARGIN = 16,
    RADIUS = 5
};

static void draw_trail(tb_canvas *canvas, const struct paths_trail *trail)
{
    const tb_path_point *points = trail->points;
    for (int i = 1, from = 0; i < trail->count; i++) {
        /* A straight run is one line, which keeps the figure small. */
        bool straight = i + 1 < trail->count &&
                        points[i + 1].x - points[i].x == points[i].x - points[i - 1].x &&
                        points[i + 1].y - points[i].y == points[i].y - points[i - 1].y;
        if (straight)
            continue;
        tb_draw_line(canvas, TB_INK_GUIDE, points[from].x, points[from].y, points[i].x,
                     points[i].y);
        from = i;
    }
}

static void draw_alien(tb_canvas *canvas, const paths_actor *actor, tb_path_pose pose)
{
    bool right = actor->lives && actor->x == pose.x && actor->y == pose.y &&
                 actor->sprite == pose.sprite && actor->frame == pose.frame;
    tb_ink ink = !right ? TB_INK_ERROR : actor->hits == 0 ? TB_INK_PLAIN : TB_INK_MAIN;
    tb_draw_circle(canvas, ink, pose.x, pose.y, RADIUS, false);
    if (right)
        tb_draw_circle(canvas, ink, pose.x, pose.y, RADIUS * (pose.frame + 1.0) / actor->frames,
                       true);
}

static void draw_command(tb_canvas *canvas, const paths_oracle *oracle, const paths_actor *actor)
{
    const char *text = oracle->script->lines[actor->line].text;
    size_t length = strcspn(text, "#\n");
    tb_draw_text(canvas, TB_INK_PLAIN, actor->x - RADIUS, actor->y - RADIUS - 3, "%.*s",
                 length < 24 ? (int)length : 24, text);
}

void tb_paths_draw(const void *opaque, const void *watching, tb_canvas *canvas)
{
    const tb_paths *world = &((const paths_player *)opaque)->world;
    const paths_referee *referee = watching;
    const paths_oracle *oracle = &referee->oracle;
    tb_draw_window(canvas, -MARGIN, -MARGIN, PATHS_WIDTH + 2 * MARGIN, PATHS_HEIGHT + 2 * MARGIN);
    tb_draw_box(canvas, TB_INK_FAINT, 0, 0, PATHS_WIDTH, PATHS_HEIGHT, false);

    uint32_t trailed = oracle->slots < PATHS_TRAILED ? oracle->slots : PATHS_TRAILED;
    for (uint32_t slot = 0; slot < trailed; slot++)
        if (oracle->actors[slot].lives)
            draw_trail(canvas, &referee->trails[slot]);
    tb_path_pose pose;
    for (uint32_t slot = 0; slot < oracle->slots; slot++)
        if (tb_paths_read(world, slot, &pose))
            draw_alien(canvas, &oracle->actors[slot], pose);
    for (uint32_t i = 0; i < world->missile_count; i++)
        tb_draw_dot(canvas, TB_INK_ACCENT, world->missiles[i].x, world->missiles[i].y, 2.5);
    tb_draw_box(canvas, TB_INK_SPECIAL, referee->ship.x - 8, referee->ship.y - 3, 16, 6, true);
    for (uint32_t slot = 0; slot < trailed; slot++) {
        uint32_t ahead = slot % PATHS_SQUAD;
        if (oracle->actors[slot].lives && tb_paths_oracle_living(oracle, slot - ahead, ahead) == 0)
            draw_command(canvas, oracle, &oracle->actors[slot]);
    }

    tb_draw_key(canvas, TB_INK_MAIN, "alien, filled by its frame");
    tb_draw_key(canvas, TB_INK_PLAIN, "indestructible");
    tb_draw_key(canvas, TB_INK_GUIDE, "trail");
    tb_draw_key(canvas, TB_INK_ACCENT, "missile");
    tb_draw_key(canvas, TB_INK_SPECIAL, "ship");
    tb_draw_key(canvas, TB_INK_ERROR, "wrong");
}
