// A solver's counterexample as a CASL II program, and the run that shows whether it is real.
#pragma once

#include "sim/prove/specification.hpp"
#include "sim/suite/harness.hpp"

namespace comet2::prove {

struct Witness {
    Registers start;
    std::vector<Word> path;       ///< The address of each instruction.
    std::map<Word, Word> words;   ///< Those that the instructions read, as they are at the start.
    std::map<Word, Word> fetched; ///< Any others that the core read.
    Word last_operand = 0;        ///< What the last instruction reads from memory.
    bool needs_stalls = false;
    bool is_after_reset = false; ///< Its one instruction is the first of a run.
    bool is_hang = false;

    Word word_at(Word address) const;
    Instruction instruction_at(Word address) const;
};

/// `memory` is as it was before the first of `effects`.
Witness witness_of(const Solution& solution, std::span<const Effect> effects, const Memory& memory);

/// ADDL of these two words gives those flags, which must not have both SF and ZF.
std::pair<Word, Word> addends_for(Flags fr);

/// A run in lockstep that goes wrong, if one is found.
std::optional<check::TestRun> replay(const Witness& witness, const check::Harness& harness);

/// The same for a run's failing instruction, without those that led up to it.
std::optional<check::TestRun> replay_alone(const check::TestRun& failing,
                                           const check::Harness& harness);

/// The same from random programs in which these words are frequent.
std::optional<check::TestRun> run_with(std::span<const Word> values, const check::Harness& harness);

} // namespace comet2::prove
