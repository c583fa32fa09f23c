/* Letters as small pictures, through FreeType. */
#ifndef TB_FONT_H
#define TB_FONT_H

#include "tickbench.h"

typedef struct tb_glyph {
    int left, top; /* from the pen, on the baseline */
    int columns, rows, advance;
    unsigned char *coverage;
} tb_glyph;

/* Printable ASCII; anything else is drawn as a question mark. */
typedef struct tb_font {
    tb_glyph glyphs[128];
} tb_font;

/* DejaVu Sans Mono, or the monospaced font that the system offers in its place. */
bool tb_font_open(tb_font *font, tb_error *error);
void tb_font_close(tb_font *font);

#endif
