// Writes a program that stores a witness's words, loads its registers and jumps to its first
// instruction. Those can be anywhere in memory, so several layouts are tried.
#include "sim/prove/witness.hpp"

#include "comet2/golden/execute.hpp"
#include "comet2/golden/image.hpp"
#include "sim/suite/fuzzer.hpp"

#include <algorithm>
#include <set>

namespace comet2::prove {
namespace {

using check::number;
using check::TestProgram;

/// Lockstep's stalls come from a seed, so it takes many to meet the pattern that the solver chose.
constexpr std::uint64_t seeds_for_stalls = 8'000;
constexpr std::uint64_t seeds_for_power_up = 200;

/// Which of the instructions are lines of the program. The rest are stored by it.
enum class Listed : std::uint8_t { UntilJump, None, All };

struct Layout {
    Listed listed;
    bool has_setup_first;
    bool is_lean; ///< It loads only what the instructions use.
};

class ProgramWriter {
public:
    ProgramWriter(const Witness& witness, Layout layout) : witness_(witness), layout_(layout) {
        Word next = witness.start.pr;
        for (const Word address : witness.path) {
            const bool follows = layout.listed == Listed::UntilJump && address == next;
            if (!follows && layout.listed != Listed::All) {
                break;
            }
            listed_.insert(address);
            next = static_cast<Word>(address + witness_.instruction_at(address).size());
        }
    }

    /// Nothing if it cannot be laid out so.
    std::optional<TestProgram> write() {
        first_ = program_.new_label();
        program_.sp = std::min(witness_.start.sp(), initial_sp);
        int origin = listed_.empty() ? 0 : *listed_.begin();
        if (layout_.has_setup_first) {
            add_setup();
            origin = listed_.empty() ? free_page() : origin - static_cast<int>(program_.size());
        }
        add_listed();
        if (!layout_.has_setup_first) {
            program_.entry = witness_.is_after_reset ? first_ : program_.mark();
            add_setup();
        }
        program_.origin = static_cast<Word>(origin);
        program_.most_steps = setup_steps_ + static_cast<unsigned>(witness_.path.size());
        program_.has_pinned_addresses = program_.has_pinned_sp = true;
        return origin >= 0 && program_.fits() ? std::optional(program_) : std::nullopt;
    }

private:
    bool is_listed(Word address) const {
        const auto before = static_cast<Word>(address - 1);
        return listed_.contains(address) ||
               (listed_.contains(before) && witness_.instruction_at(before).size() == 2);
    }

    Word free_page() const {
        return check::first_usable_page(0x0100, [&](Word page) {
            const auto is_near = [&](Word address) {
                return static_cast<Word>(address + 16 - page) < program_.size() + 32;
            };
            const auto has_word = [&](const auto& word) { return is_near(word.first); };
            return !is_near(program_.sp) && std::ranges::none_of(witness_.words, has_word);
        });
    }

    void add_setup() {
        if (witness_.is_after_reset) {
            return;
        }
        const std::size_t lines = program_.lines.size();
        store(witness_.words);
        if (!layout_.is_lean) {
            store(witness_.fetched);
        }
        for (Word sp = program_.sp; sp != witness_.start.sp(); ++sp) {
            program_.add(Opcode::POP);
        }
        load_registers();
        const bool falls_through = layout_.is_lean && layout_.has_setup_first && !listed_.empty() &&
                                   *listed_.begin() == witness_.start.pr;
        if (!falls_through) {
            program_.add(Opcode::JUMP, 0,
                         listed_.empty() ? number(witness_.start.pr) : check::at(first_));
        }
        setup_steps_ = static_cast<unsigned>(program_.lines.size() - lines);
    }

    void store(const std::map<Word, Word>& words) {
        for (const auto& [address, word] : words) {
            if (!is_listed(address)) {
                program_.add(Opcode::LAD, 0, number(word));
                program_.add(Opcode::ST, 0, number(address));
            }
        }
    }

    void load_registers() {
        sim::StateSet used = layout_.is_lean ? 0 : sim::whole_state;
        for (const Word address : witness_.path) {
            const Instruction instruction = witness_.instruction_at(address);
            used |= instruction.is_legal() ? sim::read_by(instruction) : 0;
        }
        if ((used & sim::state_fr) != 0) {
            const auto [first, second] = addends_for(witness_.start.fr);
            program_.add(Opcode::LAD, 0, number(first));
            program_.add(Opcode::LAD, 1, number(second));
            program_.add(Opcode::ADDL_R, 0, 1);
        }
        for (unsigned r = 0; r < general_registers; ++r) {
            if ((used & 1U << r) != 0) {
                program_.add(Opcode::LAD, r, number(witness_.start.gr.at(r)));
            }
        }
    }

    void add_listed() {
        unsigned next = listed_.empty() ? 0 : *listed_.begin();
        for (const Word address : listed_) {
            program_.space(address - std::min<unsigned>(next, address));
            if (address == witness_.start.pr) {
                program_.define(first_);
            }
            const Instruction read = witness_.instruction_at(address);
            const Instruction plain = read.is_legal() ? read : Instruction{.opcode = Opcode::NOP};
            check::Line& line = program_.add(plain.opcode, plain.r, number(plain.adr), plain.x);
            line.is_aimed = false;
            line.stray_bits = witness_.word_at(address) ^ plain.first_word();
            next = address + plain.size();
        }
        if (next + check::spacing <= initial_sp) {
            program_.stop();
        }
    }

