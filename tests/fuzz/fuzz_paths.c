/* Whatever the assembler accepts must survive the disassembler, and play as the oracle says. A
 * tick that hangs meets the fuzzer's time limit. */
#include <string.h>

#include "core/cases.h"
#include "core/registry.h"
#include "core/replay.h"
#include "fuzz.h"
#include "path_program.h"

enum {
    PLAYED_TICKS = 48
};

static void round_trip(const tb_path_program *program)
{
    size_t length = tb_path_disassemble(program, NULL, 0);
    char *text = tb_buffer(length + 1, 1);
    tb_path_disassemble(program, text, length + 1);
    tb_path_program again;
    tb_path_error error;
    if (tb_path_assemble(text, length, &tb_buffer_allocator, &again, &error) != TB_OK)
        tb_fuzz_fail("line %u of the listing is refused: %s\n%s", error.line, error.text, text);
    if (again.word_count != program->word_count ||
        memcmp(again.words, program->words, again.word_count * sizeof *again.words) != 0)
        tb_fuzz_fail("the listing assembles to other words:\n%s", text);
    tb_path_release(&again, &tb_buffer_allocator);
    tb_buffer_free(text);
}

static void play(const tb_input *input, uint32_t aliens)
{
    static const char *const variants[] = {"bytecode", "threaded", "baked", "simd"};
    tb_error error;
    const tb_experiment *paths = tb_experiment_find("paths", &error);
    tb_case spec = tb_case_standard(paths, 0, aliens, 1);
    spec.input = input;
    spec.as_given = true;
    for (size_t i = 0; paths->parameters[i].name; i++)
        if (strcmp(paths->parameters[i].name, "target") == 0)
            spec.parameters[i] = (double)(input->length % aliens);
    tb_tape tape = paths->record(&spec);
    for (size_t i = 0; i < TB_COUNT(variants); i++) {
        tb_replay replay;
        if (tb_replay_open(&replay, paths, &tape, tb_variant_find(paths, variants[i]), 0xcd,
                           &error) == TB_UNSUPPORTED)
            continue;
        for (int tick = 0; tick < PLAYED_TICKS; tick++)
            tb_replay_step(&replay);
        if (replay.findings.wrong)
            tb_fuzz_fail("%s is judged wrong: %s", variants[i], replay.findings.first_difference);
        tb_replay_close(&replay);
    }
    paths->discard(tape.data);
}

int tb_fuzz_paths(const uint8_t *bytes, size_t count)
{
    tb_path_program program;
    tb_path_error error = {0};
    if (tb_path_assemble((const char *)bytes, count, &tb_buffer_allocator, &program, &error) !=
        TB_OK) {
        if (error.line == 0 || error.column == 0 || strncmp(error.text, "expected ", 9) != 0 ||
            strpbrk(error.text, "\r\n"))
            tb_fuzz_fail("a poor refusal: %u:%u: %s", error.line, error.column, error.text);
        return 0;
    }
    round_trip(&program);
    /* The reader of --input lets no NUL through, even in a comment. */
    if (!memchr(bytes, 0, count)) {
        char *text = memcpy(tb_buffer_zeroed(count + 1, 1), bytes, count);
        play(&(tb_input){.name = "fuzz", .text = text, .length = count}, program.alien_count);
        tb_buffer_free(text);
    }
    tb_path_release(&program, &tb_buffer_allocator);
    return 0;
}
