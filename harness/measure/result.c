#include "measure/result.h"

#include <string.h>

const tb_row *tb_result_baseline(const tb_result *result)
{
    for (size_t i = 0; i < result->row_count; i++)
        if (tb_row_ok(&result->rows[i]))
            return &result->rows[i];
    return NULL;
}

static double tick_ns(const tb_result *result, const tb_row *row, size_t round)
{
    return row->samples[round].ns / (double)(row->episodes * result->ticks);
}

/* Noise that slows a whole round cancels in that round's ratio. */
tb_interval tb_paired_speedup(const tb_result *result, const tb_row *row, const tb_row *over)
{
    double *ratios = tb_buffer(result->rounds, sizeof *ratios);
    for (size_t round = 0; round < result->rounds; round++)
        ratios[round] = tick_ns(result, over, round) / tick_ns(result, row, round);
    tb_interval speedup = tb_median_interval(ratios, result->rounds);
    tb_buffer_free(ratios);
    return speedup;
}

static void summarise_samples(const tb_result *result, tb_row *row)
{
    double *values = tb_buffer(result->rounds, sizeof *values);
    for (size_t round = 0; round < result->rounds; round++)
        values[round] = tick_ns(result, row, round);
    row->tick_ns = tb_median_interval(values, result->rounds);
    row->speedup = tb_paired_speedup(result, row, tb_result_baseline(result));
    tb_buffer_free(values);
}

static void summarise_frames(tb_row *row)
{
    double *values = tb_buffer(row->frame_count, sizeof *values);
    if (row->frame_count > 0)
        memcpy(values, row->frames, row->frame_count * sizeof *values);
    row->p50_ns = tb_percentile(values, row->frame_count, 50);
    row->p99_ns = tb_percentile(values, row->frame_count, 99);
    row->max_ns = tb_percentile(values, row->frame_count, 100);
    tb_buffer_free(values);
}

void tb_result_summarise(tb_result *result)
{
    for (tb_row *row = result->rows; row < result->rows + result->row_count; row++) {
        if (tb_row_ok(row)) {
            summarise_samples(result, row);
            summarise_frames(row);
        }
    }
}

bool tb_result_fails(const tb_result *result)
{
    for (size_t i = 0; i < result->row_count; i++)
        if (tb_outcome_fails(result->rows[i].checked.outcome))
            return true;
    return false;
}

void tb_result_free(tb_result *result)
{
    for (size_t i = 0; i < result->row_count; i++) {
        tb_buffer_free(result->rows[i].samples);
        tb_buffer_free(result->rows[i].frames);
    }
    result->row_count = 0;
}
