/* `run`, and `check`, which is its first half. */
#include "cli/advice.h"
#include "cli/command.h"
#include "cli/show.h"
#include "cli/terminal.h"
#include "core/clock.h"
#include "measure/rounds.h"
#include "measure/screen.h"
#include "store/folder.h"
#include "store/manifest.h"

enum {
    CHECK_BUDGET_FACTOR = 6
};

static void begin_progress(const tb_plan *plan, double pace)
{
    double total = 0;
    for (size_t i = 0; i < plan->count; i++)
        total += pace * plan->jobs[i].budget;
    tb_progress_begin(plan->count, total);
}

static void advise(const tb_plan *plan, const tb_result *result, tb_standing *standings)
{
    size_t index = (size_t)(result->job - plan->jobs);
    standings[index] = tb_standing_of(result);
    for (size_t later = index + 1; later < plan->count; later++)
        if (tb_same_sweep(result->job, &plan->jobs[later]))
            return;
    tb_advise(stdout, standings, index + 1);
}

/* Without a folder, nothing is timed. */
static int work_through(const tb_plan *plan, tb_folder *folder, tb_error *error)
{
    double pace = folder ? 1 : 0.25 / CHECK_BUDGET_FACTOR;
    begin_progress(plan, pace);
    tb_history history = {0};
    tb_standing *standings = tb_buffer(plan->count, sizeof *standings);
    size_t failed = 0, skipped = 0;
    bool stored = true;
    for (const tb_job *job = plan->jobs; stored && job < plan->jobs + plan->count; job++) {
        char title[TB_PARAMS_BYTES];
        tb_job_title(job, title, sizeof title);
        tb_progress_step(title, pace * job->budget);

        int64_t start = tb_now();
        tb_link link = {job->experiment, job->spec, plan->source ? plan->source->copy : -1,
                        .waiting = tb_progress_refresh};
        tb_result result;
        tb_screen(&link, job, &history, &result);
        if (folder)
            tb_time_case(&link, &result, job->budget - tb_seconds_since(start));
        tb_link_close(&link);

        tb_progress_end_step();
        stored = !folder || tb_folder_add(folder, &result, error);
        (folder ? tb_show_timed : tb_show_checked)(&result);
        if (folder)
            advise(plan, &result, standings);
        for (size_t i = 0; i < result.row_count; i++)
            skipped += result.rows[i].checked.outcome == TB_OUTCOME_TOO_SLOW;
        failed += tb_result_fails(&result);
        tb_result_free(&result);
    }
    tb_buffer_free(standings);
    if (!stored)
        return TB_EXIT_USAGE;
    if (skipped > 0)
        printf(
            "Rows that were too slow to %s: %zu. Name a variant with --variant to wait for it.\n",
            folder ? "measure" : "judge", skipped);
    if (failed > 0)
        tb_print(TB_STYLE_BAD, "A variant failed in %zu of %zu cases.\n", failed, plan->count);
    return failed > 0 ? TB_EXIT_FAILED : TB_EXIT_OK;
}

static int run(const tb_options *options, tb_error *error)
{
    tb_request request = tb_options_request(options);
    tb_plan plan;
    if (!tb_plan_make(&request, &plan, error))
        return TB_EXIT_USAGE;
    int status = TB_EXIT_USAGE;
    tb_folder folder;
    json_t *manifest = tb_manifest_make(&plan, options->arguments);
    if (tb_folder_create(&folder, options->value[TB_FLAG_OUT], manifest, error)) {
        status = work_through(&plan, &folder, error);
        if (status != TB_EXIT_USAGE)
            printf("Results are in %s\n", folder.path);
        tb_folder_close(&folder);
    }
    json_decref(manifest);
    tb_plan_free(&plan);
    return status;
}

static int check(const tb_options *options, tb_error *error)
{
    tb_request request = tb_options_request(options);
    tb_plan plan;
    if (!tb_plan_make(&request, &plan, error))
        return TB_EXIT_USAGE;
    /* A check plays two episodes where a run plays a dozen or more. */
    for (size_t i = 0; i < plan.count; i++)
        plan.jobs[i].budget *= CHECK_BUDGET_FACTOR;
    int status = work_through(&plan, NULL, error);
    if (status == TB_EXIT_OK)
        printf("No variant failed in %zu case%s.\n", plan.count, plan.count == 1 ? "" : "s");
    tb_plan_free(&plan);
    return status;
}

const tb_command tb_command_run = {
    .name = "run",
    .summary = "check the variants, time them in paired rounds, and save the results",
    .usage = "[EXPERIMENT...] [FLAGS]",
    .details =
        "With no experiment it runs them all. A variant with a wrong answer is reported and\n"
        "never timed. If --variant leaves out the usual baseline, the first one named is "
        "the\nbaseline.\n\nExample:\n  tickbench run --quick --size 1k",
    .flags = TB_CASE_FLAGS | TB_FLAG(BASELINE) | TB_FLAG(QUICK) | TB_FLAG(FULL) | TB_FLAG(OUT),
    .run = run,
};

const tb_command tb_command_check = {
    .name = "check",
    .summary = "judge the variants' answers, without timing them",
    .usage = "[EXPERIMENT...] [FLAGS]",
    .details = "It plays the cases that 'run' would, and prints the hash of each variant's "
               "answers.\n\nExample:\n  tickbench check --size 1,33,100 --seed 7",
    .flags = TB_CASE_FLAGS | TB_FLAG(QUICK) | TB_FLAG(FULL),
    .run = check,
};
