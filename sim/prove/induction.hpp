// The proof for runs of any length: the first instruction is right, and so is the one after any
// retirement.
#pragma once

#include "sim/prove/subject.hpp"

namespace comet2::prove {

struct Induction {
    bool has_proved_first = false;
    std::vector<Opcode> unproved; ///< A counterexample was found, and lockstep did not show it.
    std::vector<Opcode> too_slow; ///< Those of them that may only need more cycles.
    bool is_complete = true;      ///< If not, so many were unproved that it tried no more.
    unsigned cycles = 0;          ///< Within which each of the others retires.

    bool holds() const { return has_proved_first && unproved.empty(); }
};

/// An instruction that may take longer is not proved.
inline constexpr unsigned longest_instruction = 64;

/// For runs with at most `stalls` in an instruction. `show` is told how many opcodes are proved.
Induction prove_by_induction(const Subject& subject, unsigned stalls,
                             const std::function<void(std::size_t)>& show);

} // namespace comet2::prove
