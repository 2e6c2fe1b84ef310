// Each program runs some code, changes it in one way, and runs it again.
#include "sim/stimulus/cache_programs.hpp"

#include "sim/stimulus/directed.hpp"

#include <algorithm>

namespace comet2::check {
namespace {

using enum Opcode;

/// So many pieces of `words` each, or as many as fill half of a small memory.
unsigned pieces_for(const sim::MemoryMap& map, unsigned pieces, unsigned words) {
    return std::clamp(map.words() / 2 / words, 1U, pieces);
}

} // namespace

TestProgram patches_in_a_row(Random& random) {
    constexpr unsigned instructions = 6;
    TestProgram program;
    const Label routine = program.new_label();
    const auto any_instruction = [&] { return 2 * static_cast<int>(random.below(instructions)); };
    for (unsigned round = 0; round < 6; ++round) {
        // Entering halfway leaves some of the patched words unfetched.
        program.add(LAD, 1, number(0));
        program.add(CALL, 0, at(routine, round == 0 ? 0 : any_instruction()));
        show_gr1(program);
        program.add(LAD, 2, number(random.word()));
        for (unsigned n = random.between(2, 4); n > 0; --n) {
            program.add(ST, 2, at(routine, any_instruction() + 1));
        }
    }
    program.stop();
    program.define(routine);
    for (unsigned n = 0; n < instructions; ++n) {
        program.add(LAD, 1, number(random.word()), 1).is_aimed = false;
    }
    program.add(RET);
    place_anywhere(program, random);
    return program;
}

TestProgram patched_jump(Random& random) {
    constexpr int words_behind = 4;
    TestProgram program;
    const Label jump = program.new_label();
    const std::array targets{program.new_label(), program.new_label()};
    program.add(LAD, 1, number(random.between(1, 0x7FFF)));
    program.add(LD_R, 1, 1);
    for (unsigned n = 0; n < 3; ++n) {
        program.add(CALL, 0, at(jump));
    }
    program.add(LAD, 2, at(targets[1]));
    program.add(ST, 2, at(jump, 1));
    program.add(LAD, 2, number(0));
    for (int n = 0; n < words_behind; ++n) {
        if (random.percent(75)) {
            program.add(ST, 2, at(jump, 2 + n));
        }
    }
    program.add(CALL, 0, at(jump));
    show_gr1(program);
    program.stop();

    program.define(jump);
    program.add(random.pick(std::array{JNZ, JPL, JUMP}), 0, at(targets[0]));
    for (int n = 0; n < words_behind; ++n) {
        program.add(NOP);
    }
    for (const Label target : targets) {
        program.stop();
        program.define(target);
        program.add(LAD, 1, number(random.word()));
        program.add(RET);
    }
    place_anywhere(program, random);
    return program;
}

TestProgram aliased_store(unsigned n, Random& random) {
    TestProgram program;
    const Label patched = program.new_label();
    program.add(LAD, 2, number(3));
    program.add(LAD, 3, number(1));
    const Label top = program.mark();
    program.add(ST, 2, at(patched, 1 + (32 << n)));
    program.add(ST, 2, at(patched, 1));
    program.define(patched);
    program.add(LAD, 1, number(random.word()));
    show_gr1(program);
    program.add(SUBA_R, 2, 3);
    program.add(JNZ, 0, at(top));
    program.stop();
    place_anywhere(program, random);
    return program;
}

TestProgram service_over_tiny_program(const Dialect& dialect, Random& random) {
    TestProgram program;
    const Label routine = program.mark();
    program.add(LAD, 1, number(random.below(0x8000)));
    program.add(RET);
    program.entry = program.mark();
    program.add(CALL, 0, at(routine));
    // The input has ended, so the system stores a length of -1 over the routine's constant.
    program.add(LAD, 1, number(0x0100));
    program.add(LAD, 2, at(routine, 1));
    program.add(SVC, 0, number(dialect.read_service));
    program.add(CALL, 0, at(routine));
    show_gr1(program);
    program.stop();
    place_anywhere(program, random);
    return program;
}

TestProgram service_over_every_line(const Dialect& dialect, const sim::MemoryMap& map,
                                    Random& random) {
    // The input has ended, so a read stores a length of -1 at GR2. The buttons put 0 at GR1.
    constexpr Word read_buttons = 0x11;
    constexpr Word read_bytes = 0x14;
    const std::array services{dialect.read_service, read_buttons, read_bytes};
    TestProgram program;
    for (unsigned n = pieces_for(map, 410, 10); n > 0; --n) {
        const Label patched = program.new_label();
        program.add(LAD, 1, at(patched, 1));
        program.add(LAD, 2, at(patched, 1));
        program.add(SVC, 0, number(random.pick(services)));
        program.define(patched);
        program.add(LAD, 1, number(random.between(1, 0xFFFE)));
        show_gr1(program);
    }
    program.stop();
    place_anywhere(program, random);
    return program;
}

TestProgram patches_before_reset(const sim::MemoryMap& map, Random& random) {
    constexpr unsigned line_words = 16;
    TestProgram program;
    std::vector<Label> pieces(pieces_for(map, 64, line_words));
    std::ranges::generate(pieces, [&] { return program.new_label(); });
    const Label patch = program.new_label();
    const Label wait = program.new_label();
    const auto end_line = [&] { program.space(line_words - program.size() % line_words); };

    // The start and the wait share lines with the pieces, so that they replace none in a cache.
    program.add(LAD, 1, number(0));
    program.add(LAD, 3, at(patch));
    for (std::size_t n = 0; n < pieces.size(); ++n) {
        program.define(pieces[n]);
        program.add(LAD, 1, number(random.word()), 1).is_aimed = false;
        if (n + 1 < pieces.size()) {
            program.add(JUMP, 0, at(pieces[n + 1]));
            end_line();
        }
    }
    show_gr1(program);
    program.add(JUMP, 0, number(0), 3).is_aimed = false;
    // The wait patches itself, and so is long on the cores that have a cache.
    program.define(wait);
    program.add(ST, 2, at(wait, 3));
    program.add(LAD, 1, number(0));
    program.add(SUBA_R, 2, 4);
    program.add(JNZ, 0, at(wait));
    program.stop();

    program.define(patch);
    program.add(LAD, 2, number(pieces.size() / 2 + 1));
    for (const Label piece : pieces) {
        program.add(ST, 2, at(piece, 1));
    }
    program.add(LAD, 3, at(wait));
    program.add(LAD, 4, number(1));
    program.add(JUMP, 0, at(pieces.front()));
    program.place(no_label, static_cast<Word>(line_words * random.between(0x200, 0x600)));
    return program;
}

TestProgram long_dependent_run(const sim::MemoryMap& map, Random& random) {
    TestProgram program;
    program.add(LAD, 1, number(random.word()));
    program.add(LAD, 2, number(random.word()));
    // Neither step loses a bit of GR1, so a mistake anywhere shows at the end.
    for (unsigned n = pieces_for(map, 1536, 3); n > 0; --n) {
        program.add(XOR_R, 1, 2);
        program.add(LAD, 1, number(random.word()), 1).is_aimed = false;
    }
    show_gr1(program);
    program.stop();
    place_anywhere(program, random);
    return program;
}

} // namespace comet2::check
