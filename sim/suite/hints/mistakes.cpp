// The well-known mistakes in decoding, addresses, jumps and the stack.
#include "comet2/base/translate.hpp"
#include "sim/suite/hints/mistake_list.hpp"

#include <utility>

namespace comet2::check {
namespace {

using enum Opcode;

/// `now`, with all but its low bits as they were in `before`.
Word without_carry(Word before, Word now, unsigned bits) {
    return static_cast<Word>((now & low_bits(bits)) | (before & ~low_bits(bits)));
}

void add_address_mistakes(MistakeList& list) {
    const auto index = [](const Datapath& it) {
        return static_cast<Word>(it.ea - it.instruction.adr);
    };
    list.add(
        Part::Address, [](Datapath& it) { it.ea = it.instruction.adr; },
        tr_later("{0} leaves the index register out; the effective address is adr + GRx"));
    for (const bool is_in_every_instruction : {false, true}) {
        list.add(
                Part::Address,
                [](Datapath& it) { it.ea = it.instruction.adr + it.before.gr[it.instruction.x]; },
                tr_later(
                    "GR0 was added to the address; x = 0 means that there is no index register"))
            .is_in_every_instruction = is_in_every_instruction;
    }
    list.add(
        Part::Address, [=](Datapath& it) { it.ea = it.instruction.adr - index(it); },
        tr_later("{0} subtracts the index register; the effective address is adr + GRx"));
    list.add(
        Part::Address, [](Datapath& it) { it.ea = it.instruction.adr + it.instruction.x; },
        tr_later("{0} adds the number x to adr; it is the value in GRx that must be added"));
    list.add(
        Part::Address,
        [](Datapath& it) {
            it.ea =
                it.instruction.adr + (it.instruction.x == 0 ? 0 : it.before.gr[it.instruction.r]);
        },
        tr_later("{0} takes its index register from the r field; x is in bits 3 to 0"));
    for (const unsigned bits : {4U, 8U, 12U}) {
        list.add(
            Part::Address,
            [=](Datapath& it) {
                const auto upper = [=](Word word) { return word & ~low_bits(bits); };
                it.ea = (it.ea & low_bits(bits)) + upper(it.instruction.adr) + upper(index(it));
            },
            tr_later("in {0}, adr + GRx loses the carry into bit {1}"), bits);
    }
    for (unsigned bits = 8; bits < 16 && list.operation.group != Group::Shift; ++bits) {
        list.add(
            Part::Address, [=](Datapath& it) { it.ea &= low_bits(bits); },
            tr_later("{0} keeps only the low {1} bits of the effective address, which has 16"),
            bits);
    }
    if (reads_operand(list.operation)) {
        list.add(
            Part::Operands, [](Datapath& it) { it.b = it.ea; },
            tr_later("{0} uses the effective address itself; its operand is the word that stands "
                     "there"));
    } else if (!list.is(ST)) {
        list.add(
            Part::Address, [](Datapath& it) { it.ea = it.read(it.ea); },
            tr_later("{0} uses the word at the effective address; it must use the address itself"));
    }
}

void add_register_mistakes(MistakeList& list) {
    const Form form = list.operation.form;
    if (form == Form::R1R2) {
        list.add(
            Part::Decode, [](Datapath& it) { std::swap(it.instruction.r, it.instruction.x); },
            tr_later("{0} has r1 and r2 the wrong way round; r1 is in bits 7 to 4"));
        list.add(
            Part::Operands, [](Datapath& it) { it.b = it.instruction.x == 0 ? 0 : it.b; },
            tr_later("{0} reads GR0 as 0 when it is r2; only an index of 0 means no register"));
        list.add(
            Part::Operands, [](Datapath& it) { it.b = it.instruction.x; },
            tr_later("{0} uses the number r2; its operand is the value in that register"));
    }
    if (list.operation.sets_r) {
        list.add(
            Part::Effect,
            [](Datapath& it) { it.after.gr[it.instruction.r] = it.before.gr[it.instruction.r]; },
            tr_later("{0} does not write its result to the register"));
    }
    if (list.operation.sets_r && has_x(form)) {
        list.add(
            Part::Effect,
            [](Datapath& it) {
                it.after.gr[it.instruction.r] = it.before.gr[it.instruction.r];
                it.after.gr[it.instruction.x] = it.result;
            },
            tr_later("{0} writes its result to the register in bits 3 to 0; r is in bits 7 to 4"));
    }
    for (unsigned r = 0; r < general_registers && list.operation.sets_r; ++r) {
        list.add(
            Part::Effect, [=](Datapath& it) { it.after.gr[r] = it.before.gr[r]; },
            tr_later("{0} does not write to GR{1}, which is a register like the others"), r);
    }
    if (list.is(ST)) {
        list.add(
            Part::Result, [](Datapath& it) { it.result = it.before.gr[it.instruction.x]; },
            tr_later("{0} stores the register in bits 3 to 0; r is in bits 7 to 4"));
        list.add(
            Part::Result, [](Datapath& it) { it.result = it.ea; },
            tr_later("{0} stores the effective address; it must store the register there"));
    }
}

void add_sequence_mistakes(MistakeList& list) {
    const unsigned size = has_adr(list.operation.form) ? 2 : 1;
    const auto goes_on = [](const Datapath& it) {
        return it.after.pr == static_cast<Word>(it.before.pr + it.instruction.size());
    };
    list.add(
        Part::Effect,
        [=](Datapath& it) { it.after.pr = goes_on(it) ? it.before.pr + 3 - size : it.after.pr; },
        tr_later("when {0} goes on to the next instruction, PR moves by {1}; this form needs {2}"),
        3 - size, size);
    for (unsigned bits = 8; bits < 16; ++bits) {
        list.add(
                Part::Effect,
                [=](Datapath& it) {
                    if (goes_on(it)) {
                        it.after.pr = without_carry(it.before.pr, it.after.pr, bits);
                    }
                },
                tr_later("the upper bits of PR did not change; PR has 16 bits, and carries through "
                         "them all"))
            .is_in_every_instruction = true;
    }
}

struct JumpCondition {
    std::string text; ///< As in Verilog.
    std::function<bool(Flags)> holds;
};

/// Every condition on one flag or two, the simplest first.
std::vector<JumpCondition> jump_conditions() {
    std::vector<JumpCondition> all;
    for (const auto& [name, flag] :
         {std::pair{"SF", &Flags::sf}, {"ZF", &Flags::zf}, {"OF", &Flags::of}}) {
        all.push_back({name, [flag = flag](Flags fr) { return fr.*flag; }});
        all.push_back({std::string("!") + name, [flag = flag](Flags fr) { return !(fr.*flag); }});
    }
    const std::vector<JumpCondition> simple = all;
    for (std::size_t n = 0; n < simple.size(); ++n) {
        for (std::size_t m = n / 2 * 2 + 2; m < simple.size(); ++m) {
            const auto join = [&](const char* sign, auto both) {
                all.push_back({fmt::format("{} {} {}", simple[n].text, sign, simple[m].text),
                               [=, one = simple[n].holds, other = simple[m].holds](Flags fr) {
                                   return both(one(fr), other(fr));
                               }});
            };
            join("&&", std::logical_and{});
            join("||", std::logical_or{});
            join("^", std::not_equal_to{});
        }
    }
    return all;
}

void add_condition_mistakes(MistakeList& list) {
    const auto jumps_if = [&](std::function<bool(Flags)> holds, const char* english,
                              const auto&... fields) {
        const auto make = [holds = std::move(holds)](Datapath& it) {
            it.after.pr = holds(it.before.fr) ? it.ea : static_cast<Word>(it.before.pr + 2);
        };
        list.add(Part::Effect, make, english, fields...).is_in_condition = true;
    };
    jumps_if([](Flags) { return false; }, tr_later("{0} never jumps"));
    if (list.is(JUMP)) {
        return;
    }
    jumps_if([](Flags) { return true; },
             tr_later("{0} jumps whatever the flags are; only JUMP may do that"));
    if (list.is(JZE) || list.is(JNZ)) {
        jumps_if([is_jnz = list.is(JNZ)](Flags fr) { return fr.zf == is_jnz; },
                 tr_later("{0} acts as if JZE and JNZ were swapped; JNZ (#62) jumps when ZF is 0, "
                          "and JZE (#63) when it is 1"));
    }
    if (list.is(JPL)) {
        jumps_if(
            [](Flags fr) { return !fr.sf; },
            tr_later("JPL also jumps when ZF is 1; zero is not plus, so SF and ZF must both be 0"));
    }
    const char* right = list.is(JMI)   ? "SF"
                        : list.is(JNZ) ? "!ZF"
                        : list.is(JZE) ? "ZF"
                        : list.is(JOV) ? "OF"
                                       : "!SF && !ZF";
    for (const JumpCondition& condition : jump_conditions()) {
        jumps_if(condition.holds, tr_later("{0} jumps on the condition {1}; it must jump on {2}"),
                 condition.text, right);
    }
}

void add_target_mistakes(MistakeList& list) {
    const Part part = list.is(RET) ? Part::Result : Part::Address;
    const auto target = list.is(RET) ? &Datapath::result : &Datapath::ea;
    for (const int error : {1, 2, -1, -2}) {
        list.add(
            part, [=](Datapath& it) { it.*target += error; },
            tr_later("{0} goes to its target {1}; PR must be the target itself"),
            fmt::format("{} {}", error < 0 ? '-' : '+', std::abs(error)));
    }
    for (const unsigned ahead : {0U, 1U, 2U}) {
        list.add(
            part, [=](Datapath& it) { it.*target += it.before.pr + ahead; },
            tr_later("{0} adds its target to PR; COMET II has no relative jumps"));
    }
}

void add_stack_mistakes(MistakeList& list) {
    const bool pushes = list.is(PUSH) || list.is(CALL);
    const auto add = [&](std::function<void(Datapath&)> make, const char* english) {
        list.add(Part::Effect, std::move(make), english);
    };
    add([](Datapath& it) { it.after.sp() = it.before.sp(); },
        tr_later("{0} leaves SP as it was; a push lowers it by 1, and a pop raises it by 1"));
    add([](Datapath& it) { it.after.sp() += it.after.sp() - it.before.sp(); },
        tr_later("{0} moves SP by 2; an address counts words, so SP moves by 1"));
    add(
        [](Datapath& it) {
            it.after.sp() = 2 * it.before.sp() - it.after.sp();
            if (it.write) {
                it.write->address = it.after.sp();
            }
        },
        tr_later("{0} moves SP the wrong way; a push lowers it by 1, and a pop raises it by 1"));
    for (unsigned bits = 4; bits < 16; ++bits) {
        add(
            [=](Datapath& it) {
                it.after.sp() = without_carry(it.before.sp(), it.after.sp(), bits);
                if (it.write) {
                    it.write->address = it.after.sp();
                }
            },
            tr_later("the upper bits of SP did not change; SP has 16 bits, and carries through "
                     "them all"));
    }
    if (pushes) {
        add([](Datapath& it) { it.write->address = it.before.sp(); },
            tr_later("{0} stores at the old SP; it must lower SP by 1, and then store at the new "
                     "SP"));
    } else {
        list.add(
            Part::Operands, [](Datapath& it) { it.b = it.read(it.before.sp() + 1); },
            tr_later("{0} reads the word at SP + 1; it must read at SP, and then raise SP by 1"));
    }
    if (list.is(PUSH)) {
        list.add(
            Part::Result, [](Datapath& it) { it.result = it.before.gr[0]; },
            tr_later("{0} stores GR0; it has no r, and must store the effective address"));
        list.add(
            Part::Result, [](Datapath& it) { it.result = it.before.gr[it.instruction.x]; },
            tr_later("{0} stores GRx alone; it must store the effective address, adr + GRx"));
    }
    if (list.is(CALL)) {
        for (const unsigned ahead : {0U, 1U, 3U, 4U}) {
            list.add(
                Part::Result, [=](Datapath& it) { it.result = it.before.pr + ahead; },
                tr_later("{0} stores its own address plus {1}; the next instruction is at plus 2"),
                ahead);
        }
        list.add(
            Part::Result, [](Datapath& it) { it.result = it.ea; },
            tr_later("{0} stores its target; it must store the address of the next instruction"));
    }
    if (list.operation.group == Group::Call) {
        add([](Datapath& it) { it.after.pr = it.before.pr + it.instruction.size(); },
            tr_later("{0} never jumps"));
    }
}

} // namespace

std::vector<Mistake> mistakes_of(Opcode opcode) {
    std::vector<Mistake> mistakes;
    const Operation& operation = *find_operation(opcode);
    MistakeList list{mistakes, operation};
    if (operation.group == Group::Jump) {
        add_condition_mistakes(list);
    }
    if (operation.group != Group::Other) {
        list.add(
            Part::Effect,
            [](Datapath& it) {
                it.after = it.before;
                it.after.pr += it.instruction.size();
                it.write.reset();
            },
            tr_later("{0} changes nothing but PR: is it still to be written?"));
    }
    add_alu_mistakes(mistakes, operation);
    if (has_adr(operation.form)) {
        add_address_mistakes(list);
    }
    if (operation.group == Group::Jump || operation.group == Group::Call) {
        add_target_mistakes(list);
    }
    if (operation.group == Group::Stack || operation.group == Group::Call) {
        add_stack_mistakes(list);
    }
    add_register_mistakes(list);
    add_sequence_mistakes(list);
    return mistakes;
}

} // namespace comet2::check
