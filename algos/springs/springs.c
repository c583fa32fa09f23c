/* Definitions, pushes and lifetime: the same for every variant. */
#include "springs.h"

tb_springs_def tb_springs_defaults(uint32_t columns, uint32_t rows)
{
    return (tb_springs_def){.columns = columns,
                            .rows = rows,
                            .spacing = 30,
                            .rest_length = 28.5f,
                            .link = {0.28f, 0.06f},
                            .border = {0.1f, 0.1f},
                            .inner = {0.002f, 0.02f},
                            .time_step = 1,
                            .least_speed = 0.001f,
                            .retention = 0.98f,
                            .calming = 0.6f};
}

static bool within(float value, float least, float most)
{
    return value >= least && value <= most;
}

/* The step diverges once stiffness * dt^2 + 2 * damping * dt passes 4.
 * The worst motion is a chessboard, in which each of a point's four
 * links counts twice, because its other end moves the opposite way. */
static bool is_stable(const tb_springs_def *def, tb_springs_law anchor)
{
    float stiffness = 8 * def->link.stiffness + anchor.stiffness;
    float damping = 8 * def->link.damping + anchor.damping;
    float step = def->time_step;
    return (stiffness * step + 2 * damping) * step <= 4;
}

static bool is_law(tb_springs_law law)
{
    return law.stiffness >= 0 && law.damping >= 0;
}

const char *tb_springs_fault(const tb_springs_def *def)
{
    if (def->columns > TB_SPRINGS_MOST_ACROSS ||
        def->rows > TB_SPRINGS_MOST_ACROSS)
        return "the grid is too large; use at most 32768 points a side";
    if (!within(def->spacing, 1e-3f, 1e6f) ||
        !within(def->rest_length, 1e-3f, 1e6f) ||
        !within(def->time_step, 1e-3f, 1e6f))
        return "spacing, rest_length and time_step must be from 0.001 "
               "to a million";
    if (!within(def->retention, 0, 1) || !within(def->calming, 0, 1) ||
        !within(def->least_speed, 0, 1))
        return "retention, calming and least_speed must be from 0 to 1";
    if (!is_law(def->link) || !is_law(def->border) ||
        !is_law(def->inner))
        return "every stiffness and damping must be 0 or more";
    if (!is_stable(def, def->border) || !is_stable(def, def->inner))
        return "the integrator would diverge; lower time_step, damping "
               "or stiffness";
    return NULL;
}

tb_springs_push tb_springs_explosion(tb_springs_vector centre,
                                     float force, float radius)
{
    return (tb_springs_push){centre, radius, 100 * force, 10000};
}

tb_springs_push tb_springs_implosion(tb_springs_vector centre,
                                     float force, float radius)
{
    return (tb_springs_push){centre, radius, -10 * force, 100};
}

tb_springs_push tb_springs_bullet(float x, float y)
{
    return tb_springs_explosion((tb_springs_vector){x, y, 0}, 8, 60);
}

tb_status tb_springs_create(tb_springs *grid, const tb_springs_def *def,
                            const tb_springs_variant *variant,
                            const tb_allocator *allocator)
{
    *grid = (tb_springs){.def = *def};
    if (tb_springs_fault(def))
        return TB_INVALID;
    if (!variant->build(grid, allocator)) {
        tb_springs_destroy(grid, allocator);
        return TB_NO_MEMORY;
    }
    variant->write(grid, NULL);
    return TB_OK;
}

void tb_springs_destroy(tb_springs *grid, const tb_allocator *allocator)
{
    tb_release(allocator, grid->points);
    tb_release(allocator, grid->links);
    tb_release(allocator, grid->anchors);
    *grid = (tb_springs){0};
}
