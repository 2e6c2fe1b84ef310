// Clocks a design as its interface describes, and shows what it does on our pins.
//
// A cycle ends with the clock edge at which memory takes a request. The other edge lies in its
// middle, and the inputs change at its beginning.
#include "sim/hdl/wired_core.hpp"

#include "sim/hdl/memory_bus.hpp"
#include "sim/lockstep/state_set.hpp"

#include <algorithm>
#include <random>

namespace comet2::sim {
namespace {

/// Lockstep gives this many cycles of reset. Any more pass unseen, before them.
constexpr unsigned seen_reset_cycles = 2;
/// The start pulse comes a little after reset, which may have to pass through a synchroniser.
constexpr std::uint64_t start_cycle = 4;

class WiredCore final : public Core {
public:
    WiredCore(std::unique_ptr<Simulation> simulation, std::shared_ptr<const Wiring> wiring,
              std::size_t ports, std::uint64_t seed)
        : wiring_(std::move(wiring)), wires_(*wiring_),
          design_(std::move(simulation), wires_, ports), random_(seed) {
        for (const BusWiring& bus : wires_.buses) {
            buses_.emplace_back(design_, bus, wires_.traits.address_bits);
        }
    }

    void attach_memory(const Word* words) override { memory_ = words; }

    void clock(Pins& pins) override {
        if (pins.rst && !is_in_reset_) {
            begin_reset(pins);
        } else if (!pins.rst && is_in_reset_) {
            is_in_reset_ = false;
            design_.simulation().ignore_stops(false);
        }
        run_cycle(pins, is_traced_);
    }

    SignalTable start_trace() override {
        is_traced_ = true;
        return design_.simulation().start_trace();
    }

    const CycleChanges& traced_cycle() const override { return changes_; }

private:
    void begin_reset(const Pins& pins) {
        is_in_reset_ = true;
        cycles_run_ = 0;
        design_.simulation().ignore_stops(true);
        design_.set(wires_.boot_pr, pins.boot_pr);
        design_.set(wires_.boot_sp, pins.boot_sp);
        design_.activate(wires_.start, false);
        design_.activate(wires_.reset, false); // So that an asynchronous reset has an edge.
        design_.settle();                      // The `initial` blocks run before memory is loaded.
        load_array();
        for (unsigned cycle = seen_reset_cycles; cycle < wires_.reset_cycles; ++cycle) {
            Pins unseen = pins;
            run_cycle(unseen, false);
        }
    }

    void run_cycle(Pins& pins, bool is_traced) {
        // Without a reset port, the design waits with its first values.
        const bool is_clocked = !is_in_reset_ || wires_.reset;
        drive_inputs(pins);
        if (is_traced || !is_clocked || std::ranges::any_of(buses_, &MemoryBus::responds)) {
            settle(pins);
        } else { // Reading a port is dear in a simulator that is another process.
            design_.settle();
        }
        if (is_traced) {
            design_.simulation().sample(changes_.rising);
        }
        if (is_clocked) {
            design_.set(wires_.clock, wires_.has_falling_memory ? 1 : 0);
            settle(pins);
        }
        if (is_traced) {
            design_.simulation().sample(changes_.falling);
        }
        pins.mem_valid = pins.mem_write = false;
        take_requests(pins);
        if (!is_in_reset_) {
            read_optional_ports(pins);
        }
        if (is_clocked) {
            design_.set(wires_.clock, wires_.has_falling_memory ? 0 : 1);
            design_.settle();
        }
        if (wires_.array) {
            watch_array(pins);
        }
    }

    void drive_inputs(const Pins& pins) {
        design_.activate(wires_.reset, is_in_reset_);
        design_.activate(wires_.start, !is_in_reset_ && cycles_run_++ == start_cycle);
        design_.activate(wires_.service.ready, pins.svc_ready);
        if (pins.svc_ready) {
            load_array(); // The call may have changed any word.
        }
        // Of several ports, sometimes only one is kept waiting.
        const std::uint64_t spared =
            buses_.size() > 1 && !pins.svc_valid ? random_() & random_() : 0;
        for (MemoryBus& bus : buses_) {
            const Wire& stall = bus.wires().ready ? bus.wires().ready : bus.wires().acknowledge;
            const bool is_spared = (spared >> (stall.id % 64) & 1) != 0;
            bus.begin_cycle({.memory = memory_,
                             .is_in_reset = is_in_reset_,
                             .stalls = !is_in_reset_ && !pins.mem_ready && !is_spared,
                             .noise = static_cast<Word>(random_())});
        }
    }

    /// Memory that answers in the same cycle is a part of the logic that has to settle.
    void settle(const Pins& pins) {
        constexpr unsigned most_rounds = 32;
        design_.settle();
        for (unsigned round = 0; round < most_rounds; ++round) {
            const bool is_calling = !pins.rst && design_.peek(wires_.service.valid) != 0;
            for (MemoryBus& bus : buses_) {
                if (is_calling) {
                    bus.refuse();
                }
                bus.respond();
            }
            if (!design_.settle()) {
                return;
            }
        }
        if (!is_in_reset_) {
            throw CoreStopped(tr("its request depends on the answer to it in the same cycle, so "
                                 "neither settles; does its memory answer a cycle later?"));
        }
    }

