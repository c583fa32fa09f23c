#include "cli/single.h"
#include "core/names.h"
#include "core/replay.h"

static int print_trace(const tb_single *single, tb_error *error)
{
    const tb_experiment *experiment = single->job->experiment;
    const tb_about *variant = single->job->variants.variant[0];
    tb_replay replay;
    tb_error why;
    if (tb_replay_open(&replay, experiment, &single->tape, variant, 0, &why) != TB_OK) {
        tb_fail(error, "%s cannot play this case: %s", variant->name, why.text);
        return TB_EXIT_USAGE;
    }
    puts(experiment->trace_header);
    for (size_t tick = 0; tick < single->ticks && !ferror(stdout); tick++) {
        tb_replay_step(&replay);
        if (!experiment->trace(replay.player, stdout))
            break;
    }
    bool wrong = replay.findings.wrong;
    if (wrong)
        fprintf(stderr, "tickbench: %s is wrong: %s\n", variant->name,
                replay.findings.first_difference);
    tb_replay_close(&replay);
    return wrong ? TB_EXIT_FAILED : TB_EXIT_OK;
}

static int trace(const tb_options *options, tb_error *error)
{
    tb_single single;
    if (!tb_single_open(&single, options, TB_FLAG_TICKS, error))
        return TB_EXIT_USAGE;
    int status = TB_EXIT_USAGE;
    if (options->value[TB_FLAG_VARIANT] && single.job->variants.count == 1) {
        status = print_trace(&single, error);
    } else {
        tb_choices choices = {0};
        for (size_t i = 0; i < single.job->variants.count; i++)
            tb_choices_add(&choices, single.job->variants.variant[i]->name);
        tb_fail(error, "trace takes one --variant; choose from %s", choices.list);
    }
    tb_single_close(&single);
    return status;
}

const tb_command tb_command_trace = {
    .name = "trace",
    .summary = "print one variant's answers as CSV",
    .usage = "EXPERIMENT --variant V [FLAGS]",
    .details = "It plays one case: the first workload at a small size, unless told otherwise. An\n"
               "--input file keeps its order. The answers are judged too, and a wrong one makes\n"
               "the exit status 1.\n\n"
               "Example:\n  tickbench trace hits --variant slab --size 8 --ticks 1",
    .flags = TB_CASE_FLAGS | TB_FLAG(TICKS),
    .run = trace,
};
