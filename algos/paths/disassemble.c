/* From words back to text. Names are not stored, so a path is named
 * after its address. */
#include <stdarg.h>
#include <stdio.h>

#include "path_source.h"

typedef struct listing {
    const tb_path_program *program;
    char *text;
    size_t capacity, length;
    uint32_t aliens;
    int depth;
    bool offsets;
} listing;

static void put(listing *self, const char *format, ...)
{
    bool fits = self->length < self->capacity;
    va_list arguments;
    va_start(arguments, format);
    self->length += (size_t)vsnprintf(
        fits ? self->text + self->length : NULL,
        fits ? self->capacity - self->length : 0, format, arguments);
    va_end(arguments);
}

static void put_alien(listing *self)
{
    tb_path_header it =
        tb_path_header_of(self->program, self->aliens++);
    put(self, "alien %d,%d sprite %d speed %d frames %d delay %d %s",
        it.x, it.y, it.sprite, it.speed, it.frames, it.delay,
        it.updown ? "updown" : "wrap");
    if (it.hits == TB_PATH_INFINITE)
        put(self, " hits infinite");
    else
        put(self, " hits %d", it.hits);
    for (int i = 0; i < it.kill_count; i++)
        put(self, i == 0 ? " kills %d" : ",%d",
            self->program->words[it.kills + i]);
    put(self, "\n");
}

static void put_command(listing *self, tb_path_op op,
                        const uint16_t *word)
{
    self->depth -= op == TB_PATH_NEXT || op >= TB_PATH_RETURN;
    put(self, "%*s%s", 2 * self->depth, "", tb_path_name(op));
    self->depth += op == TB_PATH_LOOP;
    if (op <= TB_PATH_OFFSET)
        put(self, " %d,%d", (int16_t)word[0], (int16_t)word[1]);
    else if (op == TB_PATH_SPRITE)
        put(self, " %d frames %d", word[1] & 255, word[1] >> 8);
    else if (op == TB_PATH_GOSUB)
        put(self, " at_%d", word[1]);
    else if (op < TB_PATH_NEXT)
        put(self, " %d", word[1]);
    put(self, "\n");
}

size_t tb_path_disassemble(const tb_path_program *program, char *text,
                           size_t capacity)
{
    listing self = {
        .program = program, .text = text, .capacity = capacity};
    for (uint32_t at = program->alien_count; at < program->word_count;
         at += tb_path_length(&program->words[at])) {
        if (self.depth == 0)
            self.offsets = false;
        tb_path_op op = tb_path_op_of(program->words[at], self.offsets);
        if (self.depth == 0) {
            if (op == TB_PATH_ALIEN)
                put_alien(&self);
            else
                put(&self, "path at_%u\n", (unsigned)at);
            self.depth = 1;
        }
        if (op == TB_PATH_TOGGLE)
            self.offsets = !self.offsets;
        else if (op != TB_PATH_ALIEN)
            put_command(&self, op, &program->words[at]);
    }
    return self.length;
}
