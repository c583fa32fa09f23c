/* One order for pairs, whichever variant found them. */
#include <stdlib.h>

#include "broadphase.h"

static uint64_t rank_of(const tb_broadphase_pair *pair)
{
    return (uint64_t)pair->first << 32 | pair->second;
}

static int compare(const void *a, const void *b)
{
    return (rank_of(a) > rank_of(b)) - (rank_of(a) < rank_of(b));
}

void tb_broadphase_sort(tb_broadphase_pair *pairs, size_t count)
{
    if (count > 1)
        qsort(pairs, count, sizeof *pairs, compare);
}
