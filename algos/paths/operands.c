/* What follows the first word of each kind of line. */
#include "path_source.h"

static bool read_byte(tb_path_scanner *scanner, const char *what,
                      int32_t least, int32_t most, uint8_t *byte)
{
    int32_t value;
    if (!tb_path_number(scanner, what, least, most, &value))
        return false;
    *byte = (uint8_t)value;
    return true;
}

static bool read_kills(tb_path_scanner *scanner, tb_path_source *source,
                       tb_path_header *header)
{
    int32_t last = (int32_t)source->alien_count - 1, alien;
    do {
        if (header->kill_count == TB_PATH_MOST_KILLS ||
            source->kill_count == source->capacity)
            return tb_path_refuse(
                scanner->error, scanner->token,
                "expected at most %d kills an alien, and %d in all",
                TB_PATH_MOST_KILLS, TB_PATH_MOST_WORDS);
        if (!tb_path_number(scanner, "an alien of this file", 0, last,
                            &alien))
            return false;
        source->kills[source->kill_count++] = (uint16_t)alien;
        header->kill_count++;
    } while (tb_path_accept(scanner, ","));
    return true;
}

enum {
    SPRITE,
    SPEED,
    FRAMES,
    DELAY,
    HITS,
    KILLS,
    WRAP,
    UPDOWN,
    ATTRIBUTES
};

static bool read_value(tb_path_scanner *scanner, tb_path_source *source,
                       int attribute, tb_path_header *header)
{
    switch (attribute) {
    case SPRITE:
        return read_byte(scanner, "a sprite", 0, 255, &header->sprite);
    case SPEED:
        return read_byte(scanner, "a speed", 1, 255, &header->speed);
    case FRAMES:
        return read_byte(scanner, "frames", 1, 255, &header->frames);
    case DELAY:
        return read_byte(scanner, "a delay", 1, 255, &header->delay);
    case HITS:
        header->hits = TB_PATH_INFINITE;
        return tb_path_accept(scanner, "infinite") ||
               read_byte(scanner, "'infinite' or hits", 1,
                         TB_PATH_INFINITE - 1, &header->hits);
    case KILLS:
        return read_kills(scanner, source, header);
    default:
        header->updown = attribute == UPDOWN;
        return true;
    }
}

static bool read_attributes(tb_path_scanner *scanner,
                            tb_path_source *source,
                            tb_path_header *header)
{
    static const char *const names[ATTRIBUTES] = {
        "sprite", "speed", "frames", "delay",
        "hits",   "kills", "wrap",   "updown"};
    for (unsigned seen = 0; scanner->token.length > 0;) {
        tb_path_token word = scanner->token;
        int which = 0;
        while (which < ATTRIBUTES &&
               !tb_path_accept(scanner, names[which]))
            which++;
        if (which == ATTRIBUTES)
            return tb_path_expected(scanner->error, word,
                                    "sprite, speed, frames, delay, "
                                    "wrap, updown, hits or kills");
        unsigned bit = 1u << (which == UPDOWN ? WRAP : which);
        if (seen & bit)
            return tb_path_expected(scanner->error, word,
                                    "an attribute that is not yet set");
        seen |= bit;
        if (!read_value(scanner, source, which, header))
            return false;
    }
    return true;
}

static bool read_alien(tb_path_scanner *scanner, tb_path_source *source,
                       tb_path_statement *alien)
{
    alien->header = (tb_path_header){
        .sprite = 1, .speed = 1, .frames = 1, .delay = 1, .hits = 1};
    alien->header.kills = (uint16_t)source->kill_count;
    return tb_path_pair(scanner, &alien->a, &alien->b) &&
           read_attributes(scanner, source, &alien->header);
}

static bool read_sprite(tb_path_scanner *scanner,
                        tb_path_statement *sprite)
{
    if (!tb_path_number(scanner, "a sprite", 0, 255, &sprite->a))
        return false;
    if (!tb_path_accept(scanner, "frames"))
        return tb_path_expected(scanner->error, scanner->token,
                                "'frames' and their number");
    return tb_path_number(scanner, "frames", 1, 255, &sprite->b);
}

static bool read_name(tb_path_scanner *scanner)
{
    tb_path_token name = scanner->token;
    bool valid = name.length > 0;
    for (size_t i = 0; valid && i < name.length; i++) {
        char c = name.text[i];
        valid = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
                (c >= '0' && c <= '9') || c == '_' || c == '-';
    }
    tb_path_skip(scanner);
    return valid || tb_path_expected(scanner->error, name,
                                     "a name of letters, digits, _, -");
}

bool tb_path_operands(tb_path_scanner *scanner, tb_path_source *source,
                      tb_path_statement *statement)
{
    int32_t *a = &statement->a;
    switch (statement->op) {
    case TB_PATH_ALIEN:
        return read_alien(scanner, source, statement);
    case TB_PATH_GOTO:
    case TB_PATH_OFFSET:
        return tb_path_pair(scanner, a, &statement->b);
    case TB_PATH_PAUSE:
    case TB_PATH_SEEK:
    case TB_PATH_FIRESEEK:
        return tb_path_number(scanner, "ticks", 1, UINT16_MAX, a);
    case TB_PATH_LOOP:
        return tb_path_number(scanner, "passes", 1, UINT16_MAX, a);
    case TB_PATH_SPEED:
        return tb_path_number(scanner, "a speed", 1, 255, a);
    case TB_PATH_FRAME:
        return tb_path_number(scanner, "a frame", 0, 254, a);
    case TB_PATH_SPRITE:
        return read_sprite(scanner, statement);
    case TB_PATH_GOSUB:
    case TB_PATH_PATH:
        return read_name(scanner);
    default:
        return true;
    }
}
