#include "store/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "store/files.h"

#define RESULTS "results"
#define MANIFEST "run.json"

static bool fail_to_write(const tb_folder *folder, tb_error *error)
{
    return tb_fail(error, "cannot write results to %s: %s; choose another folder with --out",
                   folder->path, strerror(errno));
}

/* Runs that start within one second get -2, -3 and so on. */
static bool make_dated_folder(tb_folder *folder)
{
    char stamp[32];
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y%m%dT%H%M%SZ", gmtime(&now));
    snprintf(folder->path, sizeof folder->path, RESULTS "/%s", stamp);
    if (!tb_make_folders(RESULTS))
        return false;
    for (int number = 2; mkdir(folder->path, 0777) != 0; number++) {
        if (errno != EEXIST)
            return false;
        snprintf(folder->path, sizeof folder->path, RESULTS "/%s-%d", stamp, number);
    }
    return true;
}

static void point_latest_at(const tb_folder *folder)
{
    const char *latest = RESULTS "/latest";
    struct stat facts;
    if (lstat(latest, &facts) == 0 && S_ISLNK(facts.st_mode))
        unlink(latest);
    if (symlink(folder->path + strlen(RESULTS "/"), latest) != 0)
        fprintf(stderr, "tickbench: warning: cannot point %s at %s: %s\n", latest, folder->path,
                strerror(errno));
}

static bool has_file(const tb_folder *folder, const char *name)
{
    struct stat facts;
    return fstatat(folder->directory, name, &facts, AT_SYMLINK_NOFOLLOW) == 0;
}

static bool holds_results(const tb_folder *folder)
{
    bool found = has_file(folder, MANIFEST);
    for (size_t i = 0; i < TB_TABLE_COUNT; i++)
        found |= has_file(folder, tb_tables[i].file);
    return found;
}

static bool write_manifest(const tb_folder *folder, const json_t *manifest)
{
    tb_text text;
    tb_text_begin(&text);
    json_dumpf(manifest, text.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    fputc('\n', text.stream);
    tb_text_end(&text);
    bool written = tb_replace_file(folder->directory, MANIFEST, text.bytes, text.count);
    tb_text_free(&text);
    return written;
}

static bool write_empty_files(const tb_folder *folder, const json_t *manifest, tb_error *error)
{
    bool ok = write_manifest(folder, manifest);
    for (const tb_table *table = tb_tables; ok && table < tb_tables + TB_TABLE_COUNT; table++)
        ok = tb_replace_file(folder->directory, table->file, table->header, strlen(table->header));
    if (ok)
        return true;
    fail_to_write(folder, error);
    unlinkat(folder->directory, MANIFEST, 0);
    for (size_t i = 0; i < TB_TABLE_COUNT; i++)
        unlinkat(folder->directory, tb_tables[i].file, 0);
    return false;
}

static bool claim(const tb_folder *folder, tb_error *error)
{
    if (flock(folder->directory, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return tb_fail(error, "another run is writing to %s; choose another folder with --out",
                       folder->path);
    if (holds_results(folder))
        return tb_fail(error,
                       "%s already holds results, which are never overwritten; choose another "
                       "folder with --out",
                       folder->path);
    return true;
}

bool tb_folder_create(tb_folder *folder, const char *path, const json_t *manifest, tb_error *error)
{
    snprintf(folder->path, sizeof folder->path, "%s", path ? path : "");
    bool made = path ? tb_make_folders(path) : make_dated_folder(folder);
    folder->directory = made ? open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (folder->directory < 0)
        return fail_to_write(folder, error);
    if (!claim(folder, error) || !write_empty_files(folder, manifest, error)) {
        tb_folder_close(folder);
        return false;
    }
    folder->becomes_latest = !path;
    return true;
}

static bool append_rows(int file, const tb_table *table, const tb_result *result)
{
    tb_text text;
    tb_text_begin(&text);
    for (size_t i = 0; i < result->row_count; i++)
        table->write(text.stream, result, &result->rows[i]);
    tb_text_end(&text);
    bool written = tb_write_all(file, text.bytes, text.count);
    tb_text_free(&text);
    return written;
}

bool tb_folder_add(tb_folder *folder, const tb_result *result, tb_error *error)
{
    int files[TB_TABLE_COUNT];
    off_t lengths[TB_TABLE_COUNT];
    size_t opened = 0;
    bool ok = true;
    while (ok && opened < TB_TABLE_COUNT) {
        int file = openat(folder->directory, tb_tables[opened].file, O_WRONLY | O_CLOEXEC);
        if (file < 0) {
            ok = false;
            break;
        }
        files[opened] = file;
        lengths[opened] = lseek(file, 0, SEEK_END);
        ok = append_rows(file, &tb_tables[opened++], result);
    }
    if (!ok)
        fail_to_write(folder, error);
    while (opened-- > 0) {
        if (!ok && ftruncate(files[opened], lengths[opened]) != 0)
            fail_to_write(folder, error);
        close(files[opened]);
    }
    if (ok && folder->becomes_latest)
        point_latest_at(folder);
    folder->becomes_latest &= !ok;
    return ok;
}

void tb_folder_close(tb_folder *folder)
{
    close(folder->directory);
}
