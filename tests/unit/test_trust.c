/* Cold samples, the warnings, and selfcheck's verdict. */
#include "support.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/build.h"
#include "core/names.h"
#include "measure/sample.h"
#include "measure/warnings.h"
#include "selfcheck/score.h"
#include "store/files.h"

/* ---- An experiment that writes down what it is asked ---- */

static char calls[128];
static long faults_at_call[16];
static size_t call_count;

static void note_call(void *player, size_t ticks)
{
    (void)player;
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    faults_at_call[call_count++] = usage.ru_minflt;
    tb_append(calls, sizeof calls, "%zu ", ticks);
}

static void note_reset(void *player)
{
    (void)player;
    tb_append(calls, sizeof calls, "reset ");
}

static tb_status open_nothing(const void *tape, const tb_about *variant,
                              const tb_allocator *allocator, void **player, tb_error *why)
{
    (void)tape, (void)variant, (void)allocator, (void)why;
    *player = NULL;
    return TB_OK;
}

static uint64_t observe_calls(const void *player)
{
    (void)player;
    return call_count;
}

static void a_cold_sample_evicts_and_still_finishes_the_episode(void **state)
{
    (void)state;
    const tb_experiment experiment = {.open = open_nothing,
                                      .reset = note_reset,
                                      .advance = note_call,
                                      .observe = observe_calls,
                                      .close = tb_buffer_free};
    tb_subject subject = {&experiment,      &(tb_tape){.ticks = 20},
                          .warm_ticks = 20, .ticks = 3,
                          .first = 5,       .cold = true};
    double ns;
    uint64_t hash;
    tb_error error;
    assert_true(tb_sample(&subject, &ns, &hash, &error));
    assert_string_equal(calls, "reset 20 reset 5 1 1 1 12 ");
    assert_int_equal(hash, 6);
    /* The first eviction has to touch its buffer, which is megabytes even in huge pages. */
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    assert_true(faults_at_call[2] > faults_at_call[1] && usage.ru_maxrss > 8 * 1024);
}

/* ---- Warnings ---- */

static bool warned(const tb_warnings *warnings, const char *words)
{
    char *text = json_dumps(warnings->list, 0);
    bool found = strstr(text, words) != NULL;
    free(text);
    return found;
}

static bool warned_under(const char *governor, const char *words)
{
    char folder[] = "/tmp/tickbench-cpu-XXXXXX", path[128];
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/cpu0/cpufreq", folder);
    assert_true(tb_make_folders(path));
    tb_append(path, sizeof path, "/scaling_governor");
    assert_true(tb_replace_file(AT_FDCWD, path, governor, strlen(governor)));
    tb_warnings warnings = {.list = json_array()};
    tb_warnings_begin(&warnings, folder);
    for (; strlen(path) >= strlen(folder); *strrchr(path, '/') = '\0')
        assert_int_equal(remove(path), 0);
    bool found = warned(&warnings, words);
    json_decref(warnings.list);
    return found;
}

static void a_scaling_governor_is_warned_of(void **state)
{
    (void)state;
    assert_true(warned_under("powersave\n", "frequency scaling: the governor is 'powersave'"));
    assert_false(warned_under("performance\n", "frequency scaling"));
}

/* `make test` and `make sanitize` each see one side of this. */
static void a_sanitised_build_is_warned_of(void **state)
{
    (void)state;
    assert_int_equal(warned_under("performance\n", "sanitised build"),
                     strstr(tb_build.flags, "-fsanitize=") != NULL);
}

static void a_wide_interval_is_warned_of_once(void **state)
{
    (void)state;
    tb_warnings warnings = {.list = json_array()};
    tb_warnings_begin(&warnings, "/absent");
    tb_result result = {.row_count = 2};
    result.rows[1].speedup = (tb_interval){2, 1.92, 2.08};
    tb_warnings_add_case(&warnings, &result);
    assert_false(warned(&warnings, "wide interval"));
    result.rows[1].speedup.high = 2.2;
    tb_warnings_add_case(&warnings, &result);
    tb_warnings_add_case(&warnings, &result);
    assert_true(warned(&warnings, "wide interval: 2 of 3") && !warned(&warnings, "1 of 2"));
    json_decref(warnings.list);
}

/* ---- Selfcheck ---- */

static void expect_verdict(double truth, size_t different, size_t slower, double read,
                           const char *words)
{
    double ratios[50];
    for (size_t i = 0; i < 50; i++)
        ratios[i] = read;
    tb_score_line line = {false, "compute", truth, 50, different, slower, ratios};
    tb_text text;
    tb_text_begin(&text);
    tb_score_describe(text.stream, &line, 1);
    tb_text_end(&text);
    assert_non_null(strstr(text.bytes, words));
    tb_text_free(&text);
}

static void the_verdict_follows_the_targets(void **state)
{
    (void)state;
    expect_verdict(1, 1, 0, 1, "can be trusted");
    expect_verdict(1, 2, 0, 1, "called different in 2 of 50 trials.\nVerdict: this machine cannot");
    expect_verdict(1.05, 48, 48, 1.05, "can be trusted");
    expect_verdict(1.05, 50, 47, 1.05, "found in only 47 of 50");
    expect_verdict(2, 50, 50, 1.95, "can be trusted");
    expect_verdict(2, 50, 50, 2.07, "read as 2.07 times");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cold_sample_evicts_and_still_finishes_the_episode),
        cmocka_unit_test(a_scaling_governor_is_warned_of),
        cmocka_unit_test(a_sanitised_build_is_warned_of),
        cmocka_unit_test(a_wide_interval_is_warned_of_once),
        cmocka_unit_test(the_verdict_follows_the_targets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
