#include "measure/worker.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/clock.h"
#include "core/registry.h"
#include "measure/protocol.h"
#include "measure/sample.h"
#include "store/source.h"

/* A worker plays one case. */
typedef struct worker {
    const tb_experiment *experiment;
    tb_source *source;
    tb_case spec;
    tb_tape tape;
} worker;

static void beat(void)
{
    static int64_t last;
    if (tb_seconds_since(last) < 0.1)
        return;
    last = tb_now();
    send(TB_WORKER_SOCKET, "\n", 1, MSG_NOSIGNAL);
}

static json_t *record(worker *self, const json_t *request, tb_error *error)
{
    const tb_experiment *experiment = tb_experiment_find(tb_get_text(request, "experiment"), error);
    if (!experiment || !tb_case_from_json(request, experiment, &self->spec, error))
        return NULL;
    if (json_is_true(json_object_get(request, "input"))) {
        self->source = tb_source_adopt(TB_WORKER_INPUT, "the input", experiment, error);
        if (!self->source)
            return NULL;
        self->spec.input = &self->source->input;
        /* A smaller size asks for the first rows, to see how the cost grows. */
        if (self->spec.size < self->source->size)
            self->source->input.rows =
                self->source->input.rows * self->spec.size / self->source->size;
    }
    self->experiment = experiment;
    self->tape = experiment->record(&self->spec);
    return json_pack("{sI sf}", "ticks", (json_int_t)self->tape.ticks, "items",
                     self->tape.items_per_tick);
}

/* In a child, so that a variant that scribbles on memory cannot spoil the tape for the others. */
static json_t *check(const worker *self, const tb_about *variant, double allowance, tb_error *error)
{
    struct outcome {
        tb_checked checked;
        bool finished;
    } *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t child = shared == MAP_FAILED ? -1 : fork();
    if (child < 0) {
        tb_fail(error, "cannot start a process: %s", strerror(errno));
        return NULL;
    }
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        shared->checked = tb_check(self->experiment, &self->tape, variant, allowance, beat);
        shared->finished = true;
        fflush(stdout);
        _exit(0);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        ;
    json_t *reply = NULL;
    if (shared->finished)
        reply = tb_checked_to_json(self->experiment, &shared->checked);
    else
        tb_describe_death(status, error);
    munmap(shared, sizeof *shared);
    return reply;
}

static json_t *sample(const tb_subject *subject, size_t episodes, tb_error *error)
{
    double nanoseconds;
    uint64_t hash;
    if (!tb_sample(subject, episodes, &nanoseconds, &hash, error))
        return NULL;
    return json_pack("{sf so}", "ns", nanoseconds, "hash", tb_json_hex(hash));
}

static json_t *frames(const tb_subject *subject, size_t episodes, tb_error *error)
{
    size_t count = episodes * subject->tape->ticks;
    double *nanoseconds = tb_buffer(count, sizeof *nanoseconds);
    uint64_t hash;
    json_t *reply = NULL;
    if (tb_frames(subject, episodes, nanoseconds, &hash, error)) {
        json_t *times = json_array();
        for (size_t i = 0; i < count; i++)
            json_array_append_new(times, json_integer((json_int_t)nanoseconds[i]));
        reply = json_pack("{so so}", "ns", times, "hash", tb_json_hex(hash));
    }
    tb_buffer_free(nanoseconds);
    return reply;
}

static json_t *answer(worker *self, const json_t *request, tb_error *error)
{
    const char *action = tb_get_text(request, "do"), *name = tb_get_text(request, "variant");
    if (!self->experiment)
        return record(self, request, error);
    const tb_about *variant = tb_variant_find(self->experiment, name);
    if (!variant) {
        tb_fail(error, "%s has no variant '%s' in this build", self->experiment->name, name);
        return NULL;
    }
    if (strcmp(action, "check") == 0)
        return check(self, variant, tb_get_number(request, "allowance"), error);

    tb_subject subject = {self->experiment, &self->tape, variant,
                          (size_t)tb_get_number(request, "warm_ticks"),
                          tb_get_hex(request, "placement")};
    size_t episodes = (size_t)tb_get_number(request, "episodes");
    if (strcmp(action, "sample") == 0)
        return sample(&subject, episodes, error);
    if (strcmp(action, "frames") == 0)
        return frames(&subject, episodes, error);
    tb_fail(error, "this build does not know the request '%s'", action);
    return NULL;
}

int tb_worker_serve(void)
{
    FILE *requests = fdopen(TB_WORKER_SOCKET, "r");
    if (!requests) {
        fputs("tickbench: 'worker' is for the program's own use; try 'tickbench run'\n", stderr);
        return 2;
    }
    worker self = {0};
    char *line = NULL;
    size_t capacity = 0;
    for (bool connected = true; connected && getline(&line, &capacity, requests) > 0;) {
        tb_error error = {""};
        json_t *request = json_loads(line, 0, NULL);
        json_t *reply = answer(&self, request, &error);
        json_decref(request);
        connected = tb_send(TB_WORKER_SOCKET,
                            reply ? reply : json_pack("{so}", "error", tb_json_text(error.text)));
    }
    free(line);
    fclose(requests);
    if (self.experiment)
        self.experiment->discard(self.tape.data);
    tb_source_close(self.source);
    return 0;
}
