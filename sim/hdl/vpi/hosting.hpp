// What comet2 and the bridge say to each other while the bridge hosts a core that runs ahead.
//
// It begins with a `Host` request, which a packed `HostedDesign` follows. Each later message is a
// `HostOrder` and some `MemoryBlock`s, and its answer is a `HostedCycles`.
#pragma once

#include "sim/hdl/vpi/queued_simulation.hpp"
#include "sim/hdl/wiring.hpp"
#include "sim/lockstep/remote_core.hpp"

namespace comet2::sim {
namespace vpi {

struct HostedDesign {
    Wiring wiring;
    std::vector<Access> accesses;
    std::size_t ports = 0;
    bool has_two_states = false;
};

struct HostOrder {
    Pins pins; ///< With the inputs of the first cycle to run.
    Forecast forecast;
};

/// A part of memory that is not as the host has it. The host begins with zeros.
struct MemoryBlock {
    static constexpr std::size_t length = 128;

    std::size_t address = 0;
    std::array<Word, length> words{};
};

struct HostedCycles {
    /// More would save little, and those beyond the end of a test are wasted.
    static constexpr std::size_t most = 32;

    struct Cycle {
        Pins pins;
        bool was_ready = false; ///< `mem_ready`, before the core could change it.
    };

    /// What the cycle after the last of them holds.
    enum class Next : std::uint8_t { Unknown, Trouble, EndlessLoop };

    Next next = Next::Unknown;
    std::size_t count = 0;
    std::array<Cycle, most> cycles{};
};

inline void walk_fields(FieldWalk& walk, HostedDesign& design) {
    walk(design.wiring, design.accesses, design.ports, design.has_two_states);
}

} // namespace vpi

// The host needs no names. The bindings stop the build if a field is added and not thought of here.

inline void walk_fields(vpi::FieldWalk& walk, Wire& wire) {
    auto& [id, width, words, is_active_low, name] = wire;
    walk(id, width, words, is_active_low);
}

inline void walk_fields(vpi::FieldWalk& walk, MemoryPort& port) {
    auto& [address, read_data, write_data, request, read, write, ready, acknowledge, delay,
           is_pulsed, acknowledges_writes, keeps_read_data, counts_bytes] = port;
    walk(delay, is_pulsed, acknowledges_writes, keeps_read_data, counts_bytes);
}

inline void walk_fields(vpi::FieldWalk& walk, BusWiring& bus) {
    auto& [port, address, read_data, write_data, request, read, write, ready, acknowledge] = bus;
    walk(port, address, read_data, write_data, request, read, write, ready, acknowledge);
}

inline void walk_fields(vpi::FieldWalk& walk, RegisterWiring& registers) {
    auto& [gr, pr, sp, fr] = registers;
    walk(gr, pr, sp, fr);
}

inline void walk_fields(vpi::FieldWalk& walk, Wiring& wiring) {
    auto& [clock, reset, start, boot_pr, boot_sp, has_falling_memory, reset_cycles, inputs,
           unnamed_inputs, buses, array, service, retire, inner_registers, traits] = wiring;
    auto& [calls, number, gr1, gr2, ready] = service;
    auto& [retires, illegal, registers] = retire;
    walk(clock, reset, start, boot_pr, boot_sp, has_falling_memory, reset_cycles, inputs, buses,
         array, calls, number, gr1, gr2, ready, retires, illegal, registers, inner_registers,
         traits.address_bits);
}

} // namespace comet2::sim
