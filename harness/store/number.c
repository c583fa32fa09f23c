#include "store/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    EXACT_DIGITS = 15, /* any integer this long is a double */
    EXACT_POWER = 22,  /* and so is ten to this power */
    WORD_DIGITS = 19,  /* any integer this long fits in 64 bits */
    /* No point halfway between two doubles has more than 768 significant digits. */
    DECIDING_DIGITS = 800,
    HUGE_EXPONENT = 100000000
};

typedef struct span {
    const char *at, *end;
} span;

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

/* Returns whether the sign is negative. */
static inline bool take_sign(span *rest)
{
    static const char minus[] = "\u2212";
    if (rest->at < rest->end && (*rest->at == '-' || *rest->at == '+'))
        return *rest->at++ == '-';
    if (rest->end - rest->at < 3 || memcmp(rest->at, minus, 3) != 0)
        return false;
    rest->at += 3;
    return true;
}

/* Appends the digits to `value`, which may wrap, and returns how many there were. */
static inline long take_digits(span *rest, uint64_t *value)
{
    const char *start = rest->at;
    for (; rest->at < rest->end && is_digit(*rest->at); rest->at++)
        *value = *value * 10 + (uint64_t)(*rest->at - '0');
    return rest->at - start;
}

static bool parse_exponent(span rest, long *exponent)
{
    if (*rest.at != 'e' && *rest.at != 'E')
        return false;
    rest.at++;
    bool negative = take_sign(&rest);
    const char *start = rest.at;
    for (; rest.at < rest.end && is_digit(*rest.at); rest.at++)
        if (*exponent < HUGE_EXPONENT)
            *exponent = *exponent * 10 + (*rest.at - '0');
    if (negative)
        *exponent = -*exponent;
    return rest.at > start && rest.at == rest.end;
}

/* Both operands are exact, so the one operation rounds correctly (Clinger, 1990). */
static double scale_exactly(uint64_t digits, long power)
{
    static const double tens[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                 1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    return power < 0 ? (double)digits / tens[-power] : (double)digits * tens[power];
}

/* For the 17 digits that scripts print. The quotient has at least 63 bits, and its last records
 * any remainder, so the conversion to a double is the only rounding. `digits` is not 0. */
static double divide_exactly(uint64_t digits, long places)
{
    __extension__ typedef unsigned __int128 wide;
    uint64_t fives = 1;
    for (long i = 0; i < places; i++)
        fives *= 5;
    int shift = 63 + __builtin_clzll(digits) - __builtin_clzll(fives);
    wide dividend = (wide)digits << shift;
    uint64_t quotient = (uint64_t)(dividend / fives);
    quotient |= (wide)quotient * fives != dividend;
    return ldexp((double)quotient, -shift - (int)places);
}

static void write_exponent(char *out, long power)
{
    *out++ = 'e';
    *out++ = power < 0 ? '-' : '+';
    long size = labs(power), place = 1;
    while (size / 10 >= place)
        place *= 10;
    for (; place > 0; place /= 10)
        *out++ = (char)('0' + size / place % 10);
    *out = '\0';
}

/* strtod gets digits and an exponent but no decimal mark, so the locale has no say. */
static double scale_by_library(span digits, long power)
{
    char text[DECIDING_DIGITS + 32];
    size_t length = 0;
    for (const char *at = digits.at; at < digits.end; at++) {
        if (!is_digit(*at) || (length == 0 && *at == '0'))
            continue;
        if (length < DECIDING_DIGITS) {
            text[length++] = *at;
        } else {
            power++;
            if (*at != '0')
                text[length - 1] = '1'; /* all that matters is that something follows */
        }
    }
    write_exponent(text + length, power);
    return length > 0 ? strtod(text, NULL) : 0;
}

static bool is_whole(span digits, long power)
{
    for (; power < 0 && digits.end > digits.at; digits.end--) {
        if (digits.end[-1] == '0')
            power++;
        else if (is_digit(digits.end[-1]))
            return false;
    }
    return true;
}

bool tb_number_parse(const char *text, size_t length, tb_number *number)
{
    span rest = {text, text + length};
    bool negative = take_sign(&rest);
    const char *first = rest.at;
    uint64_t digits = 0;
    long before = take_digits(&rest, &digits), after = 0, exponent = 0;
    number->mark = '\0';
    if (rest.at < rest.end && (*rest.at == '.' || *rest.at == ',')) {
        number->mark = *rest.at++;
        after = take_digits(&rest, &digits);
    }
    bool plain = rest.at == rest.end;
    if (before + after == 0 || (!plain && !parse_exponent(rest, &exponent)))
        return false;

    span written = {first, rest.at};
    long power = exponent - after;
    double size;
    if (before + after <= EXACT_DIGITS && labs(power) <= EXACT_POWER)
        size = scale_exactly(digits, power);
    else if (before + after <= WORD_DIGITS && digits > 0 && power <= 0 && power >= -EXACT_POWER)
        size = divide_exactly(digits, -power);
    else
        size = scale_by_library(written, power);
    number->value = negative ? -size : size;
    number->may_be_grouped = plain && after == 3 && before >= 1 && before <= 3 && *first != '0';
    number->whole = is_whole(written, power);
    return true;
}

static bool starts_with(span text, const char *prefix)
{
    size_t length = strlen(prefix);
    return (size_t)(text.end - text.at) >= length && strncasecmp(text.at, prefix, length) == 0;
}

/* Digits, with a separator of some sort before a run of exactly three. */
static bool looks_grouped(span rest)
{
    uint64_t ignored = 0;
    if (take_digits(&rest, &ignored) == 0)
        return false;
    static const char *const separators[] = {",", ".", " ", "'", "_", "\u00a0", "\u202f", "\u2019"};
    for (size_t i = 0; i < TB_COUNT(separators); i++)
        if (starts_with(rest, separators[i])) {
            rest.at += strlen(separators[i]);
            return take_digits(&rest, &ignored) == 3 &&
                   (rest.at == rest.end || starts_with(rest, separators[i]) ||
                    starts_with(rest, ".") || starts_with(rest, ","));
        }
    return false;
}

const char *tb_number_complaint(const char *text, size_t length)
{
    span rest = {text, text + length};
    take_sign(&rest);
    tb_number number;
    if (tb_number_parse(text, length, &number) || starts_with(rest, "inf") ||
        starts_with(rest, "nan"))
        return "is not finite; write a finite number, or remove the row";
    if (starts_with(rest, "0x"))
        return "is hexadecimal; write it in decimal";
    if (looks_grouped(rest))
        return "has a thousands separator; write it without, as in 1234.5";
    return "is not a number; write one such as 12 or -0.5, with no unit";
}
