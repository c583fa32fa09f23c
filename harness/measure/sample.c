#include "measure/sample.h"

#include "core/clock.h"
#include "measure/shim.h"
#include "random.h"

typedef struct stage {
    bool touch;
    tb_allocator allocator;
    void *spacer, *player;
} stage;

/* One pass over a large tape does not win the last-level cache back from the variant before, and
 * that would count against whichever variant has the shortest episodes. */
static void warm_up(const stage *on, const tb_subject *subject)
{
    int64_t start = tb_now();
    for (int pass = 0; pass == 0 || (pass < 8 && tb_seconds_since(start) < 0.003); pass++) {
        subject->experiment->reset(on->player);
        subject->experiment->advance(on->player, subject->warm_ticks);
    }
}

static bool stage_open(stage *on, const tb_subject *subject, tb_error *error)
{
    const tb_experiment *experiment = subject->experiment;
    /* The heap would hand out the same addresses in every round, and with them the same luck in
     * the caches. The spacer is too large for the heap's bins of small blocks. */
    on->spacer = tb_buffer(2048 + tb_random_at(subject->placement, 0) % 8192, 1);
    on->touch = true;
    on->allocator = tb_timed_allocator(&on->touch);
    tb_error why = {""};
    if (experiment->open(subject->tape->data, subject->variant, &on->allocator, &on->player,
                         &why) != TB_OK) {
        tb_buffer_free(on->spacer);
        return tb_fail(error, "it opened for the check, but not for timing. %s", why.text);
    }
    warm_up(on, subject);
    on->touch = false;
    return true;
}

static uint64_t stage_close(stage *on, const tb_subject *subject)
{
    uint64_t hash = subject->experiment->observe(on->player);
    subject->experiment->close(on->player);
    tb_buffer_free(on->spacer);
    return hash;
}

bool tb_sample(const tb_subject *subject, size_t episodes, double *nanoseconds, uint64_t *hash,
               tb_error *error)
{
    stage on;
    if (!stage_open(&on, subject, error))
        return false;
    tb_timed_work work = {subject->experiment->reset, subject->experiment->advance, on.player,
                          subject->tape->ticks};
    bool timed = tb_shim_time(&work, episodes, nanoseconds, error);
    *hash = stage_close(&on, subject);
    return timed;
}

bool tb_frames(const tb_subject *subject, size_t episodes, double *nanoseconds, uint64_t *hash,
               tb_error *error)
{
    stage on;
    if (!stage_open(&on, subject, error))
        return false;
    for (size_t episode = 0; episode < episodes; episode++) {
        subject->experiment->reset(on.player);
        for (size_t tick = 0; tick < subject->tape->ticks; tick++) {
            int64_t start = tb_now();
            subject->experiment->advance(on.player, 1);
            *nanoseconds++ = (double)(tb_now() - start);
        }
    }
    *hash = stage_close(&on, subject);
    return true;
}
