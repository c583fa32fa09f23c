/* Tells AddressSanitizer which pooled objects are free, so that it
 * reports a use after give_back as it would a use after free. In any
 * other build these compile to nothing. */
#ifndef TB_POOL_POISON_H
#define TB_POOL_POISON_H

#if defined(__SANITIZE_ADDRESS__)
#define TB_POOL_POISONS
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define TB_POOL_POISONS
#endif
#endif

#ifdef TB_POOL_POISONS
#include <sanitizer/asan_interface.h>
#define TB_POOL_POISON __asan_poison_memory_region
#define TB_POOL_UNPOISON __asan_unpoison_memory_region
#else
#define TB_POOL_POISON(object, bytes) ((void)0)
#define TB_POOL_UNPOISON(object, bytes) ((void)0)
#endif

#endif
