// Drives a design in GHDL or Icarus from comet2's own process.
//
// Switching between two processes costs more than simulating a cycle. So requests wait until a
// value is needed, and one answer brings every signal that has been read before.
#include "sim/hdl/vpi/vpi_simulation.hpp"

#include "comet2/base/text.hpp"
#include "sim/hdl/vpi/messages.hpp"
#include "sim/hdl/vpi/protocol.hpp"
#include "sim/hdl/vpi/trace.hpp"
#include "sim/hdl/vpi/value.hpp"
#include "sim/hdl/vpi/vhdl/memory_probe.hpp"

#include <algorithm>
#include <thread>

namespace comet2::sim {
namespace vpi {
namespace {

using Ask = Request::Kind;

constexpr std::uint32_t unknown_word = 0xFFFF'0000;

/// Each thread that runs simulations would like a second processor, for its simulator.
bool are_processors_short() {
    static const unsigned processors = std::thread::hardware_concurrency();
    static const auto token = std::make_shared<int>();
    thread_local const auto threads_token = token;
    return 2 * (threads_token.use_count() - 1) > processors;
}

struct WatchedValue : Value {
    bool is_new = true; ///< To the trace.
    bool is_watched = false;
};

class VpiSimulation final : public QueuedSimulation {
public:
    VpiSimulation(const std::shared_ptr<Server>& server, std::uint64_t seed)
        : QueuedSimulation(server->design().accesses, server->design().has_two_states, seed),
          server_(server), design_(server_->design()) {
        server_->power_up(connection_);
        connection_.channel->share_processor(are_processors_short());
    }

    void ignore_stops(bool ignores) override {
        exchange();
        ignores_assertions_ = ignores;
    }

    /// Only the words that differ from what the design is known to hold are sent.
    void load(SignalId array, std::size_t first, std::span<const std::uint16_t> words) override {
        const Access& access = design_.accesses[array];
        const bool is_vhdl = design_.simulator == ghdl_name;
        const bool is_first = memory_.empty();
        if (is_first && !is_vhdl) {
            append(requests(), Request{Ask::WatchWrites, access.driver});
        }
        exchange();
        memory_.resize(std::max(memory_.size(), first + words.size()), is_vhdl ? 0 : unknown_word);
        std::erase_if(written_, [&](std::size_t index) { return index - first < words.size(); });
        for (std::size_t index = first; const std::uint16_t word : words) {
            // VHDL reports no write before its first store.
            if (std::exchange(memory_[index], word) != word || (is_first && index == first)) {
                store(access, index, word);
            }
            ++index;
        }
    }

    std::vector<std::size_t> changed_words(SignalId /*array*/) override {
        exchange();
        std::ranges::sort(written_);
        written_.erase(std::ranges::unique(written_).begin(), written_.end());
        return std::exchange(written_, {});
    }

    SignalTable start_trace() override {
        SignalTable table = trace_table(design_);
        for (const VpiSignal& signal : design_.signals) {
            if (nets_of(signal) > 0) {
                watch(signal.number).is_new = true;
            }
        }
        return table;
    }

    void sample(Changes& changes) override {
        exchange();
        changes.clear();
        for (std::size_t net = 0; const VpiSignal& signal : design_.signals) {
            if (nets_of(signal) > 0) {
                if (WatchedValue& value = values_[signal.number];
                    std::exchange(value.is_new, false)) {
                    add_changes(changes, net, signal, value.bits());
                }
                net += nets_of(signal);
            }
        }
    }

private:
    void store(const Access& array, std::size_t index, std::uint16_t word) {
        if (design_.simulator == ghdl_name) {
            turn_ = !turn_;
            append(requests(),
                   Request{Ask::Set, array.driver, 0, vhdl::loader_value(turn_, index, word)});
            append(requests(), Request{Ask::Settle});
        } else {
            append(requests(), Request{Ask::Set, array.driver, index, word});
        }
    }

    void note_write(std::size_t index, std::string_view bits) {
        Value value;
        value.assign(bits);
        const auto word =
            static_cast<std::uint32_t>(value.select(0, true) << 16 | value.select(0, false));
        if (index < memory_.size() && std::exchange(memory_[index], word) != word) {
            written_.push_back(index);
        }
    }

    WatchedValue& watch(std::uint32_t number) {
        values_.resize(std::max<std::size_t>(values_.size(), number + 1));
        WatchedValue& value = values_[number];
        if (!std::exchange(value.is_watched, true)) {
            append(requests(), Request{Ask::Watch, number});
        }
        return value;
    }

    std::uint64_t read(const Access& access, std::size_t part, bool unknown) override {
        const bool is_listed = access.is_listed();
        if (access.is_unlisted_array()) {
            exchange();
            const std::uint32_t word = part < memory_.size() ? memory_[part] : unknown_word;
            return unknown ? word >> 16 : word & 0xFFFF;
        }
        Value& value = watch(access.numbers.at(is_listed ? part : 0));
        exchange();
        return value.select(is_listed ? 0 : part, unknown);
    }

    void exchange() {
        if (requests().empty()) {
            return;
        }
        connection_.channel->send(requests());
        requests().clear();
        const std::optional<std::string_view> answer = connection_.channel->receive();
        if (!answer) {
            const std::string log = connection_.take_output();
            if (log.empty()) {
                throw InputError(
                    tr("{} was killed; is the machine short of memory?", design_.simulator));
            }
            pass_on(log);
            throw CoreStopped(why_it_ended(design_, log));
        }
        for (std::string_view rest = *answer; !rest.empty();) {
            const auto report = take<Report>(rest);
            note(report, rest.substr(0, report.length));
            rest.remove_prefix(std::min<std::size_t>(report.length, rest.size()));
        }
    }

    void note(const Report& report, std::string_view bits) {
        switch (report.kind) {
        case Report::Kind::Value:
            values_.at(report.signal).assign(bits);
            values_[report.signal].is_new = true;
            break;
        case Report::Kind::Written: note_write(report.word, bits); break;
        case Report::Kind::Printed: pass_on(connection_.take_output()); break;
        case Report::Kind::EndlessLoop: throw CoreStopped(endless_loop_message(design_));
        }
    }

    void pass_on(std::string_view log) {
        for (const std::string_view line : split_lines(log)) {
            if (is_failed_assertion(line) && !ignores_assertions_) {
                throw CoreStopped(shown_line(design_, line));
            }
            if (const auto write = vhdl::memory_write_in(line)) {
                note_write(write->index, write->bits);
            } else if (!is_failed_assertion(line) && !is_simulators_own(line)) {
                server_->print(line);
            }
        }
    }

    std::shared_ptr<Server> server_;
    const VpiDesign& design_;
    Connection connection_;
    std::vector<WatchedValue> values_; ///< By the bridge's numbers.
    /// A copy of the array that is loaded. A word's upper half tells which of its bits are unknown.
    std::vector<std::uint32_t> memory_;
    std::vector<std::size_t> written_;
    bool turn_ = false; ///< See `loader_value`.
    bool ignores_assertions_ = false;
};

} // namespace

Simulator simulator_on(std::shared_ptr<Servers> servers, const Outline& outline) {
    return {outline, [servers = std::move(servers)](std::uint64_t seed,
                                                    const std::vector<std::string>& arguments) {
                return std::make_unique<VpiSimulation>(servers->with(arguments), seed);
            }};
}

} // namespace vpi

Simulator load_through_vpi(const CompiledDesign& compiled) {
    return vpi::simulator_on(std::make_shared<vpi::Servers>(compiled), compiled.outline);
}

} // namespace comet2::sim
