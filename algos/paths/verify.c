/* Checks every route through a program without running it, which
 * nested loops could make take for ever. Each stretch of commands is
 * summed up as an *effect*; effects join and repeat by arithmetic, and
 * a path's is worked out once. */
#include "path_source.h"

typedef const tb_path_statement *place;

typedef struct effect {
    double bytes, commands; /* unrolled */
    double lead, trail;     /* instant commands at each end */
    bool timed, seeks;
    uint32_t depth;
    place first_move, last_move; /* goto or offset; NULL if none */
    place top_frame; /* the highest `frame` before any `sprite` */
    int32_t frames;  /* of the last `sprite`; 0 if none */
} effect;

typedef struct memo {
    bool entered, known;
    effect whole;
} memo;

typedef struct verifier {
    const tb_path_source *source;
    memo *paths; /* by statement */
} verifier;

static double toggle_bytes(place from, place to)
{
    return from && to && from->op != to->op ? 2 : 0;
}

static bool check_run(const verifier *self, double instants, place at)
{
    return instants <= TB_PATH_MOST_INSTANTS ||
           tb_path_refuse(self->source->error, at->word,
                          "expected a goto, offset, pause or seek: "
                          "over %d commands would run in one tick",
                          TB_PATH_MOST_INSTANTS);
}

static bool join_frames(const verifier *self, effect *a, effect b)
{
    place top = b.top_frame;
    if (top && a->frames > 0 && top->a >= a->frames)
        return tb_path_refuse(self->source->error, top->operand,
                              "expected a frame from 0 to %d, which "
                              "its sprite has here, found '%d'",
                              (int)a->frames - 1, (int)top->a);
    if (top && a->frames == 0 &&
        (!a->top_frame || top->a > a->top_frame->a))
        a->top_frame = top;
    a->frames = b.frames > 0 ? b.frames : a->frames;
    return true;
}

/* Makes `a` the effect of a, then b. */
static bool join(const verifier *self, effect *a, effect b, place at)
{
    double run = a->trail + b.lead;
    a->lead = a->timed ? a->lead : run;
    a->trail = b.timed ? b.trail : run;
    a->timed |= b.timed;
    a->seeks |= b.seeks;
    a->depth = a->depth > b.depth ? a->depth : b.depth;
    a->commands += b.commands;
    a->bytes += b.bytes + toggle_bytes(a->last_move, b.first_move);
    a->first_move = a->first_move ? a->first_move : b.first_move;
    a->last_move = b.last_move ? b.last_move : a->last_move;
    return check_run(self, run, at) && join_frames(self, a, b);
}

static bool repeat(const verifier *self, effect *body, place loop)
{
    /* Every pass after the first starts as the second does. */
    effect twice = *body;
    if (loop->a > 1 && !join(self, &twice, *body, loop))
        return false;
    double passes = loop->a;
    double toggle = toggle_bytes(body->last_move, body->first_move);
    body->bytes = passes * (body->bytes + toggle) - toggle;
    body->commands *= passes;
    if (!body->timed)
        body->lead = body->trail = passes * body->lead;
    return check_run(self, body->lead, loop);
}

static effect effect_of(place command)
{
    tb_path_op op = command->op;
    effect one = {.commands = 1, .timed = op <= TB_PATH_SEEK};
    one.lead = one.trail = !one.timed;
    one.bytes = op < TB_PATH_LOOP ? 4 : op == TB_PATH_END ? 2 : 0;
    one.seeks = op == TB_PATH_SEEK || op == TB_PATH_FIRESEEK;
    if (op <= TB_PATH_OFFSET)
        one.first_move = one.last_move = command;
    if (op == TB_PATH_FRAME)
        one.top_frame = command;
    if (op == TB_PATH_SPRITE)
        one.frames = command->b;
    return one;
}

static bool walk(const verifier *self, place *at, uint32_t depth,
                 effect *sum);

static bool call(const verifier *self, place path, place from,
                 uint32_t depth, effect *whole)
{
    memo *entry = &self->paths[path - self->source->statements];
    if (entry->entered && !entry->known)
        return tb_path_expected(self->source->error, from->operand,
                                "a path that is not already running "
                                "(there is no recursion; use a loop)");
    entry->entered = true;
    if (!entry->known && !walk(self, &path, depth, &entry->whole))
        return false;
    entry->known = true;
    *whole = entry->whole;
    return true;
}

static bool check_depth(const verifier *self, uint32_t depth, place at)
{
    return depth <= TB_PATH_MOST_DEPTH ||
           tb_path_refuse(self->source->error, at->word,
                          "expected loops and gosubs nested at most "
                          "%d deep",
                          TB_PATH_MOST_DEPTH);
}

/* What the loop or gosub at `*at` leads to. */
static bool descend(const verifier *self, place *at, uint32_t depth,
                    effect *inner)
{
    place from = *at;
    if (!check_depth(self, depth + 1, from))
        return false;
    bool ok = from->op == TB_PATH_LOOP
                  ? walk(self, at, depth + 1, inner) &&
                        repeat(self, inner, from)
                  : call(self, &self->source->statements[from->a], from,
                         depth + 1, inner);
    return ok && check_depth(self, depth + ++inner->depth, from);
}

/* Joins to `sum` the block that opens at `*at`, and leaves `*at` where
 * it closes. */
static bool walk(const verifier *self, place *at, uint32_t depth,
                 effect *sum)
{
    for (;;) {
        place command = ++*at;
        tb_path_op op = command->op;
        if (!join(self, sum, effect_of(command), command))
            return false;
        if (op == TB_PATH_NEXT || op >= TB_PATH_RETURN)
            return true;
        effect inner = {0};
        if ((op == TB_PATH_LOOP || op == TB_PATH_GOSUB) &&
            !(descend(self, at, depth, &inner) &&
              join(self, sum, inner, command)))
            return false;
    }
}

static bool verify_block(const verifier *self, place at,
                         tb_path_program *program)
{
    static const tb_path_statement start = {.op = TB_PATH_GOTO};
    effect sum = {.last_move = &start, .frames = at->header.frames};
    if (at->op == TB_PATH_PATH)
        return call(self, at, at, 0, &sum);
    sum.bytes = 2 * (1 + TB_PATH_HEADER_WORDS + at->header.kill_count);
    if (!walk(self, &at, 0, &sum))
        return false;
    program->unrolled_bytes += sum.bytes;
    program->commands_run += sum.commands;
    program->seeks |= sum.seeks;
    return true;
}

tb_status tb_path_verify(const tb_path_source *source,
                         const tb_allocator *allocator,
                         tb_path_program *program)
{
    verifier self = {source, tb_allocate_array(allocator, source->count,
                                               sizeof(memo))};
    if (!self.paths)
        return TB_NO_MEMORY;
    for (uint32_t i = 0; i < source->count; i++)
        self.paths[i] = (memo){0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < source->count; i++)
        if (source->statements[i].op >= TB_PATH_ALIEN)
            ok = verify_block(&self, &source->statements[i], program);
    tb_release(allocator, self.paths);
    return ok ? TB_OK : TB_INVALID;
}
