#include "cli/command.h"
#include "cli/show.h"
#include "cli/terminal.h"
#include "measure/trial.h"

static int check(const tb_options *options, tb_error *error)
{
    tb_request request = tb_options_request(options);
    request.method.untimed = true;
    tb_plan plan;
    if (!tb_plan_make(&request, &plan, error))
        return TB_EXIT_USAGE;

    tb_progress_begin_plan(&plan, 0, 0.25);
    tb_bench bench = {plan.source, .waiting = tb_progress_refresh};
    size_t failed = 0, too_slow = 0;
    for (const tb_job *job = plan.jobs; job < plan.jobs + plan.count; job++) {
        tb_result result;
        tb_progress_job(job);
        tb_trial(&bench, job, &result);
        tb_progress_end_step();
        tb_show_checked(&result);
        failed += tb_result_fails(&result);
        too_slow += tb_result_count(&result, TB_OUTCOME_TOO_SLOW);
        tb_result_free(&result);
    }
    tb_show_totals(plan.count, failed, too_slow);
    tb_plan_free(&plan);
    return failed > 0 ? TB_EXIT_FAILED : TB_EXIT_OK;
}

const tb_command tb_command_check = {
    .name = "check",
    .summary = "judge the variants' answers, without timing them",
    .usage = "[EXPERIMENT...] [FLAGS]",
    .details = "It plays the cases that 'run' would, and prints the hash of each variant's "
               "answers.\n\nExample:\n  tickbench check --size 1,33,100 --seed 7",
    .flags = TB_CASE_FLAGS | TB_FLAG(QUICK) | TB_FLAG(FULL),
    .run = check,
};
