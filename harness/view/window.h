/* All that the viewer needs of a window system.
 *
 * sdl/window.c provides it, as a module that is loaded only when a window is wanted. So the program
 * runs without SDL, and its workers do not pay for loading it. */
#ifndef TB_WINDOW_H
#define TB_WINDOW_H

#include <stdbool.h>
#include <stdint.h>

/* Other keys are their character, in lower case. */
enum {
    TB_KEY_ESCAPE = 27,
    TB_KEY_LEFT = 256,
    TB_KEY_RIGHT,
    TB_KEY_UP,
    TB_KEY_DOWN
};

typedef enum tb_event_kind {
    TB_EVENT_KEY_DOWN,
    TB_EVENT_KEY_UP,
    TB_EVENT_POINTER,
    TB_EVENT_BUTTON_DOWN,
    TB_EVENT_BUTTON_UP,
    TB_EVENT_RESIZE, /* x and y are the size; also sent when the window must be drawn again */
    TB_EVENT_QUIT
} tb_event_kind;

typedef struct tb_event {
    tb_event_kind kind;
    int key;
    int x, y;
} tb_event;

typedef struct tb_window_system {
    /* NULL on failure, with the reason in `why`. */
    void *(*open)(const char *title, int width, int height, const char **why);
    /* Waits up to that long for an event, and returns whether one came. */
    bool (*wait)(void *window, int milliseconds, tb_event *event);
    void (*show)(void *window, const uint8_t *rgb, int columns, int rows);
    void (*close)(void *window);
} tb_window_system;

#endif
