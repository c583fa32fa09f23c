#include "measure/ration.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/build.h"
#include "core/memory.h"
#include "core/units.h"

/* The sanitizers map far more than they use, so they get no limit. */
void tb_ration_begin(tb_ration *ration, double case_bytes)
{
    *ration = (tb_ration){.limit = INFINITY};
    struct rlimit limit;
    if (tb_build.sanitized || getrlimit(RLIMIT_DATA, &limit) != 0)
        return;
    rlim_t most = (rlim_t)fmin(0x1p30 + 4 * case_bytes, tb_machine_bytes());
    limit.rlim_cur = most < limit.rlim_cur ? most : limit.rlim_cur;
    setrlimit(RLIMIT_DATA, &limit);
    ration->limit = (double)limit.rlim_cur;
}

/* The sixth figure of statm. Without stdio, since there may be no memory left for it. */
static double data_bytes(void)
{
    char line[160] = "", *next = line;
    int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    bool got = read(file, line, sizeof line - 1) > 0;
    close(file);
    double pages = 0;
    for (int field = 0; got && field < 6; field++)
        pages = strtod(next, &next);
    return pages * (double)sysconf(_SC_PAGESIZE);
}

bool tb_ration_charge(tb_ration *ration, const tb_about *variant, tb_error *error)
{
    double before = ration->used;
    ration->used = data_bytes();
    if (!variant)
        return true;
    size_t i = 0;
    while (i + 1 < TB_MOST_VARIANTS && ration->variants[i] && ration->variants[i] != variant)
        i++;
    ration->variants[i] = variant;
    ration->kept[i] += ration->used - before;
    return ration->kept[i] < ration->limit / 2 ||
           tb_fail(error, "it leaks memory: it has kept %s after closing",
                   tb_label_bytes(ration->kept[i]).text);
}
