#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/terminal.h"
#include "measure/trial.h"
#include "measure/warnings.h"
#include "selfcheck/kernels.h"
#include "selfcheck/score.h"
#include "store/files.h"

static const double comparison_seconds = 0.3;

enum {
    STANDARD_TRIALS = 8,
    MOST_TRIALS = 10000,
    RIVALS = TB_KERNEL_VARIANTS - 1,
    KERNELS = 2,
    LINES = 2 * KERNELS * RIVALS
};

/* Line i of the table, as a case like any other. */
static tb_job job_for(size_t i, uint64_t seed)
{
    size_t kernel = i / RIVALS % KERNELS;
    return (tb_job){
        .experiment = &tb_kernel_experiment,
        .spec = {.workload = kernel, .size = 1, .seed = seed},
        .workload = tb_kernel_experiment.workloads[kernel].name,
        .variants = {{&tb_kernel_variants[0].about, &tb_kernel_variants[1 + i % RIVALS].about}, 2},
        .named = 3,
        .budget = comparison_seconds,
        .most_rounds = TB_STANDARD_ROUNDS,
        .method = {.no_tails = true, .sequential = i >= KERNELS * RIVALS},
    };
}

static bool compare(tb_score_line *line, const tb_job *job, tb_error *error)
{
    tb_bench bench = {.waiting = tb_progress_refresh};
    tb_result result;
    tb_trial(&bench, job, &result);
    bool ok = tb_row_ok(&result.rows[0]) && tb_row_ok(&result.rows[1]);
    if (ok) {
        tb_verdict verdict = tb_verdict_of(result.rows[1].speedup);
        line->called_different += verdict == TB_FASTER || verdict == TB_SLOWER;
        line->called_slower += verdict == TB_SLOWER;
        line->ratios[line->trials++] = 1 / result.rows[1].speedup.median;
    } else {
        tb_fail(error, "a kernel could not be timed: %s",
                result.rows[tb_row_ok(&result.rows[0])].checked.note);
    }
    tb_result_free(&result);
    return ok;
}

/* Each trial goes through every line, so that both methods meet the same weather. */
static bool run_trials(tb_score_line *lines, size_t trials, tb_error *error)
{
    tb_progress_begin(trials, (double)(trials * LINES) * comparison_seconds);
    bool ok = true;
    for (size_t trial = 0; ok && trial < trials; trial++) {
        tb_progress_step("selfcheck", LINES * comparison_seconds);
        for (size_t i = 0; ok && i < LINES; i++) {
            tb_job job = job_for(i, trial * LINES + i);
            lines[i].sequential = job.method.sequential;
            lines[i].kernel = job.workload;
            lines[i].true_ratio = tb_kernel_variants[1 + i % RIVALS].percent / 100.0;
            ok = compare(&lines[i], &job, error);
        }
        tb_progress_end_step();
    }
    return ok;
}

static bool fail_to_write(const char *path, tb_error *error)
{
    return tb_fail(error, "cannot write %s: %s; choose another folder with --out", path,
                   strerror(errno));
}

static bool choose_path(const char *out, char path[PATH_MAX], tb_error *error)
{
    char folder[PATH_MAX - 32];
    snprintf(folder, sizeof folder, "%s", out ? out : "");
    bool made = out ? tb_make_folders(out) : tb_make_dated_folder(folder, sizeof folder);
    snprintf(path, PATH_MAX, "%s/selfcheck.csv", folder);
    if (made && access(path, F_OK) == 0)
        return tb_fail(
            error, "%s exists, and is never overwritten; choose another folder with --out", path);
    /* Tried now, so that a minute's work is not done in vain. */
    return (made && tb_replace_file(AT_FDCWD, path, "", 0) && unlink(path) == 0) ||
           fail_to_write(path, error);
}

static bool save(const char *path, const tb_score_line *lines, tb_error *error)
{
    tb_text text;
    tb_text_begin(&text);
    tb_score_write_csv(text.stream, lines, LINES);
    tb_text_end(&text);
    bool saved =
        tb_replace_file(AT_FDCWD, path, text.bytes, text.count) || fail_to_write(path, error);
    tb_text_free(&text);
    return saved;
}

static int selfcheck(const tb_options *options, tb_error *error)
{
    size_t trials = STANDARD_TRIALS;
    char path[PATH_MAX];
    if (options->operand_count > 0) {
        tb_fail(error, "selfcheck takes flags only, not '%.80s'", options->operands[0]);
        return TB_EXIT_USAGE;
    }
    if (!tb_options_count(options, TB_FLAG_TRIALS, 1, MOST_TRIALS, &trials, error) ||
        !choose_path(options->value[TB_FLAG_OUT], path, error))
        return TB_EXIT_USAGE;

    tb_warnings warnings = {.list = json_array()};
    tb_warnings_begin(&warnings, TB_CPU_FOLDER);
    tb_score_line lines[LINES] = {{0}};
    for (size_t i = 0; i < LINES; i++)
        lines[i].ratios = tb_buffer(trials, sizeof(double));
    bool ok = run_trials(lines, trials, error);
    if (ok) {
        tb_score_describe(stdout, lines, LINES);
        tb_warnings_look(&warnings);
        tb_warnings_show(&warnings);
        ok = save(path, lines, error);
    }
    if (ok)
        printf("The table is in %s\n", path);
    for (size_t i = 0; i < LINES; i++)
        tb_buffer_free(lines[i].ratios);
    json_decref(warnings.list);
    return ok ? TB_EXIT_OK : TB_EXIT_USAGE;
}

const tb_command tb_command_selfcheck = {
    .name = "selfcheck",
    .summary = "measure how far this machine's numbers can be trusted",
    .usage = "[--trials N] [--out DIR]",
    .details =
        "It times two kernels against copies of themselves with 0, 3, 5 and 100% more work,\n"
        "through the code that 'run' uses, and writes selfcheck.csv. A trial takes about "
        "5 s.\n\nExample:\n  tickbench selfcheck --trials 50",
    .flags = TB_FLAG(TRIALS) | TB_FLAG(OUT),
    .run = selfcheck,
};
