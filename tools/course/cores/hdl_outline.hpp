// Outlines a student's Verilog or VHDL, without preprocessing it.
#pragma once

#include "tools/course/cores/rules.hpp"
#include "tools/course/exports/outline.hpp"

namespace comet2::course {

/// An answer has a core's ports, or is the rules' top module, or is the unit of a lab.
Outliner hdl_outliner(const GradingRules& rules);

} // namespace comet2::course
