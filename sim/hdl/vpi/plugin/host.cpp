// The core is the same `wired_core` as in comet2, and the memory the same `Surroundings`. Whatever
// would need a message ends the hosting, and comet2 then repeats the run in the ordinary way.
#include "sim/hdl/vpi/plugin/host.hpp"

#include "comet2/base/translate.hpp"
#include "sim/hdl/vpi/value.hpp"
#include "sim/hdl/wired_core.hpp"

#include <cstdio>

namespace comet2 {

/// Nobody reads a message that is made here.
std::string translate_and_format(const char* english, fmt::format_args /*arguments*/) {
    return english;
}

namespace sim::vpi {
namespace {

// Only the pages of these that are used cost anything.
std::array<Word, memory_words> memory;
std::array<char, std::size_t{1} << 20> stack;

Host* the_host = nullptr;

bool has_printed() {
    std::fflush(stdout);
    return lseek(STDOUT_FILENO, 0, SEEK_CUR) > 0;
}

} // namespace

/// Reads a signal only when its value is asked for, so `retire_gr` is not read in most cycles.
class Host::DirectSimulation final : public QueuedSimulation {
public:
    explicit DirectSimulation(Host& host)
        : QueuedSimulation(host.design_.accesses, host.design_.has_two_states, host.seed_),
          host_(host) {}

    void load(SignalId, std::size_t, std::span<const Word>) override { throw CannotRunAhead(); }
    std::vector<std::size_t> changed_words(SignalId) override { throw CannotRunAhead(); }
    SignalTable start_trace() override { throw CannotRunAhead(); }
    void sample(Changes&) override { throw CannotRunAhead(); }

private:
    std::uint64_t read(const Access& access, std::size_t part, bool unknown) override {
        if (!requests().empty()) {
            host_.wait_for(requests());
            requests().clear();
            known_ = 0;
        }
        return value_of(access.numbers.at(access.is_listed() ? part : 0))
            .select(access.is_listed() ? 0 : part, unknown);
    }

    Value& value_of(std::uint32_t signal) {
        for (std::size_t at = known_; at > 0; --at) {
            if (values_[at - 1].first == signal) {
                return values_[at - 1].second;
            }
        }
        auto& [number, value] = known_ < values_.size() ? values_[known_] : values_.emplace_back();
        ++known_;
        number = signal;
        value.assign(host_.signals_.at(signal).bits());
        return value;
    }

    Host& host_;
    std::vector<std::pair<std::uint32_t, Value>> values_;
    std::size_t known_ = 0; ///< So many of them have been read since time last passed.
};

Host::Host(std::string_view design, std::uint64_t seed, const std::vector<Signal>& signals,
           Channel& channel)
    : design_(FieldWalk::unpack<HostedDesign>(design)), seed_(seed), signals_(signals),
      channel_(channel) {
    the_host = this;
    getcontext(&own_context_);
    own_context_.uc_stack = {.ss_sp = stack.data(), .ss_size = stack.size()};
    own_context_.uc_link = &bridge_context_;
    makecontext(&own_context_, [] { the_host->serve_orders(); }, 0);
}

std::optional<std::string_view> Host::next_requests() {
    requests_.reset();
    swapcontext(&bridge_context_, &own_context_);
    return requests_;
}

void Host::wait_for(std::string_view requests) {
    requests_ = requests;
    swapcontext(&own_context_, &bridge_context_);
}

void Host::give_up(HostedCycles::Next reason) {
    done_.next = reason;
    send_cycles();
}

void Host::send_cycles() {
    channel_.send({reinterpret_cast<const char*>(&done_), sizeof done_});
    done_.count = 0;
}

void Host::serve_orders() try {
    const std::unique_ptr<Core> core =
        wired_core(std::make_unique<DirectSimulation>(*this),
                   std::make_shared<Wiring>(std::move(design_.wiring)), design_.ports, seed_);
    core->attach_memory(memory.data());
    send_cycles();
    while (std::optional<std::string_view> message = channel_.receive()) {
        const auto order = take<HostOrder>(*message);
        while (!message->empty()) {
            const auto block = take<MemoryBlock>(*message);
            std::ranges::copy(block.words, &memory.at(block.address));
        }
        run(*core, order);
        send_cycles();
    }
} catch (const std::exception&) {
    give_up(HostedCycles::Next::Trouble);
}

void Host::run(Core& core, HostOrder order) {
    Pins& pins = order.pins;
    auto& [surroundings, cycle, until] = order.forecast;
    for (;;) {
        const bool was_ready = pins.mem_ready;
        core.clock(pins);
        if (has_printed()) {
            throw CannotRunAhead();
        }
        done_.cycles[done_.count] = {pins, was_ready};
        ++done_.count;
        if (pins.rst) {
            return;
        }
        surroundings.take_request(pins, memory.data());
        if (pins.svc_valid || ++cycle >= until || done_.count == HostedCycles::most) {
            return;
        }
        surroundings.drive(pins, cycle);
    }
}

} // namespace sim::vpi
} // namespace comet2
