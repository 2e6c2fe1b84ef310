// Asks for a real run that goes wrong, in several ways.
#include "sim/prove/search.hpp"

#include "sim/prove/rare_wires.hpp"
#include "sim/prove/real_run.hpp"

#include <algorithm>

namespace comet2::prove {
namespace {

constexpr unsigned most_false_alarms = 6;
constexpr unsigned longest_lead_in = 4;
constexpr unsigned longest_followed = 32;

constexpr std::array shifts{Opcode::SLA, Opcode::SRA, Opcode::SLL, Opcode::SRL};

/// Gives true if there is no such run. After a false alarm it tries other opcodes.
bool rule_out(const Subject& subject, const RealRun& run, Bit goal, unsigned alarms) {
    for (unsigned alarm = 0; alarm < alarms; ++alarm) {
        const std::optional<Solution> found =
            subject.solver.solve(run.logic(), run.is_assumed() & goal);
        if (!found) {
            return alarm == 0;
        }
        subject.try_out(run.witness(*found));
        Bit is_same = true;
        for (const Effect& effect : run.chosen()) {
            const Bits opcode = slice(effect.word, 8, 8);
            is_same &= equal(opcode, (*found)[opcode]);
        }
        goal = but_not(goal, is_same);
    }
    return false;
}

/// The most cycles that an instruction takes, unless it is a shift.
unsigned slowest_of(const Subject& subject) {
    std::vector<Opcode> opcodes = subject.specification.opcodes();
    std::erase_if(opcodes, [&](Opcode opcode) { return std::ranges::count(shifts, opcode) > 0; });
    return subject.habits.longest_of(opcodes);
}

/// Every cycle makes the question harder, so only the last instruction may be a very slow one.
unsigned cycles_for(const Subject& subject, unsigned instructions, std::span<const Opcode> last) {
    const Habits& habits = subject.habits;
    return (instructions - 1) * std::min(slowest_of(subject), 2 * habits.usual) +
           habits.longest_of(last, longest_followed);
}

Bit is_like(const Effect& effect, const Witness& witness, const Instruction& instruction) {
    Bit is_same = equal(effect.word, witness.words.at(witness.start.pr)) &
                  implies(effect.has_adr, equal(effect.adr, instruction.adr)) &
                  implies(effect.reads, equal(effect.operand, witness.last_operand));
    for (unsigned r = 0; r < general_registers; ++r) {
        if ((sim::read_by(instruction) & 1U << r) != 0) {
            is_same &= equal(effect.before.register_word(r), witness.start.gr.at(r));
        }
    }
    return is_same;
}

std::set<Word> values_in(const RealRun& run, const Solution& solution) {
    std::set<Word> values;
    for (const Effect& effect : run.chosen()) {
        std::vector<Bits> words{effect.adr, effect.address, effect.operand};
        for (std::size_t r = 0; r < general_registers; ++r) {
            words.insert(words.end(),
                         {effect.before.register_word(r), effect.after.register_word(r)});
        }
        for (const Bits& word : words) {
            values.insert(static_cast<Word>(solution[word]));
        }
    }
    return values;
}

} // namespace

Search search(const Subject& subject, unsigned instructions, unsigned stalls,
              const std::vector<Opcode>& suspects) {
    const unsigned cycles = cycles_for(subject, instructions, suspects) + stalls;
    RealRun run(subject, instructions, stalls);
    run.run_until(cycles);
    const Monitor& monitor = run.monitor();
    const Bit is_suspect = run.chosen().back().is_any_of(suspects);
    const Bit is_wrong = instructions == 1 ? monitor.is_wrong() : monitor.is_wrong_at_last();

    return {{instructions, stalls, cycles},
            rule_out(subject, run, is_suspect & is_wrong, most_false_alarms)};
}

void search_for_hang(const Subject& subject, unsigned instructions, unsigned stalls) {
    const unsigned patience = instructions * slowest_of(subject) + 2 * stalls + 2;
    if (patience > 2 * longest_followed) {
        return;
    }
    RealRun run(subject, instructions, stalls);
    run.run_until(patience);
    Bit is_late = !run.monitor().is_finished();
    for (const Effect& effect : run.chosen()) {
        is_late &= implies(effect.is_any_of(shifts), !any_of(slice(effect.address, 1, 15)));
    }
    rule_out(subject, run, is_late, 2);
}

void search_for_lead_in(const Subject& subject, const Witness& alarm) {
    const Instruction instruction = alarm.instruction_at(alarm.start.pr);
    for (unsigned instructions = 2; instruction.is_legal() && instructions <= longest_lead_in + 1;
         ++instructions) {
        RealRun run(subject, instructions, 0);
        run.run_until(cycles_for(subject, instructions, {&instruction.opcode, 1}));
        const Monitor& monitor = run.monitor();
        rule_out(subject, run,
                 is_like(run.chosen().back(), alarm, instruction) &
                     (alarm.is_hang ? !monitor.is_finished() : monitor.is_wrong_at_last()),
                 2);
    }
}

void search_rare_wires(const Subject& subject, unsigned stalls) {
    constexpr unsigned instructions = 3;
    constexpr unsigned most_questions = 24;
    constexpr std::size_t gates_to_walk = 150'000'000; // About a second's work.
    RealRun run(subject, instructions, stalls);
    run.run_until((instructions + 1) * subject.habits.usual + stalls);

    const Bit is_wrong = run.monitor().is_wrong();
    std::vector<Literal> wires = rare_wires(subject.netlist, subject.habits);
    for (unsigned asked = 0; asked < most_questions && !wires.empty(); ++asked) {
        const Bit goal = run.is_assumed() & run.is_ever_set(wires.front());
        wires.erase(wires.begin());
        const std::optional<Solution> found = subject.solver.try_briefly(run.logic(), goal);
        if (!found) {
            continue;
        }
        // The solver's own values are mostly zeros, which hide many a fault.
        const std::vector<Solution> walk =
            found->with_neighbours(goal, gates_to_walk / run.logic().nodes().size());
        const auto wrong = std::ranges::find_if(walk, [&](auto& one) { return one[is_wrong]; });
        subject.try_out(run.witness(wrong != walk.end() ? *wrong : walk.back()));
        // The values that the wire needs are those that the walk could not change.
        const std::set<Word> others = values_in(run, walk.back());
        std::vector<Word> needed;
        std::ranges::set_intersection(values_in(run, *found), others, std::back_inserter(needed));
        subject.try_values(needed);
        std::erase_if(wires, [&](Literal wire) { return (*found)[run.is_ever_set(wire)]; });
    }
}

} // namespace comet2::prove
