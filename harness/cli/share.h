/* The files that the build puts beside the program. */
#ifndef TB_SHARE_H
#define TB_SHARE_H

#include <limits.h>

#include "tickbench.h"

/* Gives the path of share/NAME, and returns whether it is there. */
bool tb_find_shared(const char *name, char path[PATH_MAX]);

#endif
