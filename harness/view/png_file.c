#include "view/png_file.h"

#include <png.h>

unsigned char *tb_png_encode(const uint8_t *rgb, size_t columns, size_t rows, size_t *bytes)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)columns,
                       .height = (png_uint_32)rows,
                       .format = PNG_FORMAT_RGB};
    /* Room for data that does not compress at all. */
    png_alloc_size_t room = 4 * (columns + 1) * rows + 4096;
    unsigned char *encoded = tb_buffer(room, 1);
    *bytes = png_image_write_to_memory(&image, encoded, &room, 0, rgb, 0, NULL) ? room : 0;
    return encoded;
}
