// A core that is simulated in another process, and can run ahead of the checker.
//
// To change between two processes costs about as much as to simulate a cycle. But up to the next
// SVC or reset, a core's inputs depend only on its own outputs. So its process can play the memory
// too, and hand over the pins of many cycles at once.
#pragma once

#include "sim/lockstep/surroundings.hpp"

#include <functional>

namespace comet2::sim {

/// How the run goes on from the cycle whose inputs have just been set, unless the core calls SVC.
struct Forecast {
    Surroundings surroundings;
    std::uint64_t cycle = 0;
    std::uint64_t until = 0; ///< The first cycle for which it does not hold.
};

/// The run has come to something that needs an explanation, such as a message from the design. It
/// must be made again from power-up, without running ahead.
struct CannotRunAhead : std::exception {};

class RemoteCore : public Core {
public:
    /// Only before the first cycle, and for a run that is never traced. `clock` then gives the same
    /// pins as it would have given, or throws CannotRunAhead.
    virtual void run_ahead(std::function<Forecast()> forecast) = 0;
};

} // namespace comet2::sim
