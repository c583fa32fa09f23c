#include "view/scene.h"

#include <math.h>
#include <string.h>

#include "core/units.h"

enum {
    PANEL_WIDTH = 560,
    PANEL_HEIGHT = 420,
    MARGIN = 12,
    LINE = 17,
    CAPTION_LINES = 3
};

/* Writes from line `first` on, breaking at spaces, for as many lines as the caption has. */
static void draw_wrapped(tb_canvas *canvas, tb_ink ink, int first, const char *text)
{
    size_t room = (size_t)(canvas->panel.width / TB_LETTER_PIXELS);
    for (int line = first; line <= CAPTION_LINES && *text; line++) {
        size_t length = strnlen(text, room);
        for (size_t cut = length; text[length] && cut > 0; cut--) {
            if (text[cut] == ' ' && text[cut - 1] == ',') {
                length = cut;
                break;
            }
        }
        tb_draw_text(canvas, ink, 0, line * LINE - 4, "%.*s", (int)length, text);
        text += length + (text[length] == ' ');
    }
}

static void draw_caption(tb_canvas *canvas, const tb_replay *replay)
{
    const tb_findings *findings = &replay->findings;
    tb_draw_text(canvas, TB_INK_PLAIN, 0, LINE - 4, "%s, tick %zu", replay->variant->name,
                 findings->tick);
    char errors[TB_NOTE_BYTES] = "";
    tb_append_errors(errors, sizeof errors, replay->experiment->metrics, findings->metrics,
                     replay->variant->kind);
    if (findings->wrong)
        draw_wrapped(canvas, TB_INK_ERROR, 2, findings->first_difference);
    else
        draw_wrapped(canvas, TB_INK_PLAIN, 2, *errors ? errors : replay->variant->summary);
}

static void draw_panel(tb_canvas *canvas, const tb_replay *replay, tb_rectangle cell)
{
    const double caption = CAPTION_LINES * LINE;
    tb_canvas_panel(canvas, cell);
    draw_caption(canvas, replay);
    tb_draw_box(canvas, TB_INK_FAINT, 0.5, caption + 0.5, cell.width - 1, cell.height - caption - 1,
                false);
    tb_canvas_panel(canvas, (tb_rectangle){cell.left + 1, cell.top + caption + 1, cell.width - 2,
                                           cell.height - caption - 2});
    replay->experiment->draw(replay->player, replay->referee, canvas);
}

/* Returns the height that it took. */
static double draw_keys(tb_canvas *canvas, double top)
{
    tb_canvas_panel(canvas,
                    (tb_rectangle){MARGIN, top, canvas->width - 2 * MARGIN, TB_INK_COUNT * LINE});
    double x = 0, y = LINE - 4;
    for (tb_ink ink = 0; ink < TB_INK_COUNT; ink++) {
        if (!canvas->keys[ink])
            continue;
        double width = LINE + TB_LETTER_PIXELS * (double)strlen(canvas->keys[ink]);
        if (x > 0 && x + width > canvas->panel.width) {
            x = 0;
            y += LINE;
        }
        tb_draw_box(canvas, ink, x, y - 10, 11, 11, true);
        tb_draw_text(canvas, TB_INK_PLAIN, x + LINE, y, "%s", canvas->keys[ink]);
        x += width + MARGIN;
    }
    return y + MARGIN;
}

void tb_scene_draw(tb_canvas *canvas, const char *title, const tb_replay *replays, size_t count)
{
    size_t columns = (size_t)ceil(sqrt((double)count));
    const double across = PANEL_WIDTH + MARGIN, down = CAPTION_LINES * LINE + PANEL_HEIGHT + MARGIN;
    canvas->width = MARGIN + (double)columns * across;
    tb_canvas_panel(canvas, (tb_rectangle){MARGIN, MARGIN, canvas->width - MARGIN, LINE});
    tb_draw_text(canvas, TB_INK_PLAIN, 0, LINE - 4, "%s", title);

    double bottom = 0;
    for (size_t i = 0; i < count; i++) {
        size_t row = i / columns;
        tb_rectangle cell = {MARGIN + (double)(i % columns) * across,
                             2 * MARGIN + LINE + (double)row * down, PANEL_WIDTH, down - MARGIN};
        draw_panel(canvas, &replays[i], cell);
        bottom = cell.top + down;
    }
    canvas->height = bottom + draw_keys(canvas, bottom);
}
