// A design in GHDL or Icarus, as a `Simulation`.
#pragma once

#include "sim/hdl/vpi/server.hpp"

namespace comet2::sim::vpi {

Simulator simulator_on(std::shared_ptr<Servers> servers, const Outline& outline);

} // namespace comet2::sim::vpi
