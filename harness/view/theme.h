/* The colour of each ink. Both themes are from Okabe and Ito's palette for colour-blind readers. */
#ifndef TB_THEME_H
#define TB_THEME_H

#include "tickbench.h"

typedef struct tb_theme {
    uint32_t paper, ink[TB_INK_COUNT]; /* 0xrrggbb */
} tb_theme;

static const tb_theme tb_theme_print = {
    0xffffff, {0x222222, 0xbbbbbb, 0x0072b2, 0x56b4e9, 0xe69f00, 0x009e73, 0xc1272d}};

static const tb_theme tb_theme_screen = {
    0x101418, {0xe8e8e8, 0x4c5560, 0x56b4e9, 0x3474a8, 0xf0b030, 0x20c090, 0xff5a50}};

#endif
