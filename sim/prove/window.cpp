// Unrolls a core for one instruction.
//
// The first window starts in any state at all, and resets the core. The other also starts in any
// state, lets a few cycles pass, and assumes that an instruction then retires with the invariants
// holding. Every later instruction of every run begins like that.
#include "sim/prove/window.hpp"

#include <algorithm>

namespace comet2::prove {

Window::Window(const Subject& subject, const RetirementInvariants& invariants, Shape shape)
    : subject_(subject), shape_(shape),

      system_(System::arbitrary(subject.netlist, logic_)), boot_pr_(logic_.inputs(16)),
      boot_sp_(logic_.inputs(16)), memory_before_(system_.memory) {
    if (shape.is_after_reset) {
        begin_with_reset();
    } else {
        begin_with_retirement(invariants.when(shape.is_reading));
    }
    is_assumed_ &= effect_.is_defined;
    follow(invariants);
}

Activity Window::clock(Bit reset) {
    const Bit stalls = reset == true || shape_.stalls > 0 ? logic_.input() : false;
    stalled_.push_back(but_not(stalls, reset));
    Activity activity = system_.clock({.reset = reset,
                                       .ready = !stalls,
                                       .read_data = system_.read_data(logic_.inputs(16)),
                                       .boot_pr = boot_pr_,
                                       .boot_sp = boot_sp_,
                                       .x = logic_.inputs(subject_.netlist.unknowns)});
    system_.memory.scramble(activity.is_answered);
    return activity;
}

void Window::begin_with_reset() {
    system_.is_reading = false;
    clock(true);
    clock(true);
    const bool clears = subject_.clears_registers;
    const MachineState before{clears ? Bits(128) : logic_.inputs(128), boot_pr_, boot_sp_,
                              clears ? Bits(3) : logic_.inputs(3)};
    effect_ = subject_.specification.step(
        before, bits_of(clears ? sim::whole_state : known_at_reset), memory_before_);
    const unsigned lead = *subject_.habits.lead;
    monitor_ = Monitor({effect_}, {lead, lead});
}

void Window::begin_with_retirement(const Invariants& invariants) {
    // The writes and SVCs of the last `lead` cycles are already the next instruction's.
    const unsigned lead = *subject_.habits.lead;
    std::vector<Activity> early;
    Activity retirement;
    Bits state;
    for (unsigned left = shape_.warm_up + 1; left-- > 0;) {
        if (left == 0) {
            state = system_.state();
            system_.set_state(invariants.impose(state));
        }
        retirement = clock();
        if (left >= lead) {
            memory_before_ = system_.memory;
        } else {
            early.push_back(retirement);
            early.back().retires = false;
        }
    }
    stalled_.clear();

    Bits known = bits_of(subject_.clears_registers ? sim::whole_state : known_at_reset);
    const Bit knows_fr = logic_.input();
    for (std::size_t n = 0; n < known.size(); ++n) {
        known[n] |= n < general_registers ? logic_.input() : knows_fr;
    }
    is_assumed_ = but_not(retirement.retires, retirement.is_illegal) &
                  invariants.hold(Sample::at_retirement(state, retirement.shown, known));
    effect_ = subject_.specification.step(retirement.shown, known, memory_before_);
    monitor_ = Monitor({effect_}, {lead, lead});
    for (const Activity& cycle : early) {
        monitor_->watch(cycle);
    }
}

void Window::follow(const RetirementInvariants& invariants) {
    for (unsigned cycle = 0; cycle < shape_.cycles; ++cycle) {
        const Bit was_finished = monitor_->is_finished();
        Bits state = system_.state();
        const Activity activity = clock();
        monitor_->watch(activity);
        stalled_.back() = but_not(stalled_.back(), was_finished);

        const Bit retires = but_not(activity.retires, was_finished | effect_.is_illegal);
        ends_.emplace_back(retires,
                           Sample::at_retirement(std::move(state), activity.shown, effect_.known));
        breaks_invariants_ |= but_not(retires, invariants.hold(ends_.back().second));
        // The other window's first cycles must not reach back into the reset.
        retires_early_ |= retires & (shape_.is_after_reset && cycle < shape_.warm_up);
    }
    is_finished_ = monitor_->is_finished();
    is_assumed_ &= at_most(shape_.stalls, stalled_);
}

void Window::watch_stillness() {
    for (unsigned cycle = 0; cycle < cycles_of_stillness; ++cycle) {
        monitor_->watch(clock());
    }
}

std::optional<Solution> Window::find(Bit goal) const {
    return subject_.solver.solve(logic_, is_assumed_ & goal);
}

std::vector<Sample> Window::counterexamples() const {
    const std::optional<Solution> broken = find(breaks_invariants_);
    if (!broken) {
        return {};
    }
    // A solver changes no more than it must, so it would refute the guesses one bit at a time.
    std::vector<Sample> samples;
    for (const Solution& solution : broken->with_neighbours(is_assumed_)) {
        for (const auto& [retires, sample] : ends_) {
            if (solution[retires]) {
                samples.push_back(sample.constants(solution));
            }
        }
    }
    return samples;
}

Witness Window::witness(const Solution& solution) const {
    Witness witness = witness_of(solution, {&effect_, 1}, memory_before_);
    witness.needs_stalls = solution[any_of(stalled_)];
    witness.is_after_reset = shape_.is_after_reset;
    witness.is_hang = !solution[is_wrong()];
    return witness;
}

} // namespace comet2::prove
