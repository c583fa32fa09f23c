#include "view/canvas.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

static void add(tb_canvas *canvas, tb_shape shape)
{
    if (canvas->count == canvas->capacity) {
        canvas->capacity = 2 * canvas->capacity + 256;
        tb_shape *shapes = tb_buffer(canvas->capacity, sizeof *shapes);
        if (canvas->count > 0)
            memcpy(shapes, canvas->shapes, canvas->count * sizeof *shapes);
        tb_buffer_free(canvas->shapes);
        canvas->shapes = shapes;
    }
    canvas->shapes[canvas->count++] = shape;
}

/* Adds a shape at a place in the world, unless it cannot be seen. `dx` and `dy` are in pixels. */
static bool place(tb_canvas *canvas, tb_shape shape, double x, double y, double dx, double dy)
{
    x = canvas->origin_x + canvas->scale * x;
    y = canvas->origin_y + canvas->scale * y;
    const tb_rectangle *panel = &canvas->panel;
    bool seen = x + fabs(dx) >= panel->left && x - fabs(dx) <= panel->left + panel->width &&
                y + fabs(dy) >= panel->top && y - fabs(dy) <= panel->top + panel->height;
    if (!seen || !isfinite((float)dx) || !isfinite((float)dy))
        return false;
    shape.x = (float)x;
    shape.y = (float)y;
    shape.dx = (float)dx;
    shape.dy = (float)dy;
    add(canvas, shape);
    return true;
}

void tb_canvas_panel(tb_canvas *canvas, tb_rectangle panel)
{
    canvas->panel = panel;
    canvas->scale = 1;
    canvas->origin_x = panel.left;
    canvas->origin_y = panel.top;
    place(canvas, (tb_shape){.kind = TB_SHAPE_CLIP}, 0, 0, panel.width, panel.height);
}

void tb_canvas_free(tb_canvas *canvas)
{
    for (size_t i = 0; i < canvas->count; i++)
        tb_buffer_free(canvas->shapes[i].data);
    tb_buffer_free(canvas->shapes);
    *canvas = (tb_canvas){0};
}

void tb_draw_window(tb_canvas *canvas, double left, double top, double width, double height)
{
    const tb_rectangle *panel = &canvas->panel;
    double scale = fmin(panel->width / width, panel->height / height);
    canvas->scale = isfinite(scale) && scale > 0 ? scale : 1;
    canvas->origin_x = panel->left + panel->width / 2 - canvas->scale * (left + width / 2);
    canvas->origin_y = panel->top + panel->height / 2 - canvas->scale * (top + height / 2);
}

void tb_draw_line(tb_canvas *canvas, tb_ink ink, double x0, double y0, double x1, double y1)
{
    place(canvas, (tb_shape){.kind = TB_SHAPE_LINE, .ink = ink}, x0, y0, canvas->scale * (x1 - x0),
          canvas->scale * (y1 - y0));
}

void tb_draw_box(tb_canvas *canvas, tb_ink ink, double left, double top, double width,
                 double height, bool filled)
{
    place(canvas, (tb_shape){.kind = TB_SHAPE_BOX, .ink = ink, .filled = filled},
          fmin(left, left + width), fmin(top, top + height), canvas->scale * fabs(width),
          canvas->scale * fabs(height));
}

void tb_draw_circle(tb_canvas *canvas, tb_ink ink, double x, double y, double radius, bool filled)
{
    double pixels = canvas->scale * fabs(radius);
    place(canvas, (tb_shape){.kind = TB_SHAPE_CIRCLE, .ink = ink, .filled = filled}, x, y, pixels,
          pixels);
}

void tb_draw_dot(tb_canvas *canvas, tb_ink ink, double x, double y, double pixels)
{
    tb_draw_circle(canvas, ink, x, y, pixels / canvas->scale, true);
}

void tb_draw_text(tb_canvas *canvas, tb_ink ink, double x, double y, const char *format, ...)
{
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    size_t length = strlen(line);
    char *text = memcpy(tb_buffer(length + 1, 1), line, length + 1);
    tb_shape shape = {.kind = TB_SHAPE_TEXT, .ink = ink, .data = text};
    if (!place(canvas, shape, x, y, (double)length * TB_LETTER_PIXELS, TB_TEXT_PIXELS))
        tb_buffer_free(text);
}

void tb_draw_image(tb_canvas *canvas, double left, double top, double width, double height,
                   const uint8_t *rgb, size_t columns, size_t rows)
{
    if (columns == 0 || rows == 0)
        return;
    void *pixels = memcpy(tb_buffer(columns * rows, 3), rgb, 3 * columns * rows);
    tb_shape shape = {TB_SHAPE_IMAGE, .columns = (uint32_t)columns, .rows = (uint32_t)rows,
                      .data = pixels};
    if (!place(canvas, shape, left, top, canvas->scale * width, canvas->scale * height))
        tb_buffer_free(pixels);
}

void tb_draw_key(tb_canvas *canvas, tb_ink ink, const char *label)
{
    canvas->keys[ink] = label;
}
