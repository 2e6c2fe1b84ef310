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

/// Whether a stalled cycle and the next one together do what `alone` does in one.
Bit same_as_two(const Activity& alone, const Activity& stalled, const Activity& next,
                bool may_be_own_request) {
    // A write must not come after the retirement of its own instruction.
    const Bit is_overtaken = (alone.writes | alone.is_answered) & may_be_own_request;
    const Bit retires_first = but_not(same_retirement(stalled, alone), next.retires | is_overtaken);
    const Bit retires_second = but_not(same_retirement(next, alone), stalled.retires);
    return same_requests(next, alone) & same_call(next, alone) & same_call(stalled, alone) &
           (retires_first | retires_second) & implies(stalled.stops | next.stops, alone.stops);
}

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
    Bit is_ahead = true;
    for (unsigned cycle = 0; cycle <= cycles; ++cycle) {
        drive = any_drive(netlist, logic, drive);
        const Activity activity = stalled.clock(drive);
        is_in_step &= same_activity(activity, in_step.clock(drive));
        if (cycle == 0) {
            drive.read_data = choose(start.is_reading, stall.read_data, drive.read_data);
            is_ahead =
                same_as_two(ahead.clock(drive), in_stall, activity, subject.habits.lead == 0U);
        } else {
            is_ahead &= same_activity(activity, ahead.clock(drive));
        }
        is_harmless |= (is_in_step & equal(stalled.core.flops, in_step.core.flops)) |
                       (is_ahead & equal(stalled.core.flops, ahead.core.flops));
    }
    return !subject.solver.solve(logic, but_not(invariants.hold({start.state()}), is_harmless));
}

} // namespace

bool stalls_change_nothing(const Subject& subject) {
    const Invariants invariants = proved_for_every_cycle(subject);
    return is_stall_harmless(subject, invariants, 1) || is_stall_harmless(subject, invariants, 6);
}

} // namespace comet2::prove
