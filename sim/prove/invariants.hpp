// Guesses at what is always true of a core's flip-flops, from samples of them.
//
// A proof starts from any state, and most states are ones that no run reaches. Invariants rule
// those out. A guess counts only once it is proved; a counterexample to it is one more sample,
// which weakens it.
#pragma once

#include "sim/prove/bus.hpp"

#include <set>

namespace comet2::prove {

/// A core in one cycle.
struct Sample {
    Bits state; ///< As from `System::state`.
    /// At a retirement: GR and FR as the ports show them, and for each bit whether it is known.
    Bits shown;
    Bits is_known;

    static Sample at_retirement(Bits state, const MachineState& shown, const Bits& known);
    Sample constants(const Solution& solution) const;
};

class Invariants {
public:
    explicit Invariants(const Netlist& netlist);

    /// The sample is all constants. Each counterexample costs a question, so a register that
    /// keeps showing new values in them is given up sooner.
    void learn(const Sample& sample, bool is_counterexample = false);

    /// With no samples they are never true.
    Bit hold(const Sample& sample) const;
    bool has_samples() const { return is_started_; }
    /// Makes the bits that are constant, or equal, the same nodes. Where `hold`, no value changes.
    Bits impose(const Bits& state) const;

private:
    /// Bit 0 is the constant 0, and the state's bits follow it.
    struct Member {
        std::size_t bit;
        bool is_inverted;
    };

    struct Field {
        std::vector<std::size_t> flops;
        std::set<std::uint64_t> values;
        unsigned surprises = 0; ///< Values that came from counterexamples.
    };

    void start(const Sample& sample);

    /// The bits of each group are equal.
    std::vector<std::vector<Member>> groups_;
    /// Registers, such as a state machine's, that take few values.
    std::vector<Field> fields_;
    /// A flip-flop that equals a bit of `shown` once that is known: the ports may show a copy.
    std::vector<std::pair<std::size_t, std::size_t>> copies_;
    bool has_possible_flags_ = true; ///< SF and ZF are never both 1.
    bool is_started_ = false;
};

/// Many a core has asked for its next instruction when it retires one, but only if the bus was
/// free. What is true of it then differs, so each of the two cases has its own invariants.
class RetirementInvariants {
public:
    explicit RetirementInvariants(const Netlist& netlist) : idle_(netlist), reading_(netlist) {}

    void learn(const Sample& sample, bool is_counterexample = false);
    Bit hold(const Sample& sample) const;
    const Invariants& when(bool is_reading) const { return is_reading ? reading_ : idle_; }

private:
    Invariants idle_;
    Invariants reading_;
};

} // namespace comet2::prove
