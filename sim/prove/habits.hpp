// Runs a core's netlist in lockstep, to learn its timing and to guess its invariants.
//
// Nothing that is learnt here is trusted. It decides what the solver is asked, and a wrong guess
// can only make a proof fail.
#pragma once

#include "sim/prove/invariants.hpp"
#include "sim/suite/harness.hpp"

namespace comet2::prove {

struct Habits {
    explicit Habits(const Netlist& netlist)
        : at_retirement(netlist), at_retirement_with_stalls(netlist), always(netlist),
          ones(netlist.nodes.size()) {}

    // In cycles, with no stalls.
    std::map<Opcode, unsigned> longest; ///< From the retirement before.
    unsigned usual = 0;                 ///< The mean of that, rounded up, without shifts.
    unsigned earliest_start = ~0U;      ///< From reset to the first retirement.
    unsigned start_delay = 0; ///< How much longer the first instruction takes than a later one.
    /// A number n such that each write and SVC comes n cycles or more before its instruction
    /// retires, and the one before that has retired within n - 1 cycles of it.
    std::optional<unsigned> lead;

    RetirementInvariants at_retirement;
    RetirementInvariants at_retirement_with_stalls;
    Invariants always;

    std::vector<unsigned> ones; ///< For each node, in how many cycles it was 1.
    unsigned watched = 0;       ///< Cycles in all, from each run's first retirement on.

    /// A run on which the netlist went wrong. Then the rest means nothing.
    std::optional<check::TestCase> failure;

    /// The longest time of any of these that takes `limit` cycles at most.
    unsigned longest_of(std::span<const Opcode> opcodes, unsigned limit = ~0U) const;
};

/// `harness` says what the core is held to. Its own simulator is not used.
Habits observe(const Netlist& netlist, check::Harness harness);

} // namespace comet2::prove
