// From a core's Verilog to a netlist that has been seen to behave as the simulated core does.
#pragma once

#include "sim/prove/core_verilog.hpp"
#include "sim/prove/habits.hpp"

namespace comet2::prove {

struct CoreNetlist {
    Netlist netlist;
    /// If it has a `failure`, the simulated core fails that too.
    Habits habits;
};

/// Throws BadCore if Yosys cannot read the core, or builds something else from it.
CoreNetlist netlist_of(const CoreVerilog& verilog, const check::Harness& harness);

} // namespace comet2::prove
