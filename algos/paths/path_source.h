/* What the stages of the assembler share: scan.c finds the words,
 * parse.c makes statements, verify.c follows every route through them
 * and assemble.c encodes them. A stage returns false at its first
 * fault, which it leaves in `error`. */
#ifndef TB_PATH_SOURCE_H
#define TB_PATH_SOURCE_H

#include "path_program.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A word or a comma. It is empty at the end of a line. */
typedef struct tb_path_token {
    const char *text;
    size_t length;
    uint32_t line, column;
} tb_path_token;

typedef struct tb_path_scanner {
    tb_path_token token; /* the next one */
    const char *end;
    tb_path_error *error;
} tb_path_scanner;

typedef struct tb_path_statement {
    tb_path_op op;
    tb_path_token word, operand;
    /* The operands. For gosub, `a` is its path's statement; for next,
     * its loop's. */
    int32_t a, b;
    tb_path_header header; /* of an alien; `kills` indexes ours */
    uint32_t address;      /* once encoded */
} tb_path_statement;

typedef struct tb_path_source {
    tb_path_statement *statements;
    uint16_t *kills;
    uint32_t capacity; /* of each of those */
    uint32_t count, kill_count, alien_count, path_count;
    tb_path_error *error;
} tb_path_source;

/* The word for an op; "" for TOGGLE. */
const char *tb_path_name(tb_path_op op);

bool tb_path_refuse(tb_path_error *error, tb_path_token at,
                    const char *format, ...);
/* Refuses with "expected WHAT, found TOKEN". */
bool tb_path_expected(tb_path_error *error, tb_path_token found,
                      const char *what);

tb_path_scanner tb_path_scan(const char *text, size_t length,
                             tb_path_error *error);
void tb_path_skip(tb_path_scanner *scanner);
/* From the end of a line; false at the end of the text. */
bool tb_path_next_line(tb_path_scanner *scanner);
/* Words are the same in either letter case. */
bool tb_path_same(tb_path_token a, tb_path_token b);
/* Skips the next token if it is this word. */
bool tb_path_accept(tb_path_scanner *scanner, const char *word);
bool tb_path_number(tb_path_scanner *scanner, const char *what,
                    int32_t least, int32_t most, int32_t *value);
bool tb_path_pair(tb_path_scanner *scanner, int32_t *x, int32_t *y);

/* Reads what follows the statement's first word. */
bool tb_path_operands(tb_path_scanner *scanner, tb_path_source *source,
                      tb_path_statement *statement);
bool tb_path_parse(tb_path_source *source, const char *text,
                   size_t length);

/* Fills in the facts about `program` that are not its words. */
tb_status tb_path_verify(const tb_path_source *source,
                         const tb_allocator *allocator,
                         tb_path_program *program);

#ifdef __cplusplus
}
#endif

#endif
