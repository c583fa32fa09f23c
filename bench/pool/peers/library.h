/* Opens an allocator's library in private. Linking it would replace malloc for the baseline too. */
#ifndef TB_POOL_LIBRARY_H
#define TB_POOL_LIBRARY_H

#include <dlfcn.h>
#include <stdbool.h>
#include <string.h>

#include "pool_poison.h"

#ifdef TB_POOL_POISONS
#include <sanitizer/lsan_interface.h>
#endif

typedef struct library_function {
    const char *name;
    void *pointer; /* the address of a function pointer */
} library_function;

/* tcmalloc drops a pointer as it loads, which a leak check would blame on this program. */
static inline void *open_privately(const char *file)
{
#ifdef TB_POOL_POISONS
    __lsan_disable();
#endif
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
#ifdef TB_POOL_POISONS
    __lsan_enable();
#endif
    return library;
}

/* dlsym also searches what a library depends on, and so may find the C library's malloc. */
static inline bool is_defined_in(const char *file, void *function)
{
    Dl_info where;
    return function && dladdr(function, &where) && strstr(where.dli_fname, file);
}

/* Sets each pointer, up to a zeroed entry. False unless the library itself defines them all. It
 * stays loaded, since allocators leave handlers behind for exit and fork. */
static inline bool load_library(const char *file, const library_function *functions)
{
    void *library = open_privately(file);
    for (; library && functions->name; functions++) {
        void *function = dlsym(library, functions->name);
        if (!is_defined_in(file, function))
            return false;
        memcpy(functions->pointer, &function, sizeof function);
    }
    return library != NULL;
}

#endif
