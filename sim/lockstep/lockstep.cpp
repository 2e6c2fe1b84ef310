// The system around a core in lockstep: reset, memory, stalls, and the answer to an SVC.
#include "sim/lockstep/lockstep.hpp"

#include "comet2/base/errors.hpp"
#include "sim/lockstep/remote_core.hpp"

#include <utility>

namespace comet2::sim {
namespace {

constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();

/// The least that a core may count on.
constexpr unsigned reset_cycles = 2;

/// After a reset in mid-run, memory may be slow to wake: slower than a core clears its cache.
constexpr unsigned waking_cycles = 300;

/// Ctrl-C is looked for once in this many cycles.
constexpr std::uint64_t longest_burst = 1 << 16;

} // namespace

Lockstep::Lockstep(const Scenario& scenario, Terminal& terminal)
    : scenario_(scenario), terminal_(terminal),
      core_(scenario.core.create(scenario.conditions.seed)),
      surroundings_(scenario.conditions.seed, scenario.conditions.stalls),
      reset_at_(scenario.conditions.reset_at.value_or(never)) {
    pins_.boot_pr = scenario.boot.pr;
    pins_.boot_sp = scenario.boot.sp;
    begin_reset(0);
}

void Lockstep::begin_reset(std::uint64_t cycle) {
    memory_ = scenario_.boot.memory;
    core_->attach_memory(memory_.data());
    reset_left_ = reset_cycles;
    reset_ends_ = cycle + reset_cycles;
    if (cycle > 0 && scenario_.conditions.seed % 2 == 0) {
        surroundings_.sleep_until(reset_ends_ + waking_cycles);
    }
    checker_.emplace(scenario_, terminal_, reset_ends_);
}

void Lockstep::let_core_run_ahead() {
    if (auto* remote =
            scenario_.core.is_interpreted ? dynamic_cast<RemoteCore*>(core_.get()) : nullptr) {
        remote->run_ahead([this] { return Forecast{surroundings_, cycle(), reset_at_}; });
    }
}

void Lockstep::clock_in_reset() {
    surroundings_.drive_in_reset(pins_);
    --reset_left_;
    core_->clock(pins_);
}

void Lockstep::answer_service() {
    for (const Write& write : checker_->serve()) {
        memory_[write.address] = write.value;
    }
}

inline bool Lockstep::clock() {
    Checker& checker = *checker_;
    surroundings_.drive(pins_, checker.cycle());
    if (checker.service_due()) [[unlikely]] {
        pins_.svc_ready = std::exchange(pins_.mem_ready, false); // A stall now delays the answer.
        if (pins_.svc_ready) {
            answer_service();
        }
    }
    core_->clock(pins_);
    surroundings_.take_request(pins_, memory_.data());
    return checker.check(pins_);
}

/// The quick way, for a core with `retire_` ports while nobody is looking.
void Lockstep::run_unwatched(std::uint64_t until_cycle, std::uint64_t until_retired) {
    const Checker& checker = *checker_;
    pins_.rst = false;
    while (checker.cycle() < until_cycle && checker.retired() < until_retired && clock()) {
    }
}

/// One cycle, shown to the observer.
void Lockstep::run_watched() {
    const std::uint64_t number = cycle();
    const std::uint64_t retired = checker_->retired();
    const Word address = checker_->registers().pr;
    if (reset_left_ > 0) {
        clock_in_reset();
    } else {
        run_unwatched(number + 1, never);
    }
    const CycleChanges* changes = signals_ ? &core_->traced_cycle() : nullptr;
    if (changes != nullptr) {
        signals_->apply(changes->rising);
        signals_->apply(changes->falling);
    }
    if (observer_) {
        const bool in_prologue = pins_.rst || retired < scenario_.boot.prologue;
        const bool has_retired = checker_->retired() > retired;
        observer_({.number = number,
                   .pins = pins_,
                   .address = address,
                   .in_prologue = in_prologue,
                   .retired = has_retired ? &checker_->last_retired() : nullptr,
                   .model = checker_->registers(),
                   .changes = changes});
    }
}

Outcome Lockstep::run(const RunControl& control) {
    return run_until(never, control);
}

Outcome Lockstep::run_until(std::uint64_t until_cycle, const RunControl& control) try {
    const bool can_hurry =
        !observer_ && !signals_ && !control.observer && scenario_.core.has_retire_ports;
    const std::uint64_t prologue = scenario_.boot.prologue;
    std::uint64_t steps_left = std::min(control.steps, never / 2);
    while (!is_over() && (steps_left > 0 || checker_->is_at_exit())) {
        if (control.interrupted()) {
            return checker_->outcome(Stop::Interrupted);
        }
        if (cycle() >= reset_at_) {
            begin_reset(cycle());
            reset_at_ = never;
        }
        const std::uint64_t counted = std::max(checker_->retired(), prologue);
        if (reset_left_ > 0 || !checker_->retire_unseen()) {
            if (cycle() >= until_cycle) {
                break;
            }
            if (can_hurry && reset_left_ == 0 && steps_left > 0) {
                run_unwatched(std::min({until_cycle, reset_at_, cycle() + longest_burst}),
                              counted + steps_left);
            } else {
                run_watched();
            }
        }
        if (checker_->retired() > counted) {
            steps_left -= checker_->retired() - counted;
            if (control.observer && !control.observer(checker_->last_retired())) {
                break;
            }
        }
    }
    return checker_->outcome(Stop::Paused);
} catch (const Interrupted&) {
    return checker_->outcome(Stop::Interrupted);
} catch (const CoreStopped& stopped) {
    checker_->core_stopped(pins_, stopped.what());
    return checker_->outcome(Stop::Disagreed);
}

std::optional<Registers> Lockstep::registers() {
    if (!scenario_.core.has_retire_ports) {
        return std::nullopt;
    }
    // They were found equal at the last retirement, unless that is the disagreement.
    const bool differ = disagreement() && disagreement()->kind == Disagreement::Kind::WrongState;
    return differ ? retired_registers(pins_) : checker_->registers();
}

const Signals& Lockstep::start_trace() {
    return signals_.emplace(core_->start_trace());
}

} // namespace comet2::sim
