// A powered-up design with any ports, as a core with our pins.
#pragma once

#include "sim/hdl/wiring.hpp"

namespace comet2::sim {

/// `ports` is how many the design has. `seed` is for the noise on its read data.
std::unique_ptr<Core> wired_core(std::unique_ptr<Simulation> simulation,
                                 std::shared_ptr<const Wiring> wiring, std::size_t ports,
                                 std::uint64_t seed);

} // namespace comet2::sim
