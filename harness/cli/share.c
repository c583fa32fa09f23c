#include "cli/share.h"

#include <unistd.h>

#include "core/names.h"

bool tb_find_shared(const char *name, char path[PATH_MAX])
{
    ssize_t length = readlink("/proc/self/exe", path, PATH_MAX - 1);
    while (length > 0 && path[length - 1] != '/')
        length--;
    path[length > 0 ? length : 0] = '\0';
    tb_append(path, PATH_MAX, "share/%s", name);
    return access(path, R_OK) == 0;
}
