/* The oracle's own reading of a path file. The text is known to be valid. */
#include <stdlib.h>
#include <string.h>

#include "bench.h"

static bool is_word(char c)
{
    return (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || c == '-' ||
           c == '+';
}

/* The first word from here on in this line, or NULL. */
static const char *first_word(const char *text)
{
    for (; *text && *text != '\n' && *text != '#'; text++)
        if (is_word(*text))
            return text;
    return NULL;
}

static const char *word_after(const char *word)
{
    if (!word)
        return NULL;
    while (is_word(*word))
        word++;
    return first_word(word);
}

static bool same_word(const char *a, const char *b)
{
    if (!a || !b)
        return false;
    for (; is_word(*a) && is_word(*b); a++, b++)
        if ((*a | 32) != (*b | 32))
            return false;
    return !is_word(*a) && !is_word(*b);
}

static int number(const char *word)
{
    return word ? (int)strtol(word, NULL, 10) : 0;
}

static const char *find_word(const char *word, const char *wanted)
{
    while (word && !same_word(word, wanted))
        word = word_after(word);
    return word;
}

static int attribute(const paths_line *line, const char *name)
{
    const char *word = find_word(line->text, name);
    return word ? number(word_after(word)) : 1;
}

static paths_line read_line(const char *word)
{
    static const char *const verbs[] = {"goto",   "offset", "pause",    "seek",  "speed",
                                        "sprite", "frame",  "fireseek", "loop",  "next",
                                        "gosub",  "return", "end",      "alien", "path"};
    paths_line line = {.text = word, .a = number(word_after(word))};
    while (line.verb < PATHS_PATH && !same_word(word, verbs[line.verb]))
        line.verb++;
    line.b = line.verb == PATHS_SPRITE ? attribute(&line, "frames")
                                       : number(word_after(word_after(word)));
    return line;
}

static void add_alien(paths_script *script, int at)
{
    const paths_line *line = &script->lines[at];
    script->cast[script->alien_count] = (paths_actor){
        .lives = true,
        .updown = find_word(line->text, "updown") != NULL,
        .x = line->a,
        .y = line->b,
        .sprite = attribute(line, "sprite"),
        .speed = attribute(line, "speed"),
        .frames = attribute(line, "frames"),
        .delay = attribute(line, "delay"),
        .counter = attribute(line, "delay"),
        .hits = attribute(line, "hits"),
        .alien = script->alien_count,
        .line = at,
    };
    script->alien_count++;
}

static void find_paths(paths_script *script)
{
    paths_line *lines = script->lines;
    int paths[TB_PATH_MOST_PATHS], count = 0;
    for (int at = 0; at < script->line_count; at++)
        if (lines[at].verb == PATHS_PATH)
            paths[count++] = at;
    for (int at = 0; at < script->line_count; at++)
        for (int i = 0; lines[at].verb == PATHS_GOSUB && i < count; i++)
            if (same_word(word_after(lines[at].text), word_after(lines[paths[i]].text)))
                lines[at].a = paths[i];
}

static const char *line_after(const char *text)
{
    const char *newline = strchr(text, '\n');
    return newline ? newline + 1 : NULL;
}

paths_script tb_paths_script_read(const char *text)
{
    size_t lines = 0, aliens = 0;
    for (const char *line = text; line; line = line_after(line)) {
        lines += first_word(line) != NULL;
        aliens += same_word(first_word(line), "alien");
    }
    paths_script script = {.lines = tb_buffer(lines, sizeof(paths_line)),
                           .cast = tb_buffer(aliens, sizeof(paths_actor))};
    for (const char *line = text; line; line = line_after(line)) {
        const char *word = first_word(line);
        if (!word)
            continue;
        script.lines[script.line_count] = read_line(word);
        if (script.lines[script.line_count].verb == PATHS_ALIEN)
            add_alien(&script, script.line_count);
        script.line_count++;
    }
    find_paths(&script);
    return script;
}

void tb_paths_script_free(paths_script *script)
{
    tb_buffer_free(script->lines);
    tb_buffer_free(script->cast);
}

bool tb_paths_script_kills(const paths_script *script, int killer, int victim)
{
    const char *word = find_word(script->lines[script->cast[killer].line].text, "kills");
    for (word = word_after(word); word && *word <= '9'; word = word_after(word))
        if (number(word) == victim)
            return true;
    return false;
}
