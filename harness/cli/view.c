#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>

#include "cli/single.h"
#include "store/files.h"
#include "view/scene.h"
#include "view/svg.h"

/* Plays every variant that can play the case, and returns how many there are. */
static size_t play_all(const tb_single *single, tb_replay *replays, tb_error *error)
{
    const tb_job *job = single->job;
    size_t count = 0;
    for (size_t i = 0; i < job->variants.count; i++) {
        const tb_about *variant = job->variants.variant[i];
        tb_error why;
        if (tb_replay_open(&replays[count], job->experiment, &single->tape, variant, 0, &why) ==
            TB_OK) {
            for (size_t tick = 0; tick < single->ticks; tick++)
                tb_replay_step(&replays[count]);
            count++;
            continue;
        }
        tb_fail(error, "%s cannot play this case: %s", variant->name, why.text);
        if (job->variants.count > 1)
            fprintf(stderr, "tickbench: %s\n", error->text);
    }
    return count;
}

static bool save(const tb_canvas *canvas, const char *path, tb_error *error)
{
    tb_text text;
    tb_text_begin(&text);
    tb_svg_write(canvas, text.stream);
    tb_text_end(&text);
    bool saved = tb_replace_file(AT_FDCWD, path, text.bytes, text.count);
    if (!saved)
        tb_fail(error, "cannot write %s: %s; choose another file with --screenshot", path,
                strerror(errno));
    tb_text_free(&text);
    return saved;
}

static int take_screenshot(const tb_single *single, const char *path, tb_error *error)
{
    tb_replay *replays = tb_buffer(TB_MOST_VARIANTS, sizeof *replays);
    size_t count = play_all(single, replays, error);
    char title[TB_PARAMS_BYTES];
    tb_job_title(single->job, title, sizeof title);
    tb_canvas canvas = {0};
    tb_scene_draw(&canvas, title, replays, count);

    int status = count > 0 && save(&canvas, path, error) ? TB_EXIT_OK : TB_EXIT_USAGE;
    for (tb_replay *replay = replays; replay < replays + count; replay++) {
        if (replay->findings.wrong && status != TB_EXIT_USAGE) {
            fprintf(stderr, "tickbench: %s is wrong: %s\n", replay->variant->name,
                    replay->findings.first_difference);
            status = TB_EXIT_FAILED;
        }
        tb_replay_close(replay);
    }
    tb_canvas_free(&canvas);
    tb_buffer_free(replays);
    return status;
}

static int view(const tb_options *options, tb_error *error)
{
    tb_single single;
    if (!tb_single_open(&single, options, TB_FLAG_TICK, error))
        return TB_EXIT_USAGE;
    const char *path = options->value[TB_FLAG_SCREENSHOT];
    const char *ending = path ? strrchr(path, '.') : NULL;
    int status = TB_EXIT_USAGE;
    if (ending && strcasecmp(ending, ".svg") == 0)
        status = take_screenshot(&single, path, error);
    else
        tb_fail(error, "view draws into an SVG file; give --screenshot FILE.svg");
    tb_single_close(&single);
    return status;
}

const tb_command tb_command_view = {
    .name = "view",
    .summary = "draw the variants side by side",
    .usage = "EXPERIMENT --screenshot FILE.svg [FLAGS]",
    .details =
        "It plays one case: the first workload at a small size, unless told otherwise. Tick "
        "0\nis the start state.\n\n"
        "Example:\n  tickbench view flock --workload fight --tick 300 --screenshot flock.svg",
    .flags = TB_CASE_FLAGS | TB_FLAG(TICK) | TB_FLAG(SCREENSHOT),
    .run = view,
};
