// A core in GHDL or Icarus. It is clocked from here, or the bridge hosts it and it runs ahead.
#include "sim/hdl/described_core.hpp"
#include "sim/hdl/vpi/hosting.hpp"
#include "sim/hdl/vpi/vpi_simulation.hpp"

#include <algorithm>

namespace comet2::sim {
namespace vpi {
namespace {

/// What all the cores of one design share.
struct Family {
    /// A design that prints in every test would have each run twice.
    bool is_worth_hosting() const { return can_be_hosted && 4 * repeated_runs <= hosted_runs + 16; }

    std::shared_ptr<Servers> servers;
    std::vector<std::string> arguments;
    std::function<std::unique_ptr<Core>(std::uint64_t seed)> create_ordinary;
    std::string hosted_design;
    std::atomic<bool> can_be_hosted = false;
    std::atomic<std::uint64_t> hosted_runs = 0;
    std::atomic<std::uint64_t> repeated_runs = 0;
};

/// Gives out, one by one, the cycles that the host has run.
class HostedRun {
public:
    HostedRun(Family& family, std::uint64_t seed, std::function<Forecast()> forecast)
        : family_(family), forecast_(std::move(forecast)) {
        ++family.hosted_runs;
        family.servers->with(family.arguments)->power_up(connection_);
        connection_.channel->share_processor(true); // One of the two always waits for long.
        std::string message;
        append(message, Request{.kind = Request::Kind::Host, .value = seed});
        exchange(message + family.hosted_design);
    }

    void clock(Pins& pins, const Word* memory) {
        if (taken_ == cycles_.count) {
            order_cycles(pins, memory);
        }
        const HostedCycles::Cycle& cycle = cycles_.cycles[taken_++];
        if (taken_ > cycles_.count || cycle.was_ready != pins.mem_ready ||
            cycle.pins.rst != pins.rst || cycle.pins.svc_ready != pins.svc_ready) {
            give_up();
        }
        pins = cycle.pins;
        if (!pins.rst && pins.mem_valid && pins.mem_ready && pins.mem_write) {
            hosts_memory_[pins.mem_addr] = pins.mem_wdata;
        }
    }

private:
    void order_cycles(const Pins& pins, const Word* memory) {
        if (cycles_.next != HostedCycles::Next::Unknown) {
            give_up();
        }
        std::string message;
        append(message, HostOrder{pins, forecast_()});
        if (pins.rst || pins.svc_ready) { // At other times, only the core writes to memory.
            append_changes(message, memory);
        }
        exchange(message);
    }

    void append_changes(std::string& message, const Word* memory) {
        for (std::size_t address = 0; address < memory_words; address += MemoryBlock::length) {
            const Word* first = memory + address;
            if (!std::equal(first, first + MemoryBlock::length, &hosts_memory_[address])) {
                MemoryBlock block{address};
                std::copy_n(first, MemoryBlock::length, block.words.begin());
                std::ranges::copy(block.words, &hosts_memory_[address]);
                append(message, block);
            }
        }
    }

    void exchange(std::string_view message) {
        connection_.channel->send(message);
        std::optional<std::string_view> answer = connection_.channel->receive();
        if (!answer) {
            give_up();
        }
        cycles_ = take<HostedCycles>(*answer);
        cycles_.count = std::min(cycles_.count, HostedCycles::most);
        taken_ = 0;
        // It may lie beyond the end of every test, and would then cost each of them the time limit.
        if (cycles_.next == HostedCycles::Next::EndlessLoop) {
            family_.can_be_hosted = false;
        }
    }

    [[noreturn]] void give_up() {
        ++family_.repeated_runs;
        throw CannotRunAhead();
    }

    Family& family_;
    std::function<Forecast()> forecast_;
    Connection connection_;
    std::vector<Word> hosts_memory_ = std::vector<Word>(memory_words);
    HostedCycles cycles_;
    std::size_t taken_ = 0;
};

/// It is powered up only once it is known which way it is to run.
class VpiCore final : public RemoteCore {
public:
    VpiCore(std::shared_ptr<Family> family, std::uint64_t seed)
        : family_(std::move(family)), seed_(seed) {}

    void run_ahead(std::function<Forecast()> forecast) override {
        if (family_->is_worth_hosting()) {
            hosted_.emplace(*family_, seed_, std::move(forecast));
        }
    }

    void attach_memory(const Word* words) override {
        memory_ = words;
        if (ordinary_) {
            ordinary_->attach_memory(words);
        }
    }

    void clock(Pins& pins) override {
        hosted_ ? hosted_->clock(pins, memory_) : ordinary().clock(pins);
    }

    SignalTable start_trace() override { return ordinary().start_trace(); }
    const CycleChanges& traced_cycle() const override { return ordinary_->traced_cycle(); }

private:
    Core& ordinary() {
        if (!ordinary_) {
            ordinary_ = family_->create_ordinary(seed_);
            ordinary_->attach_memory(memory_);
        }
        return *ordinary_;
    }

    std::shared_ptr<Family> family_;
    std::uint64_t seed_;
    const Word* memory_ = nullptr;
    std::unique_ptr<Core> ordinary_;
    std::optional<HostedRun> hosted_;
};

} // namespace
} // namespace vpi

CoreType core_through_vpi(const CompiledDesign& compiled, const Interface& interface,
                          std::vector<std::string> arguments) {
    const auto family = std::make_shared<vpi::Family>();
    family->servers = std::make_shared<vpi::Servers>(compiled);
    family->arguments = arguments;
    CoreType type = described_core(vpi::simulator_on(family->servers, compiled.outline), interface,
                                   std::move(arguments));
    family->create_ordinary = type.create;

    const VpiDesign& design = family->servers->design();
    const vpi::HostedDesign hosted{wire_up(interface, compiled.outline), design.accesses,
                                   design.ports.size(), design.has_two_states};
    family->hosted_design = vpi::FieldWalk::pack(hosted);
    family->can_be_hosted = !hosted.wiring.array &&
                            std::ranges::none_of(design.accesses, &vpi::Access::is_unlisted_array);
    type.create = [family](std::uint64_t seed) {
        return std::make_unique<vpi::VpiCore>(family, seed);
    };
    return type;
}

} // namespace comet2::sim
