/* A wrong variant is `stencil`, working on a copy of the grid that `spoil` has altered. */
#ifndef TB_SPRINGS_WRONG_H
#define TB_SPRINGS_WRONG_H

#include "springs_masses.h"

static void spoil(tb_springs *grid);

static bool build(tb_springs *grid, const tb_allocator *allocator)
{
    return tb_springs_stencil.build(grid, allocator);
}

static void push(tb_springs *grid, const tb_springs_push *given)
{
    tb_springs altered = *grid;
    spoil(&altered);
    tb_springs_stencil.push(&altered, given);
}

static void step(tb_springs *grid)
{
    tb_springs altered = *grid;
    spoil(&altered);
    tb_springs_stencil.step(&altered);
    grid->stray = altered.stray;
}

#define SPRINGS_WRONG(called)                                                                      \
    {                                                                                              \
        .about = {.family = "springs", .name = (called), .summary = "for tests"}, .build = build,  \
        .write = tb_springs_write_masses, .read = tb_springs_read_masses, .push = push,            \
        .step = step                                                                               \
    }

#endif
