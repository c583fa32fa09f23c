#include "store/decode.h"

#include <stdlib.h>
#include <string.h>

#include "store/input.h"

enum {
    BYTE_ORDER_MARK = 0xfeff,
    REPLACEMENT = 0xfffd,
    DOS_END_OF_FILE = 0x1a,
    SNIFFED_BYTES = 4096
};

typedef struct source {
    const unsigned char *at, *end;
    size_t unit; /* bytes: 1, 2 or 4 */
    bool big_endian;
} source;

typedef struct sink {
    char *text; /* NULL: only measure */
    size_t length;
} sink;

static size_t left(const source *in)
{
    return (size_t)(in->end - in->at);
}

static bool refuse_known_binary(const char *name, const source *in, tb_error *error)
{
    static const struct {
        const char *magic, *kind, *remedy;
    } formats[] = {
        {"PK\3\4", "a workbook (xlsx, ods) or a zip archive", "save it as CSV, or unpack it"},
        {"\xd0\xcf\x11\xe0", "an Excel workbook (xls)", "save it as CSV"},
        {"\x1f\x8b", "compressed with gzip", "unpack it with gunzip"},
        {"\x28\xb5\x2f\xfd", "compressed with zstd", "unpack it with unzstd"},
        {"\3757zXZ", "compressed with xz", "unpack it with unxz"},
        {"{\\rtf", "rich text (RTF)", "save it as plain text"},
    };
    for (size_t i = 0; i < TB_COUNT(formats); i++) {
        size_t length = strlen(formats[i].magic);
        if (left(in) >= length && memcmp(in->at, formats[i].magic, length) == 0)
            return tb_fail(error, "%s: the file is %s, not plain text; %s", name, formats[i].kind,
                           formats[i].remedy);
    }
    return true;
}

static uint32_t unit_at(const source *in, const unsigned char *at)
{
    uint32_t value = 0;
    for (size_t i = 0; i < in->unit; i++)
        value = value << 8 | at[in->big_endian ? i : in->unit - 1 - i];
    return value;
}

/* Without a mark, wide text shows itself by being mostly ASCII when read in its own units. */
static bool reads_as_text(const source *in)
{
    size_t units = (left(in) < SNIFFED_BYTES ? left(in) : SNIFFED_BYTES) / in->unit;
    if (units > 0 && unit_at(in, in->at) == BYTE_ORDER_MARK)
        return true;
    size_t ascii = 0;
    for (size_t i = 0; i < units; i++) {
        uint32_t value = unit_at(in, in->at + i * in->unit);
        ascii += value >= '\t' && value < 0x7f;
    }
    return ascii * 2 > units;
}

static void choose_encoding(source *in)
{
    for (in->unit = 4; in->unit > 1; in->unit /= 2)
        for (int order = 0; order < 2; order++) {
            in->big_endian = order == 1;
            if (reads_as_text(in))
                return;
        }
}

static uint32_t take_wide(source *in)
{
    uint32_t value = unit_at(in, in->at);
    in->at += in->unit;
    if (value >> 10 == 0xd800 >> 10 && left(in) >= in->unit) {
        uint32_t low = unit_at(in, in->at);
        if (low >> 10 == 0xdc00 >> 10) {
            in->at += in->unit;
            return 0x10000 + ((value & 0x3ff) << 10 | (low & 0x3ff));
        }
    }
    return value;
}

static bool is_character(uint32_t value)
{
    return value <= 0x10ffff && (value < 0xd800 || value > 0xdfff);
}

static uint32_t from_windows_1252(unsigned char byte)
{
    static const uint16_t beyond_latin_1[32] = {
        0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};
    return byte >= 0x80 && byte < 0xa0 ? beyond_latin_1[byte - 0x80] : byte;
}

static uint32_t take_narrow(source *in)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    unsigned char lead = *in->at++;
    size_t more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
    if (lead < 0xc0 || lead >= 0xf8 || left(in) < more)
        return from_windows_1252(lead);

    uint32_t value = lead & (0x3fu >> more);
    for (size_t i = 0; i < more; i++) {
        if ((in->at[i] & 0xc0) != 0x80)
            return from_windows_1252(lead);
        value = value << 6 | (in->at[i] & 0x3fu);
    }
    if (value < least[more] || !is_character(value))
        return from_windows_1252(lead);
    in->at += more;
    return value;
}

