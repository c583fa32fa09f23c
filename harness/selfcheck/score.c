#include "selfcheck/score.h"

#include <math.h>
#include <string.h>

#include "measure/stats.h"
#include "store/csv.h"

static const char *method_of(const tb_score_line *line)
{
    return line->sequential ? "sequential" : "paired";
}

static double median_ratio(const tb_score_line *line)
{
    return tb_median_interval(line->ratios, line->trials).median;
}

static double p95_error(const tb_score_line *line)
{
    double *errors = tb_buffer(line->trials, sizeof *errors);
    for (size_t i = 0; i < line->trials; i++)
        errors[i] = fabs(line->ratios[i] / line->true_ratio - 1);
    double error = tb_percentile(errors, line->trials, 95);
    tb_buffer_free(errors);
    return error;
}

void tb_score_write_csv(FILE *out, const tb_score_line *lines, size_t count)
{
    fputs("method,kernel,true_ratio,trials,called_different,median_ratio,p95_error\n", out);
    for (const tb_score_line *line = lines; line < lines + count; line++) {
        fprintf(out, "%s,%s,%g,%zu,%zu", method_of(line), line->kernel, line->true_ratio,
                line->trials, line->called_different);
        tb_csv_number(out, median_ratio(line));
        tb_csv_number(out, p95_error(line));
        fputc('\n', out);
    }
}

/* Prints what the paired method got wrong on this line, if it missed its target. */
static bool falls_short(FILE *out, const tb_score_line *line)
{
    double median = median_ratio(line);
    if (line->sequential)
        return false;
    if (line->true_ratio == 1 && 50 * line->called_different > line->trials)
        fprintf(out, "Identical %s code was called different in %zu of %zu trials.\n", line->kernel,
                line->called_different, line->trials);
    else if (line->true_ratio == 1.05 && 20 * line->called_slower < 19 * line->trials)
        fprintf(out, "5%% more %s work was found in only %zu of %zu trials.\n", line->kernel,
                line->called_slower, line->trials);
    else if (line->true_ratio == 2 && (median < 1.94 || median > 2.06))
        fprintf(out, "Twice the %s work read as %.2f times.\n", line->kernel, median);
    else
        return false;
    return true;
}

void tb_score_describe(FILE *out, const tb_score_line *lines, size_t count)
{
    fputs(
        "method      kernel   true ratio  called different  median ratio  95th-percentile error\n",
        out);
    double worst[2] = {0, 0};
    for (const tb_score_line *line = lines; line < lines + count; line++) {
        fprintf(out, "%-11s %-8s %10.2f  %9zu of %-3zu  %12.3f  %20.1f%%\n", method_of(line),
                line->kernel, line->true_ratio, line->called_different, line->trials,
                median_ratio(line), 100 * p95_error(line));
        worst[line->sequential] = fmax(worst[line->sequential], p95_error(line));
    }
    fprintf(
        out,
        "\nAt the 95th percentile, paired rounds were off by up to %.1f%%, and timing all of one "
        "and\nthen all of the other by up to %.1f%%.\n",
        100 * worst[0], 100 * worst[1]);

    bool short_of_target = false;
    for (const tb_score_line *line = lines; line < lines + count; line++)
        short_of_target |= falls_short(out, line);
    fputs(short_of_target
              ? "Verdict: this machine cannot be trusted with small differences just now. Close "
                "other\nprograms, or give each case more time with --full.\n"
              : "Verdict: this machine can be trusted. In 0.3 s, paired rounds find a difference "
                "of 5%\nand do not invent one.\n",
          out);
}
