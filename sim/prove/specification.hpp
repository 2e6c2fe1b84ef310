// What an instruction must do, by rtl/comet2_spec.v, and what a core may be held to in it.
#pragma once

#include "sim/lockstep/state_set.hpp"
#include "sim/prove/bus.hpp"
#include "sim/stimulus/dry_run.hpp"

#include <atomic>

namespace comet2::prove {

/// A `StateSet` as bits.
Bits bits_of(sim::StateSet set);

/// PR and SP. No port sets a GR or FR.
inline constexpr sim::StateSet known_at_reset = sim::state_sp | sim::state_pr;

struct Effect {
    MachineState before;
    Bits word; ///< The instruction's first.
    Bits adr;
    Bits operand; ///< From memory.
    Bit has_adr;
    Bit is_illegal;
    Bit reads;
    Bit writes;
    Bit calls;
    Bits address; ///< Of the read or the write.
    Bits stored;
    Call call;
    MachineState after;

    Bits known;    ///< The `StateSet` of what has been written by now.
    Bits compared; ///< The same, less what IPA leaves open after this instruction.
    /// Whether every right core does the same: it reads no register before that is written, and
    /// unless the core must be exact, it is legal and has 0 in the fields that it does not use.
    Bit is_defined;

    Bit is(Opcode opcode) const;
    Bit is_any_of(std::span<const Opcode> opcodes) const;
    Bit ends_run() const { return calls & call.ends_run(); }
};

class Specification {
public:
    Specification(const check::CoreCapabilities& capabilities, const std::atomic<bool>& stop);

    /// With `Opcode::Illegal` if the core must be exact, and without SVC if it has no such ports.
    const std::vector<Opcode>& opcodes() const { return opcodes_; }

    /// The instruction at `before.pr`. It leaves `memory` as it is.
    Effect step(const MachineState& before, const Bits& known, const Memory& memory) const;

private:
    void add_rules(Effect& effect, const Bits& known) const;

    Netlist netlist_;
    bool is_exact_;
    std::vector<Opcode> opcodes_;
};

} // namespace comet2::prove
