/* Where an alien can be hurt, in Aviator (Geoff Crammond, 1984). */
#ifndef TB_AVIATOR_H
#define TB_AVIATOR_H

#include <stdint.h>

/* Coordinates are 16 bits, and wrap. */
typedef struct tb_aviator_box {
    uint16_t corner[3], size[3];
} tb_aviator_box;

/* Stage 0 is fully fed or flying, 3 the smallest, and 4 dormant. Each
 * meal doubles an alien, and its weak spot with it. */
static inline tb_aviator_box
tb_aviator_weak_spot(const uint16_t alien[3], unsigned stage)
{
    unsigned shift = stage < 3 ? stage : 3;
    unsigned offset = 1280 + (64u >> shift);
    uint16_t width = (uint16_t)(160 >> shift);
    tb_aviator_box spot = {{(uint16_t)(alien[0] + offset), alien[1],
                            (uint16_t)(alien[2] + offset)},
                           {width, (uint16_t)(125 >> shift), width}};
    return spot;
}

#endif
