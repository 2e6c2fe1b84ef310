// The rules of docs/ports.md from the system's side, for a netlist whose inputs need not be known.
#pragma once

#include "sim/prove/netlist/netlist.hpp"

namespace comet2::prove {

/// The programmer's registers.
struct MachineState {
    Bits gr; ///< GR0 in the lowest 16 bits.
    Bits pr;
    Bits sp;
    Bits fr;

    Bits register_word(std::size_t r) const { return slice(gr, 16 * r, 16); }
    /// One bit for each of a `StateSet`: whether that part differs.
    Bits differences(const MachineState& other) const;
};

/// An SVC's number, GR1 and GR2.
struct Call {
    Bits number;
    Bits gr1;
    Bits gr2;

    Bit is_same(const Call& other) const;
    /// SVC 0 gets no answer.
    Bit ends_run() const { return !any_of(number); }
};

/// What the system gives a core in one cycle.
struct Drive {
    Bit reset = false;
    Bit ready = true;      ///< It takes a request, and answers an SVC.
    Bit may_answer = true; ///< If not, only an SVC waits.
    Bits read_data;
    Bits boot_pr;
    Bits boot_sp;
    Bits x; ///< As for `Netlist::clock`.
};

/// What a core did in one cycle. Nothing counts during reset, and nor does a refused request.
struct Activity {
    Bit reads;
    Bit writes;
    Bits address;
    Bits written;

    Bit calls;
    Bit is_answered;
    Call call;

    Bit retires;
    Bit is_illegal;
    MachineState shown;

    Bit stops; ///< It called `$finish` or `$stop`.
};

/// The outputs that a core may have.
std::vector<std::string> core_outputs();

Activity clock_core(const Netlist& netlist, Netlist::State& state, const Drive& drive);

/// A core with its memory.
struct System {
    const Netlist& netlist;
    Netlist::State core;
    Memory memory;
    Bit is_reading = false; ///< A read was accepted in the last cycle.
    Bits read_address = Bits(16);

    /// A core in any state at all.
    static System arbitrary(const Netlist& netlist, Logic& logic);

    /// What memory puts on `mem_rdata` in this cycle.
    Bits read_data(const Bits& noise) const;
    /// What an SVC does to memory is left to the caller.
    Activity clock(const Drive& drive);

    /// The core's flip-flops, then `is_reading` and `read_address`.
    Bits state() const;
    void set_state(const Bits& bits);
    static Bit is_reading_in(const Bits& state) { return state[state.size() - 17]; }
};

} // namespace comet2::prove
