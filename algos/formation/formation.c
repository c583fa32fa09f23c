/* Definitions and saved states, which all variants share. */
#include "formation.h"

#include <math.h>

tb_formation_def tb_formation_defaults(uint32_t count, uint32_t columns,
                                       uint32_t rows)
{
    const float spacing = 40;
    float field = ((float)columns + 4) * spacing;
    return (tb_formation_def){
        .count = count,
        .columns = columns,
        .rows = rows,
        .guard = true,
        .spacing_x = spacing,
        .spacing_y = 32,
        .left = (field - ((float)columns - 1) * spacing) / 2,
        .top = 20,
        .left_wall = spacing / 2,
        .right_wall = field - spacing / 2,
        .drop = 16,
        .radius = 16,
        .full_speed = 26,
        .speed_gain = 150,
    };
}

bool tb_formation_def_is_valid(const tb_formation_def *def)
{
    const float numbers[] = {
        def->spacing_x,  def->spacing_y,  def->left, def->top,
        def->left_wall,  def->right_wall, def->drop, def->radius,
        def->full_speed, def->speed_gain};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (!isfinite(numbers[i]))
            return false;
    uint64_t slots = (uint64_t)def->columns * def->rows;
    return def->spacing_x > 0 && def->spacing_y > 0 &&
           def->radius >= 0 && slots <= TB_FORMATION_MOST_SLOTS;
}

bool tb_formation_state_is_valid(const tb_formation_def *def,
                                 const tb_formation_state *state)
{
    for (uint32_t i = 0; i < def->count; i++) {
        const tb_formation_motion *motion = &state->motions[i];
        if (!isfinite(motion->x) || !isfinite(motion->y) ||
            (motion->direction != 1 && motion->direction != -1))
            return false;
    }
    size_t slots = (size_t)def->count * tb_formation_slots(def);
    for (size_t i = 0; i < slots; i++)
        if (state->slots[i] > TB_FORMATION_AWAY)
            return false;
    return true;
}
