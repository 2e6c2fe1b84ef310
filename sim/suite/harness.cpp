// From a test program to a lockstep run.
#include "sim/suite/harness.hpp"

#include "comet2/base/errors.hpp"
#include "sim/lockstep/boot.hpp"
#include "sim/lockstep/remote_core.hpp"

namespace comet2::check {

std::size_t TestRun::failing_step() const {
    return std::min<std::size_t>(disagreement->instruction - 1, dry_run.steps.size());
}

const Line* TestRun::line_of(std::size_t step) const {
    const std::optional<std::size_t> line = dry_run.line_at(dry_run.before(step).pr);
    return line ? &program.lines[*line] : nullptr;
}

sim::Scenario Harness::scenario(const TestRun& test_run) const {
    const DryRun& dry_run = test_run.dry_run;
    return {
        .core = core,
        .boot = sim::boot_for(core.traits, dry_run.image,
                              {.dialect = dialect, .sp = test_run.program.sp}),
        .conditions = {.seed = test_run.seed,
                       .stalls = test_run.stalls,
                       .exact = exact,
                       .hang_after = hang_after,
                       .stop_after =
                           dry_run.halts ? std::nullopt : std::optional(dry_run.steps.size()),
                       .reset_at = test_run.reset_at},
    };
}

TestRun Harness::run(TestCase test, sim::CycleObserver observer) const {
    TestRun test_run{std::move(test)};
    if (!test_run.program.has_place) {
        test_run.dry_run.lacks_memory = true;
        return test_run;
    }
    test_run.dry_run = run_dry(test_run.program, capabilities());
    const sim::Scenario setting = scenario(test_run);
    const bool is_observed = observer != nullptr;
    std::uint64_t unseen = 0; // A run that is repeated shows only the cycles that are new.
    const auto observe = [&unseen, observer = std::move(observer)](const sim::Cycle& cycle) {
        if (cycle.number >= unseen) {
            unseen = cycle.number + 1;
            observer(cycle);
        }
    };
    const auto run_in_lockstep = [&](bool runs_ahead) {
        TextTerminal terminal;
        sim::Lockstep machine(setting, terminal);
        if (is_observed) {
            machine.watch(observe);
        }
        if (runs_ahead) {
            machine.let_core_run_ahead();
        }
        const RunControl control{.interrupt = interrupt};
        machine.run(control);
        if (control.interrupted()) {
            throw Interrupted();
        }
        test_run.disagreement = machine.disagreement();
        test_run.cycles = machine.cycle();
    };
    try {
        run_in_lockstep(true);
    } catch (const sim::CannotRunAhead&) {
        run_in_lockstep(false);
    }
    return test_run;
}

} // namespace comet2::check
