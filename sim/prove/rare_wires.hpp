// Finds the conditions in a netlist that random programs are least likely to meet.
#pragma once

#include "sim/prove/habits.hpp"

namespace comet2::prove {

/// Wires that were 0 in every cycle that was watched, the least likely first.
std::vector<Literal> rare_wires(const Netlist& netlist, const Habits& habits);

} // namespace comet2::prove
