/* Writing, reading and pushing an array of masses. */
#include "springs_masses.h"

void tb_springs_write_masses(tb_springs *grid,
                             const tb_springs_point *points)
{
    const tb_springs_def *def = &grid->def;
    tb_springs_mass *mass = grid->points;
    grid->stray = 0;
    for (uint32_t row = 0; row < def->rows; row++)
        for (uint32_t column = 0; column < def->columns; column++) {
            tb_springs_point point =
                springs_written(grid, points, column, row);
            *mass++ = (tb_springs_mass){.position = point.position,
                                        .velocity = point.velocity,
                                        .retention = def->retention};
        }
}

void tb_springs_read_masses(const tb_springs *grid,
                            tb_springs_point *points)
{
    const tb_springs_mass *masses = grid->points;
    size_t count = (size_t)grid->def.columns * grid->def.rows;
    for (size_t i = 0; i < count; i++)
        points[i] =
            (tb_springs_point){masses[i].position, masses[i].velocity};
}

static inline void push_mass(tb_springs_mass *mass,
                             tb_springs_push push, float calming)
{
    tb_springs_vector away = springs_sub(mass->position, push.centre);
    float square = springs_square(away);
    if (square < push.radius * push.radius) {
        float by = push.strength / (push.softness + square);
        mass->force = springs_add(mass->force, springs_scale(away, by));
        mass->retention *= calming;
    }
}

void tb_springs_push_masses(tb_springs *grid,
                            const tb_springs_push *given)
{
    const tb_springs_def def = grid->def;
    const tb_springs_push push = *given;
    springs_span across =
        springs_reach(grid, push.centre.x, push.radius, def.columns);
    springs_span down =
        springs_reach(grid, push.centre.y, push.radius, def.rows);
    tb_springs_mass *masses = grid->points;
    for (size_t row = down.begin; row < down.end; row++)
        for (size_t i = across.begin; i < across.end; i++)
            push_mass(&masses[row * def.columns + i], push,
                      def.calming);
}
