// Finds what in a core's VHDL simulates, but would not be the same hardware, or any.
#pragma once

#include "sim/hdl/hardware/hardware.hpp"
#include "sim/hdl/vpi/vhdl/library.hpp"

namespace comet2::sim::vhdl {

/// Examines each architecture by itself. GHDL must have accepted the units. Gives nothing if one
/// has a form that is not followed, or is too large to judge.
HardwareFindings inspect_hardware(const Units& units);

} // namespace comet2::sim::vhdl
