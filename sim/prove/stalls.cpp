// Runs a core from one state with a stall and without it, and compares the two.
#include "sim/prove/stalls.hpp"

namespace comet2::prove {
namespace {

/// Inputs that the solver chooses, but for `ready`.
Drive any_drive(const Netlist& netlist, Logic& logic, const Drive& earlier, Bit ready = true) {
    return {.ready = ready,
            .read_data = logic.inputs(16),
            .boot_pr = earlier.boot_pr.empty() ? logic.inputs(16) : earlier.boot_pr,
            .boot_sp = earlier.boot_sp.empty() ? logic.inputs(16) : earlier.boot_sp,
            .x = logic.inputs(netlist.unknowns)};
}

/// Weakens the guesses until reset makes them true and every cycle keeps them so.
Invariants proved_for_every_cycle(const Subject& subject) {
    Invariants invariants = subject.habits.always;
    for (const bool is_reset : {true, false}) {
        Logic logic;
        System system = System::arbitrary(subject.netlist, logic);
        const Sample before{system.state()};
        Drive drive;
        for (unsigned cycles = is_reset ? 2 : 1; cycles-- > 0;) {
            drive = any_drive(subject.netlist, logic, drive, logic.input());
            drive.reset = is_reset;
            system.clock(drive);
        }
        const Sample after{system.state()};
        for (;;) {
            const Bit is_assumed = invariants.hold(before) | is_reset;
            const std::optional<Solution> broken =
                subject.solver.solve(logic, but_not(is_assumed, invariants.hold(after)));
            if (!broken) {
                break;
            }
            for (const Solution& solution : broken->with_neighbours(is_assumed)) {
                invariants.learn(after.constants(solution), true);
            }
        }
    }
    return invariants;
}

Bit same_requests(const Activity& a, const Activity& b) {
    return same(a.reads, b.reads) & same(a.writes, b.writes) &
           implies(a.reads | a.writes, equal(a.address, b.address)) &
           implies(a.writes, equal(a.written, b.written)) & same(a.is_answered, b.is_answered);
}

Bit same_call(const Activity& a, const Activity& b) {
    return same(a.calls, b.calls) & implies(a.calls, a.call.is_same(b.call));
}

Bit same_retirement(const Activity& a, const Activity& b) {
    const Bit is_same = same(a.is_illegal, b.is_illegal) & !any_of(a.shown.differences(b.shown));
    return same(a.retires, b.retires) & implies(a.retires, is_same);
}

Bit same_activity(const Activity& a, const Activity& b) {
    return same_requests(a, b) & same_call(a, b) & same_retirement(a, b) &
           implies(a.stops, b.stops);
}

/// Compares a run with one that is a cycle ahead of it, since it had no stall.
///
/// Each request comes a cycle later in the stalled run. A retirement may not, if the core had
/// finished its instruction anyway. From some cycle on, those are a cycle later too.
class CycleAhead {
public:
    explicit CycleAhead(const Activity& in_stall) : previous_(in_stall) {}

    void compare(const Activity& stalled, const Activity& ahead) {
        if (is_first_) {
            same_requests_ = same_call(previous_, ahead) & implies(previous_.stops, ahead.stops);
        }
        same_requests_ &= same_requests(stalled, ahead) & same_call(stalled, ahead) &
                          implies(stalled.stops, ahead.stops);
        // A write must not come after the retirement of its own instruction.
        const Bit is_overtaken = ahead.retires & (ahead.writes | ahead.is_answered);
        const Bit stays_on_time =
            on_time_ & but_not(same_retirement(previous_, ahead), is_overtaken);
        late_ = ((late_ | but_not(on_time_, previous_.retires)) & same_retirement(stalled, ahead)) |
                but_not(stays_on_time, stalled.retires);
        on_time_ = stays_on_time;
        previous_ = stalled;
        is_first_ = false;
    }

    /// Whether both have done the same things so far.
    Bit is_same() const { return same_requests_ & late_; }

private:
    Activity previous_; ///< Of the stalled run.
    bool is_first_ = true;
    Bit same_requests_;
    Bit on_time_ = true;
    Bit late_ = false;
};

/// The stall may cost a cycle, or none. A register that took noise in it may differ for up to
/// `cycles` more, until it is written again.
bool is_stall_harmless(const Subject& subject, const Invariants& invariants, unsigned cycles) {
    const Netlist& netlist = subject.netlist;
    Logic logic;
    System start = System::arbitrary(netlist, logic);
    // Two cycles lead up to the stall, of which any may be the end of a reset.
    Drive drive;
    Bit is_reset = true;
    for (unsigned cycle = 0; cycle < 2; ++cycle) {
        drive = any_drive(netlist, logic, drive, logic.input());
        drive.reset = is_reset &= logic.input();
        start.clock(drive);
    }

    System stalled = start;
    const Drive stall = any_drive(netlist, logic, drive, false);
    const Activity in_stall = stalled.clock(stall);

    System in_step = start;
    drive = stall;
    drive.ready = true;
    Bit is_in_step = same_activity(in_stall, in_step.clock(drive));
    Bit is_harmless = is_in_step & equal(stalled.core.flops, in_step.core.flops);

    System ahead = start;
    CycleAhead comparison(in_stall);
    for (unsigned cycle = 0; cycle <= cycles; ++cycle) {
        drive = any_drive(netlist, logic, drive);
        const Activity activity = stalled.clock(drive);
        is_in_step &= same_activity(activity, in_step.clock(drive));
        if (cycle == 0) {
            drive.read_data = choose(start.is_reading, stall.read_data, drive.read_data);
        }
        comparison.compare(activity, ahead.clock(drive));
        is_harmless |= (is_in_step & equal(stalled.core.flops, in_step.core.flops)) |
                       (comparison.is_same() & equal(stalled.core.flops, ahead.core.flops));
    }
    return !subject.solver.solve(logic, but_not(invariants.hold({start.state()}), is_harmless));
}

} // namespace

bool stalls_change_nothing(const Subject& subject) {
    const Invariants invariants = proved_for_every_cycle(subject);
    return is_stall_harmless(subject, invariants, 1) || is_stall_harmless(subject, invariants, 4);
}

} // namespace comet2::prove
