// Has Verilator write a design's tree as XML, unoptimised, so that it is still what the source
// says.
#pragma once

#include "sim/hdl/scan/design.hpp"

namespace comet2::sim {

/// With these it reads design.sv, and writes tree.xml.
std::vector<std::string> options_for_tree(const std::string& top);

/// Throws BadCore.
std::string verilator_tree(const Design& design, const BuildLimits& limits = {});

} // namespace comet2::sim