static uint32_t take(source *in)
{
    uint32_t value = in->unit == 1 ? take_narrow(in) : take_wide(in);
    if (value == '\r') {
        if (left(in) >= in->unit && unit_at(in, in->at) == '\n')
            in->at += in->unit;
        return '\n';
    }
    return is_character(value) ? value : REPLACEMENT;
}

static void put(sink *out, uint32_t value)
{
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    size_t more = (size_t)(value >= 0x80) + (value >= 0x800) + (value >= 0x10000);
    if (out->text) {
        char *at = out->text + out->length;
        for (size_t i = more; i > 0; i--, value >>= 6)
            at[i] = (char)(0x80 | (value & 0x3f));
        at[0] = (char)(leads[more] | value);
    }
    out->length += more + 1;
}

/* Nearly all of a table is printable ASCII, which goes across eight bytes at a time. */
static void copy_printable(source *in, sink *out)
{
    const uint64_t each = 0x0101010101010101;
    const unsigned char *start = in->at;
    for (uint64_t word; left(in) >= sizeof word; in->at += sizeof word) {
        memcpy(&word, in->at, sizeof word);
        if ((word | (word - each * ' ')) & each * 0x80)
            break;
    }
    while (in->at < in->end && *in->at >= ' ' && *in->at < 0x80)
        in->at++;
    if (out->text)
        memcpy(out->text + out->length, start, (size_t)(in->at - start));
    out->length += (size_t)(in->at - start);
}

/* Converts up to and including a line end. */
static bool convert_line(const char *name, size_t line, source *in, sink *out, tb_error *error)
{
    size_t start = out->length;
    for (;;) {
        if (in->unit == 1)
            copy_printable(in, out);
        if (out->length - start > TB_INPUT_MOST_LINE_BYTES)
            return tb_fail(error, "%s:%zu: the line is longer than the limit of %d KiB; shorten it",
                           name, line, TB_INPUT_MOST_LINE_BYTES / 1024);
        if (left(in) == 0)
            return true;
        if (left(in) < in->unit)
            return tb_fail(error,
                           "%s:%zu: the UTF-%zu text stops in the middle of a character; save the "
                           "file again, as UTF-8",
                           name, line, in->unit * 8);

        uint32_t value = take(in);
        if (value == 0)
            return tb_fail(error,
                           "%s:%zu: a NUL byte: the file is binary or damaged; save it as plain "
                           "text, in UTF-8",
                           name, line);
        /* Files that were joined keep their marks, at the starts of lines. */
        bool is_mark = value == BYTE_ORDER_MARK && out->length == start;
        if (!is_mark && !(value == DOS_END_OF_FILE && left(in) == 0))
            put(out, value);
        if (value == '\n')
            return true;
    }
}

static bool convert(const char *name, source in, sink *out, tb_error *error)
{
    for (size_t line = 1; left(&in) > 0; line++) {
        if (line == UINT32_MAX)
            return tb_fail(error, "%s: the file has too many lines to number; split it", name);
        if (!convert_line(name, line, &in, out, error))
            return false;
    }
    return true;
}

static bool measure(const char *name, const void *bytes, size_t count, source *in, sink *out,
                    tb_error *error)
{
    if (count > 0) {
        *in = (source){.at = bytes, .end = (const unsigned char *)bytes + count};
        choose_encoding(in);
        if (!refuse_known_binary(name, in, error) || !convert(name, *in, out, error))
            return false;
    }
    return out->length > 0 ||
           tb_fail(error, "%s: the file is empty; check its name, and that it was saved", name);
}

char *tb_decode(const char *name, const void *bytes, size_t count, size_t *length, tb_error *error)
{
    source in = {0};
    sink measured = {0};
    if (!measure(name, bytes, count, &in, &measured, error))
        return NULL;

    sink out = {.text = malloc(measured.length + 1)};
    if (!out.text) {
        tb_fail(error, "%s: not enough memory for %zu bytes of text; use a smaller file", name,
                measured.length);
        return NULL;
    }
    convert(name, in, &out, error); /* it cannot fail where measuring did not */
    out.text[out.length] = '\0';
    *length = out.length;
    return out.text;
}
