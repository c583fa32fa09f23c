/* An object's contents follow from when it was taken and how often it was updated, so the oracle
 * keeps those two facts, and shares no code with the variants. */
#include "bench.h"

pool_oracle tb_pool_oracle_start(const pool_tape *tape)
{
    pool_life *lives = tb_buffer(tape->capacity, sizeof *lives);
    for (uint32_t id = 0; id < tape->capacity; id++)
        lives[id] = (pool_life){.live = tape->starts_live[id], .value = tape->start_stamp + id};
    return (pool_oracle){.tape = tape, .lives = lives};
}

uint64_t tb_pool_oracle_word(const pool_life *life, uint32_t word)
{
    return word == 0 ? life->value * (1 + life->updates) : life->value;
}

static void play_step(pool_oracle *oracle, const pool_step *step)
{
    const uint32_t *id = oracle->tape->ids + step->first;
    uint32_t words = oracle->tape->object_bytes / 8;
    for (uint32_t i = 0; i < step->returns; i++, id++) {
        for (uint32_t word = 0; word < words; word++)
            oracle->sum += tb_pool_oracle_word(&oracle->lives[*id], word);
        oracle->lives[*id] = (pool_life){.changed = oracle->tick};
    }
    for (uint32_t i = 0; i < step->takes; i++, id++)
        oracle->lives[*id] =
            (pool_life){.live = true, .value = step->stamp + *id, .changed = oracle->tick};
}

void tb_pool_oracle_tick(pool_oracle *oracle)
{
    const pool_tape *tape = oracle->tape;
    if (oracle->tick == tape->ticks)
        return;
    oracle->tick++;
    for (size_t i = tape->first_step[oracle->tick - 1]; i < tape->first_step[oracle->tick]; i++)
        play_step(oracle, &tape->steps[i]);
    for (uint32_t id = 0; tape->updates && id < tape->capacity; id++)
        oracle->lives[id].updates++;
}
