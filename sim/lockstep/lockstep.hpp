// A core with memory around it, running beside the golden model.
#pragma once

#include "sim/lockstep/checker.hpp"
#include "sim/lockstep/signals.hpp"
#include "sim/lockstep/surroundings.hpp"

namespace comet2::sim {

/// One clock cycle, for those who watch a run. Nothing here is used for checking.
struct Cycle {
    std::uint64_t number; ///< From power-up. Cycles 0 and 1 are the reset.
    const Pins& pins;
    Word address;        ///< Of the oldest instruction that had not retired when the cycle began.
    bool in_prologue;    ///< That instruction is not the program's, or the core is in reset.
    const Step* retired; ///< The model's step, if the core retired one in this cycle.
    const Registers& model;      ///< After the latest retirement, this cycle's included.
    const CycleChanges* changes; ///< In the core. Null until `start_trace` has been called.
};

using CycleObserver = std::function<void(const Cycle&)>;

class Lockstep final : public Machine {
public:
    /// The scenario and the terminal must outlive it.
    Lockstep(const Scenario& scenario, Terminal& terminal);

    Outcome run(const RunControl& control) override;
    /// Like `run`, but also pauses when `cycle()` reaches `cycle`.
    Outcome run_until(std::uint64_t cycle, const RunControl& control = {});

    /// As the core last retired them. Nothing if it has no `retire_` ports.
    std::optional<Registers> registers() override;
    Word read(Word address) override { return checker_->read(address); }

    const Scenario& scenario() const { return scenario_; }
    /// The number of the next cycle.
    std::uint64_t cycle() const {
        return reset_left_ > 0 ? reset_ends_ - reset_left_ : checker_->cycle();
    }
    /// Whether the run has ended, so that `run` can take it no further.
    bool is_over() const { return checker_->is_over(); }
    const std::optional<Disagreement>& disagreement() const { return checker_->disagreement(); }

    /// Calls `observer` after every cycle from now on.
    void watch(CycleObserver observer) { observer_ = std::move(observer); }
    /// Traces the core from now on. After each cycle, its signals have the values that the edge at
    /// the end of that cycle sees.
    const Signals& start_trace();
    /// Makes a `RemoteCore` faster. Only before the first cycle of a run that is never traced. This
    /// call, or `run`, may then throw CannotRunAhead.
    void let_core_run_ahead();

private:
    void begin_reset(std::uint64_t cycle);
    void clock_in_reset();
    [[gnu::always_inline]] bool clock();
    void answer_service();
    void run_unwatched(std::uint64_t until_cycle, std::uint64_t until_retired);
    void run_watched();

    const Scenario& scenario_;
    Terminal& terminal_;
    std::unique_ptr<Core> core_;
    std::optional<Checker> checker_;

    Pins pins_;
    std::vector<Word> memory_; ///< The core's own. The model has another.
    Surroundings surroundings_;

    std::uint64_t reset_at_;
    std::uint64_t reset_ends_ = 0;
    unsigned reset_left_ = 0;
    CycleObserver observer_;
    std::optional<Signals> signals_; ///< While the core is traced.
};

} // namespace comet2::sim
