/* From words to the steps of path_steps.h. */
#include <string.h>

#include "path_steps.h"

static uint16_t past_toggle(const tb_path_program *program, uint32_t at)
{
    bool toggle =
        at < program->word_count &&
        program->words[at] == TB_PATH_CONTROL + TB_PATH_TOGGLE;
    return (uint16_t)(at + toggle);
}

static tb_path_step decode(const tb_path_program *program, uint32_t at,
                           bool offsets)
{
    const uint16_t *word = &program->words[at];
    tb_path_op op = tb_path_op_of(word[0], offsets);
    tb_path_step step = {.op = (uint16_t)op};
    step.operand = op < TB_PATH_RETURN ? word[1] : 0;
    at += tb_path_length(word);
    if (op == TB_PATH_LOOP && offsets && tb_path_is_pair(word[2]) &&
        word[4] == TB_PATH_CONTROL + TB_PATH_NEXT) {
        step.op = TB_PATH_OFFSET;
        step.x = (int16_t)word[2];
        step.y = (int16_t)word[3];
        at += 4;
    } else if (op <= TB_PATH_OFFSET) {
        step.x = (int16_t)word[0];
        step.y = (int16_t)word[1];
        step.operand = 1;
    } else if (op == TB_PATH_PAUSE) {
        step.op = TB_PATH_OFFSET;
    } else if (op == TB_PATH_NEXT || op == TB_PATH_GOSUB) {
        step.operand = past_toggle(program, word[1]);
    }
    step.next = past_toggle(program, at);
    return step;
}

tb_status tb_path_decode(tb_paths *world, const tb_allocator *allocator)
{
    const tb_path_program *program = world->def.program;
    uint32_t count = program->word_count;
    tb_path_step *steps =
        tb_allocate_array(allocator, count, sizeof *steps);
    if (!steps)
        return TB_NO_MEMORY;
    world->code = memset(steps, 0, count * sizeof *steps);

    bool offsets = false;
    for (uint32_t at = program->alien_count; at < count;
         at += tb_path_length(&program->words[at])) {
        steps[at] = decode(program, at, offsets);
        offsets ^= steps[at].op == TB_PATH_TOGGLE;
        offsets &= steps[at].op != TB_PATH_END;
    }
    for (uint32_t at = 0; at < count; at++)
        if (steps[at].op <= TB_PATH_SEEK)
            steps[at].instants_follow =
                steps[steps[at].next].op > TB_PATH_SEEK;
    return TB_OK;
}
