// Clocks a core inside its simulator, ahead of the checker: see hosting.hpp.
#pragma once

#include "sim/hdl/vpi/channel.hpp"
#include "sim/hdl/vpi/hosting.hpp"
#include "sim/hdl/vpi/plugin/signals.hpp"

#include <ucontext.h>

namespace comet2::sim::vpi {

/// Time passes only once the bridge has returned to the simulator, but a core is clocked by plain
/// calls. So those run as a coroutine, with a stack of its own.
class Host {
public:
    /// There is at most one in a process. `design` is a packed `HostedDesign`.
    Host(std::string_view design, std::uint64_t seed, const std::vector<Signal>& signals,
         Channel& channel);
    Host(const Host&) = delete;

    /// Runs the core until it waits for some requests. Nothing once comet2 has gone.
    std::optional<std::string_view> next_requests();

    /// Hands over the cycles so far, since the process is about to end. Safe in a signal handler.
    void give_up(HostedCycles::Next reason);

private:
    class DirectSimulation;

    void serve_orders();
    void run(Core& core, HostOrder order);
    void wait_for(std::string_view requests);
    void send_cycles();

    HostedDesign design_;
    std::uint64_t seed_;
    const std::vector<Signal>& signals_;
    Channel& channel_;
    HostedCycles done_;
    std::optional<std::string_view> requests_;
    ucontext_t own_context_{};
    ucontext_t bridge_context_{};
};

} // namespace comet2::sim::vpi
