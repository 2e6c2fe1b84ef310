// What the proofs and the search both work on.
#pragma once

#include "sim/prove/habits.hpp"
#include "sim/prove/logic/solver.hpp"
#include "sim/prove/witness.hpp"

namespace comet2::prove {

struct Subject {
    const Netlist& netlist;
    const Specification& specification;
    const Habits& habits;
    bool clears_registers; ///< Reset must set GR and FR to 0, as in our own cores.
    const Solver& solver;
    /// Tries a counterexample in lockstep. If it is real, the work is over: this throws
    /// Interrupted, as the solver then does on every thread.
    std::function<void(const Witness&)> try_out;
    /// The same for random programs in which these words are frequent.
    std::function<void(std::span<const Word>)> try_values;
    /// Is given a window's counterexamples that were not.
    std::function<void(const Witness&)> follow_up;
};

} // namespace comet2::prove
