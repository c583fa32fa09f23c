#include <stdarg.h>

#include "tickbench.h"

bool tb_fail(tb_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);

    /* Messages quote what users typed, and must stay one printable line. */
    for (char *letter = error->text; *letter; letter++)
        if ((unsigned char)*letter < ' ' || *letter == 0x7f)
            *letter = '?';
    return false;
}
