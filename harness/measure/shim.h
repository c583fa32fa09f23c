/* Google Benchmark, from C. */
#ifndef TB_SHIM_H
#define TB_SHIM_H

#include "tickbench.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tb_timed_work {
    void (*prepare)(void *context); /* untimed, before every run */
    void (*run)(void *context, size_t amount);
    void *context;
    size_t amount;
} tb_timed_work;

/* Runs the work exactly `iterations` times as one benchmark, and gives its total time. */
bool tb_shim_time(const tb_timed_work *work, size_t iterations, double *nanoseconds,
                  tb_error *error);

#ifdef __cplusplus
}
#endif

#endif