    /// Our pins can show one request. A write comes first, then one that is kept waiting.
    void take_requests(Pins& pins) {
        int shown = 0;
        for (MemoryBus& bus : buses_) {
            const MemoryBus::Transfer transfer = bus.end_cycle();
            const bool writes = transfer.is_taken && transfer.request.writes && !is_in_reset_;
            const int importance = writes ? 3 : transfer.waits ? 2 : transfer.is_taken ? 1 : 0;
            if (writes) {
                show_write(pins, transfer.request.address, transfer.data);
            } else if (importance > shown) {
                pins.mem_valid = true;
                pins.mem_ready = !transfer.waits;
                pins.mem_addr = transfer.request.address;
            }
            if (bus.wires().read_data && !writes) {
                pins.mem_rdata = transfer.data;
            }
            shown = std::max(shown, importance);
        }
    }

    static void show_write(Pins& pins, Word address, Word value) {
        if (pins.mem_write) {
            throw CoreStopped(tr("it wrote to #{0:04X} and to #{1:04X} in the same cycle",
                                 pins.mem_addr, address));
        }
        pins.mem_valid = pins.mem_write = pins.mem_ready = true;
        pins.mem_addr = address;
        pins.mem_wdata = value;
    }

    std::size_t array_words() const {
        return std::min(wires_.array.words, std::size_t{1} << wires_.traits.address_bits);
    }

    void load_array() {
        if (wires_.array) {
            design_.load(wires_.array, 0, {memory_, array_words()});
        }
    }

    /// What the core writes during reset is undone, as it would be ignored on a port.
    void watch_array(Pins& pins) {
        Simulation& simulation = design_.simulation();
        for (const std::size_t index : simulation.changed_words(wires_.array.id)) {
            if (index >= array_words()) {
                continue;
            }
            if (is_in_reset_) {
                design_.load(wires_.array, index, {memory_ + index, 1});
            } else if ((simulation.unknown_bits(wires_.array.id, index) & 0xFFFF) != 0) {
                throw CoreStopped(
                    tr("it wrote an unknown value (x or z) to {0}[{1}]", wires_.array.name, index));
            } else {
                show_write(pins, static_cast<Word>(index),
                           static_cast<Word>(design_.peek(wires_.array, index)));
            }
        }
    }

    void read_optional_ports(Pins& pins) const {
        const ServiceWiring& service = wires_.service;
        pins.svc_valid = design_.get(service.valid) != 0;
        if (pins.svc_valid) {
            pins.svc_number = static_cast<Word>(design_.get(service.number));
            // A core need not clear its registers, and not every call uses these.
            pins.svc_gr1 = static_cast<Word>(design_.peek(service.gr1));
            pins.svc_gr2 = static_cast<Word>(design_.peek(service.gr2));
        }
        const RetireWiring& retire = wires_.retire;
        pins.retire_valid = design_.get(retire.valid) != 0;
        if (pins.retire_valid) {
            pins.retire_illegal = design_.get(retire.illegal) != 0;
            design_.get(retire.registers.pr[0]);
            design_.get(retire.registers.sp[0]);
            read_registers(retire.registers, pins);
        } else if (!retire.valid) {
            const RegisterWiring& inner = wires_.inner_registers;
            read_registers(inner, pins);
            pins.inner_registers = static_cast<std::uint16_t>(
                (inner.gr.empty() ? 0 : state_sp - 1) | (inner.sp.empty() ? 0 : state_sp) |
                (inner.pr.empty() ? 0 : state_pr) | (inner.fr.empty() ? 0 : state_fr));
        }
    }

    void read_registers(const RegisterWiring& registers, Pins& pins) const {
        for (std::size_t r = 0; r < pins.retire_gr.size() && !registers.gr.empty(); ++r) {
            const Wire& first = registers.gr[0];
            pins.retire_gr[r] =
                static_cast<Word>(registers.gr.size() > 1 ? design_.peek(registers.gr[r])
                                  : first.words != 0      ? design_.peek(first, r)
                                                     : design_.peek(first, r / 4) >> (r % 4 * 16));
        }
        for (const Wire& pr : registers.pr) {
            pins.retire_pr = static_cast<Word>(design_.peek(pr));
        }
        for (const Wire& sp : registers.sp) {
            pins.retire_sp = static_cast<Word>(design_.peek(sp));
        }
        std::uint64_t flags = 0;
        for (const Wire& flag : registers.fr) {
            flags = flags << 1 | design_.peek(flag);
        }
        pins.retire_fr = static_cast<std::uint8_t>(flags);
    }

    std::shared_ptr<const Wiring> wiring_;
    const Wiring& wires_;
    DrivenDesign design_;
    std::vector<MemoryBus> buses_;
    std::mt19937_64 random_;
    const Word* memory_ = nullptr;
    CycleChanges changes_;
    bool is_traced_ = false;
    bool is_in_reset_ = false;
    std::uint64_t cycles_run_ = 0; ///< Since reset.
};

} // namespace

std::unique_ptr<Core> wired_core(std::unique_ptr<Simulation> simulation,
                                 std::shared_ptr<const Wiring> wiring, std::size_t ports,
                                 std::uint64_t seed) {
    return std::make_unique<WiredCore>(std::move(simulation), std::move(wiring), ports, seed);
}

} // namespace comet2::sim
