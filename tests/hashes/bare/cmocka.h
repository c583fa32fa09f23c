/* As much of cmocka as test_wide.c uses, for a processor whose libcmocka is not installed. */
#ifndef TB_BARE_CMOCKA_H
#define TB_BARE_CMOCKA_H

#include <stdio.h>
#include <stdlib.h>

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
};

static inline void bare_assert(int holds, const char *claim, const char *file, int line)
{
    if (holds)
        return;
    printf("not ok - %s:%d: %s\n", file, line, claim);
    exit(1);
}

static inline int bare_run(const char *group, const struct CMUnitTest *tests, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        tests[i].run(NULL);
        printf("ok - %s [%s]\n", tests[i].name, group);
    }
    return 0;
}

#define assert_true(claim) bare_assert(claim, #claim, __FILE__, __LINE__)
#define assert_int_equal(a, b) assert_true((long long)(a) == (long long)(b))
#define cmocka_unit_test(function) ((struct CMUnitTest){#function, function})
#define cmocka_run_group_tests_name(group, tests, set_up, tear_down)                               \
    bare_run(group, tests, sizeof(tests) / sizeof *(tests))

#endif
