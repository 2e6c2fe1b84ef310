// A formal verdict on a core, within a time limit.
#pragma once

#include "sim/prove/core_netlist.hpp"
#include "sim/prove/search.hpp"
#include "sim/suite/blame.hpp"

#include <chrono>

namespace comet2::prove {

struct Plan {
    std::chrono::steady_clock::time_point deadline;
    bool runs_suite = true; ///< It finds ordinary bugs sooner than a solver does.
    std::uint64_t seed = 1; ///< For the suite.
    unsigned jobs = 2;      ///< How many searches run at once.
};

struct Result {
    enum class Verdict : std::uint8_t { Proved, Bounded, Failed };

    Verdict verdict = Verdict::Bounded;
    bool has_passed_suite = false;

    bool ignores_stalls = false; ///< They are proved to change nothing but time.
    /// Every run is proved right that has at most so many stalls in an instruction.
    std::optional<unsigned> proved_stalls;
    unsigned cycles = 0; ///< Within which each instruction then retires, if there are none.

    // Bounded
    std::map<unsigned, Depth> depths; ///< To which real runs are free of faults, by their stalls.
    check::Sentence obstacle{tr_later("the time was up")}; ///< Why there is no proof.
    bool has_unconfirmed_fault = false;

    // Failed
    std::optional<check::Failure> failure;

    /// Then it is no verdict at all.
    bool shows_nothing() const {
        return !failure && !has_passed_suite && !proved_stalls && depths.empty();
    }
};

/// Throws InputError if a program that a proof needs is not installed.
void require_tools();

/// `show` is told of the progress, on any thread but one at a time. Throws BadCore if the core has
/// no circuit to prove, and Interrupted after Ctrl-C.
Result prove(const CoreVerilog& verilog, const check::Harness& harness, const Plan& plan,
             const std::function<void(const std::string&)>& show);

} // namespace comet2::prove
