// Runs the suite beside the formal work, and blames whatever failure either finds.
#include "sim/prove/prover.hpp"

#include "sim/prove/netlist/yosys.hpp"
#include "sim/prove/rare_hint.hpp"
#include "sim/prove/strategy.hpp"
#include "sim/suite/hardware.hpp"
#include "sim/suite/hints/diagnosis.hpp"

namespace comet2::prove {
namespace {

/// ABC answers most questions sooner than Bitwuzla does, so it has the first minute or so.
constexpr unsigned conflicts_for_abc = 500'000;

check::Harness until(const std::atomic<bool>& stop, check::Harness harness) {
    harness.interrupt = &stop;
    return harness;
}

void run_suite(const check::Harness& harness, std::uint64_t seed, Race& race) {
    check::SuiteRunner runner(harness, seed);
    for (const check::Stage& stage : check::suite(harness.capabilities())) {
        runner.run_stage(stage, true);
        if (!runner.findings.empty()) {
            race.update([&](Result& result) { result.failure = runner.findings.front().failure; });
            race.stop_formal = true;
            return;
        }
    }
    race.update([](Result& result) { result.has_passed_suite = true; });
    race.tell(tr("every program of 'comet2 check' passes"));
}

void require_one_circuit(const sim::CoreType& core) {
    for (const auto& finding : core.hardware.value_or(std::vector<sim::HardwareFinding>())) {
        if (finding.fails()) {
            throw sim::BadCore(tr("{}\nSo there is no circuit to prove", check::describe(finding)));
        }
    }
}

/// A race or an incomplete sensitivity list lets a simulator do what the circuit does not.
void require_one_meaning(const sim::CoreType& core, Result& result) {
    for (const auto& finding : core.hardware.value_or(std::vector<sim::HardwareFinding>())) {
        if (result.verdict == Result::Verdict::Proved &&
            finding.kind != sim::HardwareFinding::Kind::Latch) {
            result.verdict = Result::Verdict::Bounded;
            result.obstacle = {tr_later("what is shown holds for Yosys's circuit, but {0}:{1} lets "
                                        "a simulator do something else; 'comet2 check' says why"),
                               {finding.file, std::to_string(finding.line)}};
        }
    }
}

void run_formal(const CoreVerilog& verilog, const check::Harness& harness, unsigned jobs,
                Race& race) {
    require_one_circuit(harness.core);
    auto reading = std::async(std::launch::async, [&] {
        return Specification(harness.capabilities(), race.stop_formal);
    });
    const CoreNetlist core = netlist_of(verilog, harness);
    const auto end_if_wrong = [&](std::optional<check::TestRun> run) {
        if (run) {
            race.fail(std::move(*run));
        }
    };
    if (core.habits.failure) {
        race.fail(harness.run(*core.habits.failure));
    }
    const Netlist& netlist = core.netlist;
    race.tell(tr("Yosys has made it into {0} gates and {1} flip-flops",
                 std::ranges::count(netlist.nodes, Netlist::Node::Kind::And, &Netlist::Node::kind),
                 netlist.flops.size()));
    const Specification specification = reading.get();
    Solver solver(race.stop_formal);
    solver.use_bitwuzla_after(conflicts_for_abc);
    prove_or_search(
        {.netlist = netlist,
         .specification = specification,
         .habits = core.habits,
         .clears_registers = harness.core.is_ours,
         .solver = solver,
         .try_out = [&](const Witness& witness) { end_if_wrong(replay(witness, harness)); },
         .try_values = [&](std::span<const Word> some) { end_if_wrong(run_with(some, harness)); }},
        jobs, race);
}

/// A program may store instructions only because they are too far away to be part of it. Code that
/// has never run cannot be stale, so that ST is not to blame.
check::Failure blame(const check::TestRun& found, const check::Harness& harness) {
    check::Failure failure =
        check::blame_program(harness, replay_alone(found, harness).value_or(found));
    const check::TestRun& run = failure.test_run;
    const std::vector<Step>& steps = run.dry_run.steps;
    const std::optional<std::size_t> store = check::patcher_of(run, run.failing_step());
    const auto is_outside = [&](const Step& step) {
        return !run.dry_run.image.contains(step.address);
    };
    if (store && is_outside(steps[run.failing_step()]) &&
        std::ranges::none_of(std::span(steps).first(*store + 1), is_outside)) {
        failure.culprit = run.disagreement->step.instruction.opcode;
    }
    return failure;
}

void explain(check::Failure& failure, const check::Harness& harness) {
    check::shrink(harness, failure);
    check::diagnose(harness, {&failure});
    if (failure.hint.empty()) {
        failure.hint = rare_hint(failure.test_run, harness);
    }
}

} // namespace

void require_tools() {
    require_yosys();
    const std::atomic<bool> never = false;
    const Solver solver(never);
}

Result prove(const CoreVerilog& verilog, const check::Harness& harness, const Plan& plan,
             const std::function<void(const std::string&)>& show) {
    Race race(show);
    race.set_status(tr("reading the core with Yosys"));
    const std::future<void> suite = race.start([&] {
        if (plan.runs_suite) {
            run_suite(until(race.stop_suite, harness), plan.seed, race);
        }
    });
    const std::future<void> formal =
        race.start([&] { run_formal(verilog, until(race.stop_formal, harness), plan.jobs, race); });
    race.supervise(suite, formal, plan.deadline, harness.interrupt);

    Result result = race.result();
    if (!result.failure && race.failing_run()) {
        result.failure = blame(*race.failing_run(), harness);
    }
    if (result.failure) {
        result.verdict = Result::Verdict::Failed;
        explain(*result.failure, harness);
    } else if (harness.interrupt != nullptr && *harness.interrupt) {
        throw Interrupted();
    } else if (race.first_error()) {
        std::rethrow_exception(race.first_error());
    } else if (result.has_unconfirmed_fault && result.verdict == Result::Verdict::Proved &&
               !result.ignores_stalls) {
        result.obstacle = {tr_later("many stalls in a row may change what the core does")};
        result.verdict = Result::Verdict::Bounded;
    }
    require_one_meaning(harness.core, result);
    return result;
}

} // namespace comet2::prove
