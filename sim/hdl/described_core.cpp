// Fits an interface to a design, and says what the checker may expect of the result.
#include "sim/hdl/described_core.hpp"

#include "sim/hdl/wired_core.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace comet2::sim {
namespace {

std::vector<std::string> names_of(const std::vector<Wire>& wires) {
    std::vector<std::string> names;
    for (const Wire& wire : wires) {
        for (std::size_t word = 0; word < std::min<std::size_t>(wire.words, general_registers);
             ++word) {
            names.push_back(fmt::format("{}[{}]", wire.name, word));
        }
        if (wire && wire.words == 0 && std::ranges::count(names, wire.name) == 0) {
            names.push_back(wire.name);
        }
    }
    return names;
}

KeySignals key_signals_of(const Wiring& wiring) {
    std::vector<Wire> memory;
    for (const BusWiring& bus : wiring.buses) {
        memory.insert(memory.end(), {bus.request, bus.read, bus.write, bus.ready, bus.acknowledge,
                                     bus.address, bus.write_data, bus.read_data});
    }
    std::vector<Wire> registers;
    const RegisterWiring& inner = wiring.inner_registers;
    for (const auto* wires : {&inner.gr, &inner.sp, &inner.fr, &inner.pr}) {
        registers.insert(registers.end(), wires->begin(), wires->end());
    }
    return {names_of({wiring.clock, wiring.reset, wiring.start}), names_of(memory),
            names_of({wiring.service.valid, wiring.service.ready, wiring.service.number}),
            names_of(registers)};
}

} // namespace

CoreType described_core(const Simulator& simulator, const Interface& interface,
                        std::vector<std::string> arguments) {
    const auto wiring = std::make_shared<const Wiring>(wire_up(interface, simulator.outline));
    return {
        .name = simulator.outline.top,
        .top_module = simulator.outline.top,
        .top_file = simulator.outline.top_file,
        .has_retire_ports = static_cast<bool>(wiring->retire.valid),
        .has_svc_ports = static_cast<bool>(wiring->service.valid),
        .traits = wiring->traits,
        .key_signals = key_signals_of(*wiring),
        .create =
            [wiring, power_up = simulator.power_up, ports = simulator.outline.ports.size(),
             arguments = std::move(arguments)](std::uint64_t seed) {
                return wired_core(power_up(seed, arguments), wiring, ports, seed);
            },
    };
}

} // namespace comet2::sim
