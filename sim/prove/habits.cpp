// Puts a netlist behind the interface of a simulated core, and watches it run random programs.
#include "sim/prove/habits.hpp"

#include "sim/prove/specification.hpp"
#include "sim/stimulus/random.hpp"
#include "sim/suite/fuzzer.hpp"

#include <algorithm>

namespace comet2::prove {
namespace {

constexpr std::uint64_t cycles_to_watch = 16'000;
constexpr unsigned most_steps = 120;
constexpr unsigned most_lead = 4;

constexpr unsigned most_runs = 400;

/// A slower shift ends the run.
constexpr std::uint64_t longest_wait = 400;

/// The netlist at the start of the latest cycle, and what it did in that cycle.
struct Snapshot {
    Bits state;
    Activity activity;
    const Bits* nodes = nullptr;
};

class NetlistCore final : public sim::Core {
public:
    NetlistCore(const Netlist& netlist, std::uint64_t seed, Snapshot& snapshot)
        : system_{netlist, netlist.at_power_up(), Memory(16)}, snapshot_(snapshot) {
        check::Random random(seed);
        for (std::size_t n = 0; n < netlist.flops.size(); ++n) {
            system_.core.flops[n] = netlist.flops[n].at_power_up.value_or(random.percent(50));
        }
    }

    void clock(sim::Pins& pins) override {
        snapshot_.state = system_.state();
        const Activity& did = snapshot_.activity =
            system_.clock({.reset = pins.rst,
                           .ready = pins.mem_ready || pins.svc_ready,
                           .may_answer = pins.svc_ready,
                           .read_data = constant(pins.mem_rdata),
                           .boot_pr = constant(pins.boot_pr),
                           .boot_sp = constant(pins.boot_sp)});
        snapshot_.nodes = &system_.core.nodes;
        if (did.stops == true && did.calls == false) {
            throw sim::CoreStopped(Netlist::stop_output);
        }
        const auto word = [](const Bits& bits) { return static_cast<Word>(number_of(bits)); };
        pins.mem_valid = (did.reads | did.writes) == true;
        pins.mem_write = did.writes == true;
        pins.mem_addr = word(did.address);
        pins.mem_wdata = word(did.written);
        pins.svc_valid = did.calls == true;
        pins.svc_number = word(did.call.number);
        pins.svc_gr1 = word(did.call.gr1);
        pins.svc_gr2 = word(did.call.gr2);
        pins.retire_valid = did.retires == true;
        pins.retire_illegal = did.is_illegal == true;
        pins.retire_pr = word(did.shown.pr);
        pins.retire_sp = word(did.shown.sp);
        pins.retire_fr = static_cast<std::uint8_t>(number_of(did.shown.fr));
        for (std::size_t r = 0; r < general_registers; ++r) {
            pins.retire_gr.at(r) = word(did.shown.register_word(r));
        }
    }

    sim::SignalTable start_trace() override { return {}; }
    const sim::CycleChanges& traced_cycle() const override { return no_changes_; }

private:
    System system_;
    Snapshot& snapshot_;
    sim::CycleChanges no_changes_;
};

class Watcher {
public:
    explicit Watcher(Habits& habits) : habits_(habits) {}

    void begin_run(bool stalls, sim::StateSet known) {
        stalls_ = stalls;
        known_ = known;
        now_ = 0;
        has_started_ = false;
        last_retirement_.reset();
        requests_.clear();
    }

    void watch(const sim::Cycle& cycle, const Snapshot& snapshot) {
        if (cycle.pins.rst) {
            return;
        }
        habits_.always.learn({snapshot.state});
        if (has_started_) {
            ++habits_.watched;
            for (std::size_t n = 0; const Bit value : *snapshot.nodes) {
                habits_.ones[n++] += value.literal;
            }
        }
        if ((snapshot.activity.writes | snapshot.activity.is_answered) == true) {
            requests_.push_back(now_);
        }
        if (cycle.retired != nullptr && cycle.retired->instruction.is_legal()) {
            has_started_ = true;
            known_ |= sim::written_by(cycle.retired->instruction);
            const Sample sample =
                Sample::at_retirement(snapshot.state, snapshot.activity.shown, bits_of(known_));
            habits_.at_retirement_with_stalls.learn(sample);
            if (!stalls_) {
                habits_.at_retirement.learn(sample);
                note_timing(*cycle.retired);
            }
        }
        ++now_;
    }

