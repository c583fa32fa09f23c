/* jemalloc, with the sized free that its manual offers as an optimisation. */
#include <jemalloc/jemalloc.h>

#include "heap.h"

static struct {
    __typeof__(mallctl) *control;
    void *(*allocate)(size_t bytes);
    __typeof__(sdallocx) *release;
} je;

static const char *version(void)
{
    static const char *text;
    size_t bytes = sizeof text;
    const library_function functions[] = {
        {"mallctl", &je.control}, {"malloc", &je.allocate}, {"sdallocx", &je.release}, {0}};
    if (!text && load_library("libjemalloc.so", functions))
        je.control("version", &text, &bytes, NULL, 0);
    return text;
}

static inline size_t bytes_held(size_t asked)
{
    return asked; /* as for the baseline */
}

static inline void *allocate(size_t bytes)
{
    return je.allocate(bytes);
}

static inline void release(void *object, size_t bytes)
{
    je.release(object, bytes, 0);
}

/* Its thread-local data needs more room than the loader keeps for libraries opened later. */
static const tb_peer peer = {.package = "libjemalloc-dev",
                             .version = version,
                             .tunable = "glibc.rtld.optional_static_tls=4096"};

const tb_pool_variant tb_pool_jemalloc =
    HEAP_VARIANT("jemalloc", "jemalloc for every object", create, destroy);
