// Knows the Verilog that tools and courses leave beside a core. It counts only where nothing else
// defines the same module.
#pragma once

#include "sim/hdl/scan/units.hpp"

namespace comet2::sim {

/// Nothing but declarations: Quartus's ram_bb.v, Vivado's ram_stub.v, or a unit left blank.
bool is_stub(const DesignUnit& module);

/// Whether it is built of an FPGA's own cells.
bool is_made_of_cells(const DesignUnit& module);

/// Whether the comment at its head says that a synthesis tool wrote it.
bool has_netlist_heading(std::string_view file_text);

/// Whether it is one of `handed_out`, but for comments and spacing.
bool is_untouched_starter(std::string_view file_text, const std::vector<std::string>& handed_out);

/// Whether text outside any module could stand there, as a `typedef` can. Quartus's ram_inst.v
/// cannot, and nor can a student's notes.
bool can_stand_alone(const DesignUnit& text);

} // namespace comet2::sim