    void finish() {
        habits_.usual = static_cast<unsigned>(usual_cycles_ / std::max(usual_steps_, 1U) + 1);
        for (const auto& [opcode, cycles] : latest_start_) {
            const unsigned later = std::min(cycles, habits_.longest[opcode]);
            habits_.start_delay = std::max(habits_.start_delay, cycles - later);
        }
        if (least_lead_ <= most_lead_) {
            habits_.lead = least_lead_;
        }
    }

private:
    void note_timing(const Step& step) {
        if (last_retirement_) {
            const unsigned cycles = now_ - *last_retirement_;
            unsigned& longest = habits_.longest[step.instruction.opcode];
            longest = std::max(longest, cycles);
            if (step.instruction.operation().group != Group::Shift) {
                usual_cycles_ += cycles;
                ++usual_steps_;
            }
        } else {
            habits_.earliest_start = std::min(habits_.earliest_start, now_);
            unsigned& latest = latest_start_[step.instruction.opcode];
            latest = std::max(latest, now_ + 1);
        }
        if ((step.write || step.service_call()) && !requests_.empty()) {
            const unsigned made = requests_.front();
            requests_.erase(requests_.begin());
            most_lead_ = std::min(most_lead_, now_ - made);
            if (last_retirement_ && made <= *last_retirement_) {
                least_lead_ = std::max(least_lead_, *last_retirement_ - made + 1);
            }
        }
        last_retirement_ = now_;
    }

    Habits& habits_;
    std::map<Opcode, unsigned> latest_start_; ///< Cycles for a run's first instruction.
    unsigned least_lead_ = 0;
    unsigned most_lead_ = most_lead;
    std::uint64_t usual_cycles_ = 0;
    unsigned usual_steps_ = 0;

    // Of the current run.
    bool stalls_ = false;
    bool has_started_ = false; ///< An instruction has retired.
    sim::StateSet known_ = 0;
    unsigned now_ = 0; ///< Cycles since reset.
    std::optional<unsigned> last_retirement_;
    std::vector<unsigned> requests_; ///< The cycles of those whose instructions have not retired.
};

} // namespace

unsigned Habits::longest_of(std::span<const Opcode> opcodes, unsigned limit) const {
    unsigned most = usual;
    for (const auto& [opcode, cycles] : longest) {
        if (cycles <= limit && std::ranges::count(opcodes, opcode) > 0) {
            most = std::max(most, cycles);
        }
    }
    return most;
}

Habits observe(const Netlist& netlist, check::Harness harness) {
    Habits habits(netlist);
    Snapshot snapshot;
    harness.core.create = [&](std::uint64_t seed) {
        return std::make_unique<NetlistCore>(netlist, seed, snapshot);
    };
    harness.core.timing = nullptr;
    const std::uint64_t real_hang = harness.hang_after;
    harness.hang_after = std::min(longest_wait, real_hang);

    Watcher watcher(habits);
    for (std::uint64_t index = 0; index < most_runs && habits.watched < cycles_to_watch; ++index) {
        check::TestCase test = check::fuzz_case(1, index, harness.capabilities());
        test.program.most_steps = std::min(test.program.most_steps, most_steps);
        test.stalls = index % 4 == 3;
        test.reset_at.reset();
        watcher.begin_run(test.stalls, harness.core.is_ours ? sim::whole_state : known_at_reset);
        const check::TestRun run =
            harness.run(test, [&](const sim::Cycle& cycle) { watcher.watch(cycle, snapshot); });
        if (!run.disagreement) {
            continue;
        }
        const Instruction& instruction = run.disagreement->step.instruction;
        const bool is_hang = run.disagreement->kind == sim::Disagreement::Kind::Hang;
        if (is_hang && instruction.is_legal() && instruction.operation().group == Group::Shift) {
            habits.longest[instruction.opcode] = longest_wait;
        } else if (is_hang && harness.hang_after < real_hang) { // It may be clearing a cache.
            harness.hang_after = std::min(16 * harness.hang_after, real_hang);
        } else {
            habits.failure = test;
            break;
        }
    }
    watcher.finish();
    return habits;
}

} // namespace comet2::prove
