/* The result folder that a run writes. */
#ifndef TB_FOLDER_H
#define TB_FOLDER_H

#include <jansson.h>
#include <limits.h>

#include "store/tables.h"

typedef struct tb_folder {
    char path[PATH_MAX];
    int directory;
    bool becomes_latest; /* once it holds a case */
} tb_folder;

/* Makes the folder and its five files, or refuses if it holds results. With a NULL `path` it is
 * results/<UTC time>, and results/latest will point to it. */
bool tb_folder_create(tb_folder *folder, const char *path, const json_t *manifest, tb_error *error);

/* Stores a finished case, whole or not at all. */
bool tb_folder_add(tb_folder *folder, const tb_result *result, tb_error *error);

void tb_folder_close(tb_folder *folder);

#endif
