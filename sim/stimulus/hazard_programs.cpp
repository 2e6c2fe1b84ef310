// Writes each hazard program by hand, with its registers, values and distances left to chance.
#include "sim/stimulus/hazard_programs.hpp"

#include "sim/stimulus/directed.hpp"

#include <algorithm>

namespace comet2::check {
namespace {

using enum Opcode;

Value first_word(Opcode opcode, std::uint8_t r = 0, std::uint8_t x = 0) {
    return number(Instruction{.opcode = opcode, .r = r, .x = x}.first_word());
}

void store_words(TestProgram& program, unsigned address, const std::vector<Value>& words) {
    program.has_pinned_addresses = true;
    for (const Value word : words) {
        program.add(LAD, 7, word);
        program.add(ST, 7, number(address++));
    }
}

} // namespace

TestProgram wrapping_program(const sim::MemoryMap& map, unsigned n, Random& random) {
    // A fixed SP is often at the top of memory, where a CALL would overwrite this code.
    const bool calls = !map.fixed_sp();
    TestProgram program{.sp = 0xF000};
    const Label back = program.new_label();
    const Label routine = program.new_label();
    const std::vector<Value> code{first_word(LAD, 1),
                                  number(random.word()),
                                  first_word(LD_R, 2, 1),
                                  calls ? first_word(CALL) : first_word(LAD, 3),
                                  at(routine),
                                  first_word(ADDA_R, 1, 2),
                                  first_word(JUMP),
                                  at(back)};
    const unsigned start = memory_words - 1 - n % code.size();
    store_words(program, start, code);
    program.add(JUMP, 0, number(start));
    program.define(routine);
    program.add(calls ? RET : NOP);
    program.define(back);
    show_gr1(program);
    program.stop();
    place_anywhere(program, random);
    return program;
}

TestProgram code_on_the_stack(Random& random) {
    // CALL can store only its own return address, so that must be an instruction: LD GR1,GR2.
    const Word site = first_word(LD_R, 1, 2).offset;
    const bool is_call = random.percent(50);
    TestProgram program{.sp = static_cast<Word>(site + 1), .has_pinned_sp = true};
    const Label back = program.new_label();
    const Label again = program.new_label();
    program.add(LAD, 3, number(random.word()));
    // The old instruction runs once first, so that a cache holds it.
    store_words(program, site - 2,
                {first_word(is_call ? CALL : PUSH), number(site), first_word(LD_R, 1, 3),
                 first_word(JUMP, 0, 4), number(0)});
    program.add(LAD, 2, number(random.word()));
    program.add(LAD, 4, at(again));
    if (random.percent(50)) {
        program.add(JUMP, 0, number(site));
    }
    program.define(again);
    program.add(LAD, 4, at(back));
    program.add(JUMP, 0, number(site - 2));
    program.define(back);
    show_gr1(program);
    program.stop();
    place_anywhere(program, random);
    return program;
}

TestProgram deep_recursion(Random& random) {
    TestProgram program{.sp = static_cast<Word>(0x8000 + random.below(0x200))};
    const Label routine = program.new_label();
    const Label odd = program.new_label();
    const Label done = program.new_label();
    const Label one = program.new_label();
    const unsigned depth = random.below(2U << random.below(9)) + 1;
    program.stack_depth += depth;
    program.add(LAD, 1, number(depth));
    program.add(CALL, 0, at(routine));
    show_gr1(program);
    program.stop();

    // It calls itself from two places in turn, so a return that is out of step shows.
    program.define(routine);
    program.add(SUBA, 1, at(one));
    program.add(JZE, 0, at(done));
    program.add(LD_R, 2, 1);
    program.add(AND, 2, at(one));
    program.add(JNZ, 0, at(odd));
    program.add(CALL, 0, at(routine));
    program.add(RET);
    program.define(odd);
    program.add(CALL, 0, at(routine));
    program.add(ADDA, 1, at(one));
    show_gr1(program);
    program.define(done);
    program.add(RET);
    program.define(one);
    program.constant(number(1));
    place_anywhere(program, random);
    return program;
}

TestProgram aliased_routines(Random& random) {
    TestProgram program;
    const std::array routines{program.new_label(), program.new_label()};
    for (unsigned n = 0; n < 12; ++n) {
        if (random.percent(30)) {
            program.add(LAD, 2, number(random.word()));
            program.add(ST, 2, at(random.pick(routines), 1));
        }
        program.add(CALL, 0, at(random.pick(routines)));
        show_gr1(program);
    }
    program.stop();
    const unsigned distance = 1U << random.between(2, 15);
    for (const Label routine : routines) {
        program.define(routine);
        program.add(LAD, 1, number(random.word()));
        program.add(RET);
        program.space(routine == routines[0] ? distance - 3 : 4);
    }
    place_anywhere(program, random);
    return program;
}

TestProgram moved_return(Random& random) {
    TestProgram program;
    const Label routine = program.new_label();
    const Label after_call = program.new_label();
    const Label landing = program.new_label();
    const Word distance = random.bit();
    // The landing and the CALL take eight words, so a short move can only be forwards.
    const bool is_backwards = distance > 8 && random.percent(50);
    const auto add_landing = [&] {
        program.define(landing);
        show_gr1(program);
        program.stop();
    };

    program.define(routine);
    program.add(POP, 3);
    program.add(ADDL_R, 3, 2);
    program.add(PUSH, 0, number(0), 3).is_aimed = false;
    program.add(RET);

    program.entry = program.mark();
    program.add(LAD, 1, number(random.word()));
    program.add(LAD, 2, number(is_backwards ? -distance : distance));
    const Label call = program.new_label();
    program.add(JUMP, 0, at(call));
    if (is_backwards) {
        add_landing();
        program.space(distance - 8);
    }
    program.define(call);
    program.add(CALL, 0, at(routine));
    program.define(after_call);
    if (!is_backwards) {
        program.add(XOR_R, 1, 2);
        program.space(distance - 1);
        add_landing();
    }
    // The lower of the two addresses lacks that bit, so they differ in no other.
    const auto lower = static_cast<Word>((random.between(0, 0x7000) | 0x0180) & ~distance);
    program.place(is_backwards ? landing : after_call, lower);
    return program;
}

TestProgram moved_return_with_stray_field(Random& random) {
    TestProgram program = moved_return(random);
    std::ranges::find(program.lines, RET, &Line::opcode)->stray_bits = random.between(1, 3);
    return program;
}

TestProgram overlapping_jumps(Random& random) {
    // The address word of the first jump is the first word of the second: JUMP adr,GRx.
    const unsigned x = random.between(2, 6);
    const Value shared = first_word(JUMP, 0, x);
    const unsigned site = random.between(0x0100, 0x1000);
    TestProgram program;
    const Label back = program.new_label();
    const Label decoy = program.new_label();
    store_words(program, site, {first_word(JUMP), shared, at(decoy)});
    store_words(program, shared.offset, {first_word(JUMP), at(back)});
    program.add(LAD, 1, number(random.word()));
    program.add(LAD, x, number(2));
    program.add(JUMP, 0, number(site));
    program.define(back);
    program.add(JUMP, 0, number(site + 1));
    program.define(decoy);
    program.add(LAD, 1, number(random.word()));
    show_gr1(program);
    program.stop();
    place_anywhere(program, random);
    return program;
}

TestProgram returning_program(const sim::MemoryMap& map, Random& random) {
    TestProgram program;
    // At a fixed SP there may be no room for the return address, so the program makes its own.
    const Label exit = program.new_label();
    if (map.fixed_sp()) {
        program.add(PUSH, 0, at(exit));
    }
    program.add(LAD, 1, number(random.word()));
    program.add(LAD, 2, number(random.word()));
    for (unsigned n = 0; n < spacing; ++n) {
        program.add(NOP);
    }
    show_gr1(program);
    program.add(RET);
    program.stop();
    if (map.fixed_sp()) {
        program.define(exit);
        program.add(SVC, 0, number(0));
        program.stop();
    }
    place_anywhere(program, random);
    return program;
}

} // namespace comet2::check
