/* Pictures as PNG, through libpng. */
#ifndef TB_PNG_FILE_H
#define TB_PNG_FILE_H

#include "tickbench.h"

/* Encodes rows of 8-bit red, green and blue. Release the result with tb_buffer_free. */
unsigned char *tb_png_encode(const uint8_t *rgb, size_t columns, size_t rows, size_t *bytes);

#endif
