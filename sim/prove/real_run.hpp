// A run from power-up, unrolled, in which the solver picks the instructions.
//
// It begins with a fixed prologue that loads FR and GR and jumps. Only its values are open, so the
// core's control logic is constant there and costs the solver nothing.
#pragma once

#include "sim/prove/monitor.hpp"
#include "sim/prove/subject.hpp"
#include "sim/stimulus/random.hpp"

namespace comet2::prove {

class RealRun {
public:
    /// `stalls` is the most cycles in which the system is not ready.
    RealRun(const Subject& subject, unsigned instructions, unsigned stalls);

    /// Up to so many cycles after the prologue.
    void run_until(unsigned cycles);

    const Logic& logic() const { return logic_; }
    /// Whether lockstep can run these instructions, and every right core runs them alike.
    Bit is_assumed() const { return is_assumed_ & at_most(stalls_, stalled_); }
    const Monitor& monitor() const { return *monitor_; }
    /// The instructions after the prologue.
    std::span<const Effect> chosen() const { return std::span(effects_).subspan(prologue_); }
    /// Whether a wire of the netlist is 1 in any cycle between the first retirement and the last.
    Bit is_ever_set(Literal wire) const;

    Witness witness(const Solution& solution) const;

private:
    void add_prologue();
    void add_instructions(unsigned count);
    void run_prologue();
    void clock(bool reset = false);

    const Subject& subject_;
    unsigned stalls_;
    Logic logic_;
    System system_;
    Memory first_memory_;
    Memory rom_{16};
    Bits boot_sp_;
    check::Random random_{1}; ///< Lockstep's noise cannot be chosen, so the solver does not either.

    std::vector<Effect> effects_;
    std::size_t prologue_ = 0; ///< How many of them.
    std::optional<Monitor> monitor_;
    unsigned cycles_ = 0;
    Bits stalled_;
    Bit is_waiting_ = false; ///< Lockstep answers an SVC in its second cycle at the earliest.
    Bit is_assumed_ = true;
    std::vector<std::pair<Bit, Bits>> nodes_; ///< Whether each cycle counts, and its values.
};

} // namespace comet2::prove
