/* mimalloc, through its entry for small objects on a known heap, which skips a test of the size
 * and a thread-local look-up. Its sized free only checks the size, so it is not used. */
#include <mimalloc.h>

#include "heap.h"

static struct {
    __typeof__(mi_version) *version;
    __typeof__(mi_heap_get_default) *default_heap;
    __typeof__(mi_heap_malloc) *allocate, *allocate_small;
    __typeof__(mi_free) *release;
    mi_heap_t *heap;
} mi;

static const char *version(void)
{
    static char text[32];
    const library_function functions[] = {
        {"mi_version", &mi.version},      {"mi_heap_get_default", &mi.default_heap},
        {"mi_heap_malloc", &mi.allocate}, {"mi_heap_malloc_small", &mi.allocate_small},
        {"mi_free", &mi.release},         {0}};
    if (!*text && load_library("libmimalloc.so", functions)) {
        int number = mi.version();
        snprintf(text, sizeof text, "%d.%d.%d", number / 100, number / 10 % 10, number % 10);
        mi.heap = mi.default_heap();
    }
    return *text ? text : NULL;
}

static inline size_t bytes_held(size_t asked)
{
    return asked; /* as for the baseline */
}

static inline void *allocate(size_t bytes)
{
    return (bytes <= MI_SMALL_SIZE_MAX ? mi.allocate_small : mi.allocate)(mi.heap, bytes);
}

static inline void release(void *object, size_t bytes)
{
    (void)bytes;
    mi.release(object);
}

static const tb_peer peer = {.package = "libmimalloc-dev", .version = version};

const tb_pool_variant tb_pool_mimalloc =
    HEAP_VARIANT("mimalloc", "mimalloc for every object", create, destroy);
