/* What the cmocka programs share. */
#ifndef TB_TEST_SUPPORT_H
#define TB_TEST_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/check.h"
#include "core/registry.h"

/* The real variants of an experiment, in every vector back end that runs here. The variants in
 * tests/wrong/ are left out: their names start with "wrong_" (an oracle must catch them) or
 * "faulty_" (they crash, hang or the like). */
tb_variants variants_under_test(const char *experiment);

/* A case with default parameters, changed by `set` ("steps=4;length=9", or NULL). */
tb_case case_of(const char *experiment, const char *workload, size_t size, const char *set);

/* Records the case and checks one variant on it, as `tickbench check` does. */
tb_checked check_case(const char *experiment, const char *variant, const tb_case *spec);

/* The value of a metric after such a check, which must have passed. */
double metric_of(const char *experiment, const tb_checked *checked, const char *metric);

/* An allocator for tests of a family, which fills memory with junk and counts what is live. */
const tb_allocator *test_allocator(void);
size_t test_allocator_live_bytes(void);

/* cmocka 1.1 compares floats only. */
#define assert_near(got, expected, tolerance)                                                      \
    check_near(got, expected, tolerance, __FILE__, __LINE__)
void check_near(double got, double expected, double tolerance, const char *file, int line);

#endif
