// GHDL and Icarus Verilog. Each runs as a program of its own, and is driven through the VPI.
#pragma once

#include "sim/hdl/interface.hpp"
#include "sim/hdl/scan/design.hpp"
#include "sim/hdl/simulators.hpp"
#include "sim/lockstep/core_type.hpp"

namespace comet2::sim {

/// Whether it is a VHDL file, or a folder whose core is in VHDL rather than in Verilog.
bool is_vhdl_core(const CoreSource& source);

/// Throws BadCore, or InputError if GHDL is missing.
CompiledDesign compile_with_ghdl(const CompileRequest& request, const BuildLimits& limits = {});

bool has_icarus();

/// Icarus cannot compile the design.
struct IcarusRefuses : BadCore {
    using BadCore::BadCore;
};

/// `design` is what `read_design` made of the request's source. Throws BadCore, or InputError if
/// Icarus is missing. Unless the request names it, Icarus stands in for Verilator: registers
/// power up with random values, and no port is ever unknown.
CompiledDesign compile_with_icarus(const Design& design, const CompileRequest& request,
                                   const BuildLimits& limits = {});

/// For what either of them has compiled.
Simulator load_through_vpi(const CompiledDesign& compiled);
/// As `described_core`, but each core is a `RemoteCore`.
CoreType core_through_vpi(const CompiledDesign& compiled, const Interface& interface,
                          std::vector<std::string> arguments);

/// What a confined process must be able to read and run, to use the two.
Confinement::Paths vpi_programs();

} // namespace comet2::sim
