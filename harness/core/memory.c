#include "core/memory.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    JUNK = 0xa5,
    PAGE_BYTES = 4096
};

static void *allocate_aligned(size_t bytes, size_t alignment)
{
    void *memory;
    alignment = alignment > TB_OBJECT_ALIGNMENT ? alignment : TB_OBJECT_ALIGNMENT;
    return posix_memalign(&memory, alignment, bytes ? bytes : 1) == 0 ? memory : NULL;
}

static void *filled_buffer(size_t count, size_t bytes_each, int fill)
{
    size_t bytes;
    void *buffer = NULL;
    if (!__builtin_mul_overflow(count, bytes_each, &bytes))
        buffer = allocate_aligned(bytes, TB_ARRAY_ALIGNMENT);
    if (!buffer) {
        fprintf(stderr, "tickbench: out of memory (%zu x %zu bytes); use a smaller --size\n", count,
                bytes_each);
        _exit(2);
    }
    return memset(buffer, fill, bytes);
}

void *tb_buffer(size_t count, size_t bytes_each)
{
    return filled_buffer(count, bytes_each, JUNK);
}

void *tb_buffer_zeroed(size_t count, size_t bytes_each)
{
    return filled_buffer(count, bytes_each, 0);
}

void tb_buffer_free(void *buffer)
{
    free(buffer);
}

static void *allocate_buffer(void *context, size_t bytes, size_t alignment)
{
    (void)context, (void)alignment;
    return tb_buffer(bytes, 1);
}

static void release_any(void *context, void *memory)
{
    (void)context;
    free(memory);
}

const tb_allocator tb_buffer_allocator = {allocate_buffer, release_any, NULL};

/* ---- Timed ---- */

__attribute__((noinline)) static void *allocate_block(const bool *touch, size_t bytes,
                                                      size_t alignment)
{
    void *memory = allocate_aligned(bytes, alignment);
    return memory && *touch ? memset(memory, JUNK, bytes) : memory;
}

/* A variant that calls this for every object must not be charged for the harness, so the common
 * path is two comparisons and a jump to malloc. */
static void *timed_allocate(void *touch, size_t bytes, size_t alignment)
{
    if (__builtin_expect(bytes <= PAGE_BYTES && alignment <= TB_OBJECT_ALIGNMENT, 1))
        return malloc(bytes);
    return allocate_block(touch, bytes, alignment);
}

tb_allocator tb_timed_allocator(bool *touch)
{
    return (tb_allocator){timed_allocate, release_any, touch};
}

/* ---- Counting ---- */

/* Sits just below each counted block. */
typedef struct header {
    void *block;
    size_t bytes;
} header;

static void count(tb_usage *usage, size_t bytes, size_t allocations)
{
    usage->allocations += allocations;
    usage->bytes += bytes;
    if (usage->bytes > usage->most_bytes)
        usage->most_bytes = usage->bytes;
}

static void *counting_allocate(void *context, size_t bytes, size_t alignment)
{
    tb_usage *usage = context;
    size_t offset = alignment > sizeof(header) ? alignment : sizeof(header);
    char *block = bytes <= SIZE_MAX - offset ? allocate_aligned(offset + bytes, offset) : NULL;
    if (!block)
        return NULL;
    header note = {block, bytes};
    memcpy(block + offset - sizeof note, &note, sizeof note);
    count(usage, bytes, 1);
    return memset(block + offset, usage->junk, bytes);
}

static void counting_release(void *context, void *memory)
{
    if (!memory)
        return;
    header note;
    memcpy(&note, (char *)memory - sizeof note, sizeof note);
    ((tb_usage *)context)->bytes -= note.bytes;
    free(note.block);
}

tb_allocator tb_counting_allocator(tb_usage *usage)
{
    return (tb_allocator){counting_allocate, counting_release, usage};
}

bool tb_is_counting(const tb_allocator *allocator)
{
    return allocator->allocate == counting_allocate;
}

void tb_count_outside(const tb_allocator *allocator, ptrdiff_t bytes, size_t allocations)
{
    if (tb_is_counting(allocator))
        count(allocator->context, (size_t)bytes, allocations); /* a negative change wraps */
}

/* ---- The machine ---- */

static double lower_to_limit(double bytes, const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return bytes;
    char line[64];
    double limit = fgets(line, sizeof line, file) ? strtod(line, NULL) : 0; /* or "max" */
    fclose(file);
    return limit > 0 && limit < bytes ? limit : bytes;
}

double tb_machine_bytes(void)
{
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    bytes = lower_to_limit(bytes, "/sys/fs/cgroup/memory.max");
    return lower_to_limit(bytes, "/sys/fs/cgroup/memory/memory.limit_in_bytes");
}
