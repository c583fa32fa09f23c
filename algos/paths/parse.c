/* From lines to statements, in balanced blocks, with names resolved. */
#include <stdio.h>

#include "path_source.h"

typedef struct parser {
    tb_path_scanner scanner;
    tb_path_source *source;
    uint32_t open[1 + TB_PATH_MOST_DEPTH]; /* a block and its loops */
    uint32_t depth;
    uint16_t paths[TB_PATH_MOST_PATHS];
} parser;

static const tb_path_statement *innermost(const parser *self)
{
    return &self->source->statements[self->open[self->depth - 1]];
}

static tb_path_op closer(const tb_path_statement *block)
{
    if (block->op == TB_PATH_LOOP)
        return TB_PATH_NEXT;
    return block->op == TB_PATH_ALIEN ? TB_PATH_END : TB_PATH_RETURN;
}

static bool refuse_unclosed(const parser *self, tb_path_token found)
{
    const tb_path_statement *block = innermost(self);
    char wanted[64];
    snprintf(wanted, sizeof wanted, "'%s' to close the %s of line %u",
             tb_path_name(closer(block)), tb_path_name(block->op),
             (unsigned)block->word.line);
    return tb_path_expected(self->source->error, found, wanted);
}

static bool read_op(parser *self, tb_path_statement *statement)
{
    int op = TB_PATH_GOTO;
    while (
        op <= TB_PATH_PATH &&
        !tb_path_accept(&self->scanner, tb_path_name((tb_path_op)op)))
        op++;
    statement->op = (tb_path_op)op;
    bool opens = op == TB_PATH_ALIEN || op == TB_PATH_PATH;
    if (self->depth == 0)
        return opens ||
               tb_path_expected(self->source->error, statement->word,
                                "'alien' or 'path'");
    if (op > TB_PATH_PATH)
        return tb_path_expected(
            self->source->error, statement->word,
            "goto, offset, pause, seek, speed, sprite, frame, "
            "fireseek, loop, next, gosub, return or end");
    return !opens || refuse_unclosed(self, statement->word);
}

static int32_t find_path(const parser *self, tb_path_token name)
{
    const tb_path_source *source = self->source;
    for (uint32_t i = 0; i < source->path_count; i++)
        if (tb_path_same(source->statements[self->paths[i]].operand,
                         name))
            return self->paths[i];
    return -1;
}

static bool add_path(parser *self, tb_path_token name)
{
    tb_path_source *source = self->source;
    if (find_path(self, name) >= 0)
        return tb_path_expected(source->error, name,
                                "a name that no other path has");
    if (source->path_count == TB_PATH_MOST_PATHS)
        return tb_path_refuse(source->error, name,
                              "expected at most %d paths",
                              TB_PATH_MOST_PATHS);
    self->paths[source->path_count++] = (uint16_t)source->count;
    return true;
}

static bool balance(parser *self, tb_path_statement *statement)
{
    tb_path_op op = statement->op;
    if (op == TB_PATH_NEXT || op == TB_PATH_RETURN ||
        op == TB_PATH_END) {
        if (op != closer(innermost(self)))
            return refuse_unclosed(self, statement->word);
        statement->a = (int32_t)self->open[--self->depth];
    } else if (op == TB_PATH_LOOP || self->depth == 0) {
        if (self->depth > TB_PATH_MOST_DEPTH)
            return tb_path_refuse(
                self->source->error, statement->word,
                "expected loops nested at most %d deep",
                TB_PATH_MOST_DEPTH);
        self->open[self->depth++] = self->source->count;
    }
    return op != TB_PATH_PATH || add_path(self, statement->operand);
}

static bool parse_line(parser *self)
{
    tb_path_source *source = self->source;
    tb_path_scanner *scanner = &self->scanner;
    if (source->count == source->capacity)
        return tb_path_refuse(source->error, scanner->token,
                              "expected at most %d words; split the "
                              "wave",
                              TB_PATH_MOST_WORDS);
    tb_path_statement *statement = &source->statements[source->count];
    *statement = (tb_path_statement){.word = scanner->token};
    if (!read_op(self, statement))
        return false;
    statement->operand = scanner->token;
    if (!tb_path_operands(scanner, source, statement) ||
        !balance(self, statement))
        return false;
    source->count++;
    return scanner->token.length == 0 ||
           tb_path_expected(source->error, scanner->token,
                            "the end of the line");
}

static bool resolve_gosubs(const parser *self)
{
    tb_path_source *source = self->source;
    for (uint32_t i = 0; i < source->count; i++) {
        tb_path_statement *gosub = &source->statements[i];
        if (gosub->op != TB_PATH_GOSUB)
            continue;
        gosub->a = find_path(self, gosub->operand);
        if (gosub->a < 0)
            return tb_path_expected(source->error, gosub->operand,
                                    "the name of a path in this file");
    }
    return true;
}

/* First, because `kills` may name an alien further down. */
static uint32_t count_aliens(tb_path_scanner scanner)
{
    uint32_t count = 0;
    do
        count += tb_path_accept(&scanner, "alien");
    while (count < TB_PATH_MOST_WORDS && tb_path_next_line(&scanner));
    return count;
}

bool tb_path_parse(tb_path_source *source, const char *text,
                   size_t length)
{
    parser self = {.scanner = tb_path_scan(text, length, source->error),
                   .source = source};
    source->alien_count = count_aliens(self.scanner);
    do {
        if (self.scanner.token.length > 0 && !parse_line(&self))
            return false;
    } while (tb_path_next_line(&self.scanner));
    if (self.depth > 0)
        return refuse_unclosed(&self, self.scanner.token);
    if (source->alien_count == 0)
        return tb_path_expected(source->error, self.scanner.token,
                                "at least one 'alien X,Y'");
    return resolve_gosubs(&self);
}
