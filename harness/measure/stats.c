#include "measure/stats.h"

#include <math.h>
#include <stdlib.h>

static int compare(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

/* How many values fall below the true median is binomial, with p = 1/2. The terms are kept as
 * logarithms, since 2 to the -count underflows. */
size_t tb_interval_rank(size_t count)
{
    double log_term = -(double)count * log(2.0), tail = 0;
    size_t rank = 0;
    for (; rank < count / 2; rank++) {
        tail += exp(log_term);
        if (tail > 0.025)
            break;
        log_term += log((double)(count - rank) / (double)(rank + 1));
    }
    return rank;
}

tb_interval tb_median_interval(double *values, size_t count)
{
    if (count == 0)
        return (tb_interval){NAN, NAN, NAN};
    qsort(values, count, sizeof *values, compare);
    size_t rank = tb_interval_rank(count);
    return (tb_interval){(values[(count - 1) / 2] + values[count / 2]) / 2,
                         rank ? values[rank - 1] : NAN, rank ? values[count - rank] : NAN};
}

double tb_interval_reach(tb_interval interval)
{
    return fmax(interval.high - interval.median, interval.median - interval.low) / interval.median;
}

double tb_percentile(double *values, size_t count, unsigned percent)
{
    if (count == 0)
        return NAN;
    qsort(values, count, sizeof *values, compare);
    size_t rank = (count * percent + 99) / 100;
    return values[rank > 0 ? rank - 1 : 0];
}

tb_verdict tb_verdict_of(tb_interval speedup)
{
    if (speedup.low > 1.02)
        return TB_FASTER;
    if (speedup.high < 0.98)
        return TB_SLOWER;
    return speedup.low >= 0.98 && speedup.high <= 1.02 ? TB_SAME : TB_UNCLEAR;
}

const char *tb_verdict_name(tb_verdict verdict)
{
    static const char *const names[] = {"faster", "slower", "same", "unclear"};
    return names[verdict];
}
