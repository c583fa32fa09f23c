#ifndef TB_CLOCK_H
#define TB_CLOCK_H

#include <stdint.h>
#include <time.h>

/* Nanoseconds on a clock that only goes forward. A call costs some 30 ns. */
static inline int64_t tb_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline double tb_seconds_since(int64_t start)
{
    return (double)(tb_now() - start) * 1e-9;
}

#endif
