#include "measure/link.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/units.h"
#include "store/files.h"

enum {
    POLL_MILLISECONDS = 100
};

/* Google Benchmark reads these as it loads, and some have no flag that would override them. */
static void forget_benchmark_variables(void)
{
    size_t kept = 0;
    for (char **each = environ; *each; each++)
        if (strncmp(*each, "BENCHMARK_", strlen("BENCHMARK_")) != 0)
            environ[kept++] = *each;
    environ[kept] = NULL;
}

static void become_worker(const tb_link *link, int socket, pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(2);
    /* Out of the way first, in case one already has the other's number. */
    socket = fcntl(socket, F_DUPFD_CLOEXEC, 10);
    if (link->spec.input)
        dup2(fcntl(link->input, F_DUPFD_CLOEXEC, 10), TB_WORKER_INPUT);
    dup2(socket, TB_WORKER_SOCKET);
    dup2(STDERR_FILENO, STDOUT_FILENO); /* what a variant prints is not a result */
    forget_benchmark_variables();
    /* The running program, even if its file has been rebuilt since. */
    execl("/proc/self/exe", "tickbench", "worker", (char *)NULL);
    _exit(127);
}

static bool start(tb_link *link, tb_error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return tb_fail(error, "cannot start a worker: %s", strerror(errno));
    pid_t parent = getpid(), child = fork();
    if (child == 0)
        become_worker(link, ends[1], parent);
    int cause = errno;
    close(ends[1]);
    if (child < 0) {
        close(ends[0]);
        return tb_fail(error, "cannot start a worker: %s", strerror(cause));
    }
    link->process = child;
    link->socket = ends[0];
    return true;
}

/* Returns its wait status. */
static int stop(tb_link *link)
{
    int status = 0;
    kill(link->process, SIGKILL);
    while (waitpid(link->process, &status, 0) < 0 && errno == EINTR)
        ;
    close(link->socket);
    link->process = 0;
    return status;
}

/* Silence is counted in polls, not by the clock, so that a run that was suspended, or a machine
 * that stalled, does not look like a hang. */
static tb_outcome receive(const tb_link *link, double patience, FILE *line)
{
    bool begun = false;
    for (double silent = 0; silent < patience;) {
        struct pollfd ready = {link->socket, POLLIN, 0};
        if (poll(&ready, 1, POLL_MILLISECONDS) <= 0) {
            silent += POLL_MILLISECONDS / 1000.0;
        } else {
            char chunk[16 * 1024];
            ssize_t count = read(link->socket, chunk, sizeof chunk);
            if (count <= 0)
                return TB_OUTCOME_CRASHED;
            fwrite(chunk, 1, (size_t)count, line);
            begun |= memchr(chunk, '{', (size_t)count) != NULL;
            if (begun && chunk[count - 1] == '\n')
                return TB_OUTCOME_OK;
            silent = 0;
        }
        link->waiting();
    }
    return TB_OUTCOME_TIMEOUT;
}

static json_t *exchange(tb_link *link, json_t *request, double patience, tb_checked *failure)
{
    tb_text line;
    tb_text_begin(&line);
    tb_outcome outcome =
        tb_send(link->socket, request) ? receive(link, patience, line.stream) : TB_OUTCOME_CRASHED;
    tb_text_end(&line);
    json_t *reply = outcome == TB_OUTCOME_OK ? json_loads(line.bytes, 0, NULL) : NULL;
    tb_text_free(&line);
    link->waiting();

    if (reply && !json_object_get(reply, "error"))
        return reply;
    if (reply) {
        tb_checked_fail(failure, TB_OUTCOME_CRASHED, "%s", tb_get_text(reply, "error"));
        json_decref(reply);
        return NULL;
    }
    tb_error death;
    tb_describe_death(stop(link), &death);
    if (outcome == TB_OUTCOME_TIMEOUT)
        tb_checked_fail(failure, outcome, "it was stopped after %s without progress",
                        tb_label_time(patience * 1e9).text);
    else
        tb_checked_fail(failure, TB_OUTCOME_CRASHED, "%s", death.text);
    return NULL;
}

bool tb_link_connect(tb_link *link, tb_error *error)
{
    if (link->process)
        return true;
    if (!start(link, error))
        return false;
    json_t *request = tb_case_to_json(link->experiment, &link->spec);
    json_object_set_new(request, "do", json_string("record"));
    json_object_set_new(request, "input", json_boolean(link->spec.input));
    tb_checked failure;
    json_t *reply = exchange(link, request, INFINITY, &failure);
    if (!reply) {
        tb_link_close(link);
        return tb_fail(error, "the worker could not record the case: %s", failure.note);
    }
    link->ticks = (size_t)tb_get_number(reply, "ticks");
    link->items_per_tick = tb_get_number(reply, "items");
    json_decref(reply);
    return true;
}

json_t *tb_link_ask(tb_link *link, json_t *request, double patience, tb_checked *failure)
{
    tb_error error;
    if (tb_link_connect(link, &error))
        return exchange(link, request, patience, failure);
    json_decref(request);
    tb_checked_fail(failure, TB_OUTCOME_CRASHED, "%s", error.text);
    return NULL;
}

void tb_link_close(tb_link *link)
{
    if (link->process)
        stop(link);
}
