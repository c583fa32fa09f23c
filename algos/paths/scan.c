/* The words and numbers of a path file, and where each one stands. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "path_source.h"

const char *tb_path_name(tb_path_op op)
{
    static const char *const names[] = {
        "goto",  "offset",   "pause", "seek", "speed", "sprite",
        "frame", "fireseek", "loop",  "next", "gosub", "return",
        "end",   "",         "alien", "path"};
    return names[op];
}

bool tb_path_refuse(tb_path_error *error, tb_path_token at,
                    const char *format, ...)
{
    error->line = at.line;
    error->column = at.column;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    return false;
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

bool tb_path_expected(tb_path_error *error, tb_path_token found,
                      const char *what)
{
    if (found.length == 0)
        return tb_path_refuse(error, found,
                              "expected %s, found nothing", what);
    char shown[33] = "";
    size_t length = found.length < 32 ? found.length : 32;
    while (length > 0 && length < found.length &&
           continues_character(found.text[length]))
        length--;
    for (size_t i = 0; i < length; i++) {
        shown[i] = found.text[i];
        if ((unsigned char)shown[i] < ' ')
            shown[i] = '?';
    }
    return tb_path_refuse(error, found, "expected %s, found '%s%s'",
                          what, shown,
                          length < found.length ? "..." : "");
}

/* The bytes of the blank at `at`, which may be a no-break space. */
static size_t blank(const char *at, const char *end)
{
    if (end - at >= 2 && memcmp(at, "\xc2\xa0", 2) == 0)
        return 2;
    return at < end && (*at == ' ' || *at == '\t' || *at == '\r');
}

static bool in_word(const char *at, const char *end)
{
    return at < end && !blank(at, end) && *at != ',' && *at != '#' &&
           *at != '\n';
}

void tb_path_skip(tb_path_scanner *scanner)
{
    tb_path_token *token = &scanner->token;
    const char *end = scanner->end;
    for (; token->length > 0; token->length--)
        token->column += !continues_character(*token->text++);
    for (; blank(token->text, end); token->column++)
        token->text += blank(token->text, end);
    while (in_word(token->text + token->length, end))
        token->length++;
    if (token->text < end && *token->text == ',')
        token->length = 1;
}

tb_path_scanner tb_path_scan(const char *text, size_t length,
                             tb_path_error *error)
{
    tb_path_scanner scanner = {{text, 0, 1, 1}, text + length, error};
    tb_path_skip(&scanner);
    return scanner;
}

bool tb_path_next_line(tb_path_scanner *scanner)
{
    tb_path_token *token = &scanner->token;
    size_t left = (size_t)(scanner->end - token->text);
    const char *newline = memchr(token->text, '\n', left);
    if (!newline)
        return false;
    *token = (tb_path_token){newline + 1, 0, token->line + 1, 1};
    tb_path_skip(scanner);
    return true;
}

static int lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool tb_path_same(tb_path_token a, tb_path_token b)
{
    bool same = a.length == b.length;
    for (size_t i = 0; same && i < a.length; i++)
        same = lower(a.text[i]) == lower(b.text[i]);
    return same;
}

bool tb_path_accept(tb_path_scanner *scanner, const char *word)
{
    tb_path_token wanted = {.text = word, .length = strlen(word)};
    if (!tb_path_same(scanner->token, wanted))
        return false;
    tb_path_skip(scanner);
    return true;
}

static bool is_whole(tb_path_token token, int32_t *value)
{
    bool minus = token.length > 0 && token.text[0] == '-';
    size_t sign = minus || (token.length > 0 && token.text[0] == '+');
    int32_t size = 0;
    for (size_t i = sign; i < token.length; i++) {
        if (token.text[i] < '0' || token.text[i] > '9' || size > 99999)
            return false;
        size = size * 10 + (token.text[i] - '0');
    }
    *value = minus ? -size : size;
    return token.length > sign;
}

bool tb_path_number(tb_path_scanner *scanner, const char *what,
                    int32_t least, int32_t most, int32_t *value)
{
    if (is_whole(scanner->token, value) && *value >= least &&
        *value <= most) {
        tb_path_skip(scanner);
        return true;
    }
    char wanted[96];
    snprintf(wanted, sizeof wanted, "%s, a whole number from %d to %d",
             what, (int)least, (int)most);
    return tb_path_expected(scanner->error, scanner->token, wanted);
}

bool tb_path_pair(tb_path_scanner *scanner, int32_t *x, int32_t *y)
{
    const int32_t least = -TB_PATH_REACH, most = TB_PATH_REACH - 1;
    if (!tb_path_number(scanner, "x", least, most, x))
        return false;
    if (!tb_path_accept(scanner, ","))
        return tb_path_expected(scanner->error, scanner->token,
                                "a comma between x and y");
    return tb_path_number(scanner, "y", least, most, y);
}