    const Witness& witness_;
    Layout layout_;
    std::set<Word> listed_;
    TestProgram program_;
    check::Label first_ = check::no_label;
    unsigned setup_steps_ = 0;
};

std::vector<TestProgram> programs_for(const Witness& witness) {
    std::vector<TestProgram> programs;
    // Code that the program stores would get the blame, so listing it all is tried first.
    for (const auto& [listed, has_setup_first] : {std::pair{Listed::All, true},
                                                  {Listed::All, false},
                                                  {Listed::UntilJump, true},
                                                  {Listed::UntilJump, false},
                                                  {Listed::None, true}}) {
        for (const bool is_lean : {true, false}) {
            if (witness.is_after_reset && listed == Listed::None) {
                continue;
            }
            if (auto program = ProgramWriter(witness, {listed, has_setup_first, is_lean}).write()) {
                programs.push_back(std::move(*program));
            }
        }
    }
    return programs;
}

/// The shrinker can drop an index register only from a line that says where it aims.
check::TestRun with_aimed_lines(const check::TestRun& run, const check::Harness& harness) {
    check::TestCase aimed = run;
    for (std::size_t n = run.dry_run.steps.size(); n-- > 0;) {
        const Step& step = run.dry_run.steps[n];
        const std::optional<std::size_t> index = run.dry_run.line_at(step.address);
        if (index && step.instruction.size() == 2 && step.instruction.x != 0) {
            check::Line& line = aimed.program.lines[*index];
            line.is_aimed = true;
            line.value = number(effective_address(step.instruction, run.dry_run.before(n)));
        }
    }
    const check::TestRun again =
        aimed.program.size() == run.program.size() ? harness.run(aimed) : run;
    return again.disagreement ? again : run;
}

} // namespace

Word Witness::word_at(Word address) const {
    const auto found = words.find(address);
    return found == words.end() ? Word{0} : found->second;
}

Instruction Witness::instruction_at(Word address) const {
    return decode(word_at(address), word_at(static_cast<Word>(address + 1)));
}

Witness witness_of(const Solution& solution, std::span<const Effect> effects,
                   const Memory& memory) {
    const auto word = [&](const Bits& bits) { return static_cast<Word>(solution[bits]); };
    const auto note = [&](std::map<Word, Word>& words, Word address) {
        words[address] = word(memory.read(constant(address)));
    };
    const MachineState& start = effects.front().before;
    Witness witness;
    for (std::size_t r = 0; r < general_registers; ++r) {
        witness.start.gr.at(r) = word(start.register_word(r));
    }
    witness.start.sp() = word(start.sp);
    witness.start.pr = word(start.pr);
    witness.start.fr = Flags::from_bits(word(start.fr));

    witness.last_operand = word(effects.back().operand);

    const std::vector<std::uint64_t> fetched = memory.addresses_read(solution);
    for (const Effect& effect : effects) {
        witness.path.push_back(word(effect.before.pr));
        note(witness.words, witness.path.back());
        if (solution[effect.has_adr]) {
            note(witness.words, static_cast<Word>(witness.path.back() + 1));
        }
        if (solution[effect.reads]) {
            note(witness.words, word(effect.address));
        }
    }
    for (const std::uint64_t address : fetched) {
        if (!witness.words.contains(static_cast<Word>(address))) {
            note(witness.fetched, static_cast<Word>(address));
        }
    }
    std::erase_if(witness.fetched, [](const auto& entry) { return entry.second == 0; });
    return witness;
}

std::pair<Word, Word> addends_for(Flags fr) {
    const Word sum = fr.zf ? 0 : fr.sf ? 0x8000 : 1;
    return fr.of ? std::pair<Word, Word>(0xFFFF, sum + 1) : std::pair<Word, Word>(0, sum);
}

std::optional<check::TestRun> replay(const Witness& witness, const check::Harness& harness) {
    std::vector<TestProgram> whole; ///< Those that run to their last instruction.
    for (TestProgram& program : programs_for(witness)) {
        check::TestRun run = harness.run({program});
        if (run.disagreement) {
            return with_aimed_lines(run, harness);
        }
        if (run.dry_run.steps.size() + (run.dry_run.halts ? 1 : 0) == program.most_steps) {
            whole.push_back(std::move(program));
        }
    }
    whole.resize(std::min<std::size_t>(whole.size(), 2));
    const std::uint64_t seeds = witness.needs_stalls     ? seeds_for_stalls
                                : witness.is_after_reset ? seeds_for_power_up
                                                         : 0;
    for (const TestProgram& program : whole) {
        for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
            check::TestRun run = harness.run({program, seed, witness.needs_stalls});
            if (run.disagreement) {
                return with_aimed_lines(run, harness);
            }
        }
    }
    return std::nullopt;
}

std::optional<check::TestRun> replay_alone(const check::TestRun& failing,
                                           const check::Harness& harness) {
    const sim::Disagreement& found = failing.disagreement.value();
    const Instruction& instruction = found.step.instruction;
    const Word pr = found.before.pr;
    Witness witness{.start = found.before,
                    .path = {pr},
                    .words = {{pr, found.first_word}},
                    .needs_stalls = failing.stalls};
    if (instruction.size() == 2) {
        witness.words[static_cast<Word>(pr + 1)] = instruction.adr;
    }
    if (found.operand) {
        witness.words[instruction.size() == 2 ? effective_address(instruction, found.before)
                                              : found.before.sp()] = *found.operand;
    }
    return replay(witness, harness);
}

std::optional<check::TestRun> run_with(std::span<const Word> values,
                                       const check::Harness& harness) {
    constexpr std::size_t instructions = 500'000;
    for (std::size_t index = 0, steps = 0; steps < instructions && !values.empty(); ++index) {
        check::TestRun run =
            harness.run(check::fuzz_case(1, index, harness.capabilities(), values));
        if (run.disagreement) {
            return run;
        }
        steps += run.dry_run.steps.size() + 1;
    }
    return std::nullopt;
}

} // namespace comet2::prove
