/* From statements to words, in two passes: the first finds every
 * address, and the second writes. */
#include "path_source.h"

typedef struct encoder {
    tb_path_source *source;
    uint16_t *words; /* NULL in the first pass */
    uint32_t count, aliens;
    bool offsets;
} encoder;

static void emit(encoder *self, int32_t word)
{
    if (self->words)
        self->words[self->count] = (uint16_t)word;
    self->count++;
}

static void set_mode(encoder *self, bool offsets)
{
    if (self->offsets != offsets)
        emit(self, TB_PATH_CONTROL + TB_PATH_TOGGLE);
    self->offsets = offsets;
}

/* A loop is entered in the mode of its first move, so that a loop of
 * offsets toggles once and not in every pass. */
static bool starts_with_offset(const tb_path_statement *loop)
{
    for (int depth = 1; depth > 0;) {
        tb_path_op op = (++loop)->op;
        if (op <= TB_PATH_OFFSET || op == TB_PATH_GOSUB)
            return op == TB_PATH_OFFSET;
        depth += (op == TB_PATH_LOOP) - (op == TB_PATH_NEXT);
    }
    return false;
}

static void emit_header(encoder *self, const tb_path_statement *alien)
{
    const tb_path_header *header = &alien->header;
    if (self->words)
        self->words[self->aliens++] = (uint16_t)self->count;
    emit(self, TB_PATH_CONTROL + TB_PATH_ALIEN);
    emit(self, alien->a);
    emit(self, alien->b);
    emit(self, header->sprite | header->frames << 8);
    emit(self, header->speed | header->delay << 8);
    emit(self, header->hits | header->updown << 8);
    emit(self, header->kill_count);
    for (uint32_t i = 0; i < header->kill_count; i++)
        emit(self, self->source->kills[header->kills + i]);
}

static void emit_command(encoder *self, const tb_path_statement *line)
{
    const tb_path_statement *all = self->source->statements;
    tb_path_op op = line->op;
    if (op == TB_PATH_LOOP || op == TB_PATH_NEXT)
        set_mode(self, starts_with_offset(
                           op == TB_PATH_LOOP ? line : &all[line->a]));
    if (op <= TB_PATH_OFFSET || op == TB_PATH_GOSUB ||
        op == TB_PATH_RETURN)
        set_mode(self, op == TB_PATH_OFFSET);

    emit(self,
         op <= TB_PATH_OFFSET ? line->a : TB_PATH_CONTROL + (int)op);
    if (op <= TB_PATH_OFFSET)
        emit(self, line->b);
    else if (op == TB_PATH_NEXT || op == TB_PATH_GOSUB)
        emit(self, (int32_t)all[line->a].address);
    else if (op < TB_PATH_RETURN)
        emit(self, line->a | line->b << 8);
}

static bool encode(tb_path_source *source, tb_path_program *program)
{
    encoder self = {.source = source,
                    .words = program->words,
                    .count = source->alien_count};
    for (uint32_t i = 0; i < source->count; i++) {
        tb_path_statement *line = &source->statements[i];
        if (line->op == TB_PATH_ALIEN)
            emit_header(&self, line);
        if (line->op >= TB_PATH_ALIEN)
            self.offsets = false;
        else
            emit_command(&self, line);
        line->address = self.count; /* where its body starts */
        if (self.count > TB_PATH_MOST_WORDS)
            return tb_path_refuse(source->error, line->word,
                                  "expected at most %d words; split "
                                  "the wave, or share paths by gosub",
                                  TB_PATH_MOST_WORDS);
    }
    program->word_count = self.count;
    program->alien_count = source->alien_count;
    return true;
}

static tb_status translate(tb_path_source *source,
                           const tb_allocator *allocator,
                           tb_path_program *program)
{
    tb_status status = tb_path_verify(source, allocator, program);
    if (status != TB_OK)
        return status;
    if (!encode(source, program))
        return TB_INVALID;
    program->words = tb_allocate_array(allocator, program->word_count,
                                       sizeof(uint16_t));
    if (!program->words)
        return TB_NO_MEMORY;
    encode(source, program);
    return TB_OK;
}

tb_status tb_path_assemble(const char *text, size_t length,
                           const tb_allocator *allocator,
                           tb_path_program *program,
                           tb_path_error *error)
{
    *program = (tb_path_program){0};
    /* A statement or a kill takes two bytes of text at the least. */
    size_t most = length / 2 + 1;
    most = most < TB_PATH_MOST_WORDS ? most : TB_PATH_MOST_WORDS;
    tb_path_source source = {.capacity = (uint32_t)most,
                             .error = error};
    source.statements =
        tb_allocate_array(allocator, most, sizeof *source.statements);
    source.kills = tb_allocate_array(allocator, most, sizeof(uint16_t));
    tb_status status = TB_NO_MEMORY;
    if (source.statements && source.kills)
        status = tb_path_parse(&source, text, length)
                     ? translate(&source, allocator, program)
                     : TB_INVALID;
    tb_release(allocator, source.statements);
    tb_release(allocator, source.kills);
    return status;
}

void tb_path_release(tb_path_program *program,
                     const tb_allocator *allocator)
{
    tb_release(allocator, program->words);
    *program = (tb_path_program){0};
}
