// Runs tests in order, and sees that one fault is not charged to every instruction that meets it.
#include "sim/suite/runner.hpp"

#include "comet2/base/translate.hpp"
#include "sim/suite/look_ahead.hpp"

#include <algorithm>
#include <utility>

namespace comet2::check {
namespace {

using enum Opcode;

/// A test's random choices depend on its name, so that it is the same whichever others are run.
std::uint64_t stream_for(const std::string& name) {
    std::uint64_t stream = 0;
    for (const char letter : name) {
        stream = stream * 131 + static_cast<std::uint8_t>(letter);
    }
    return stream;
}

TestResult result(const Test& test, Verdict verdict, std::size_t finding = 0) {
    return {test.name, test.subject, verdict, finding};
}

TestResult not_run(const Test& test, Verdict verdict, const char* reason) {
    return {.name = test.name, .subject = test.subject, .verdict = verdict, .reason = reason};
}

/// A dry run ends early at the first effect that IPA leaves undefined.
bool has_run_to_its_stop(const TestRun& test_run) {
    const Line* next = test_run.line_of(test_run.dry_run.steps.size());
    return next != nullptr && next->kind == Line::Kind::Space;
}

} // namespace

void Score::add(Verdict verdict) {
    switch (verdict) {
    case Verdict::Passed: ++passed; break;
    case Verdict::Failed: ++failed; break;
    case Verdict::Blocked: ++blocked; break;
    case Verdict::Skipped: ++skipped; break;
    case Verdict::NotApplicable: ++not_applicable; break;
    }
}

Score StageResult::score() const {
    Score score;
    for (const TestResult& test : tests) {
        score.add(test.verdict);
    }
    return score;
}

SuiteRunner::SuiteRunner(const Harness& harness, std::uint64_t seed)
    : coverage(harness.capabilities()), harness_(harness), seed_(seed) {}

const StageResult& SuiteRunner::run_stage(const Stage& stage, bool fail_fast,
                                          LookAhead* look_ahead) {
    std::vector<TestResult>& results = stages.emplace_back(StageResult{stage.name}).tests;
    for (const Test& test : stage.tests) {
        if (look_ahead != nullptr && !findings.empty()) {
            std::exchange(look_ahead, nullptr)->give_up();
        }
        const auto early = look_ahead != nullptr ? look_ahead->take(test) : std::nullopt;
        if (early && !test.forbidden) {
            results.push_back(early->stages[0].tests[0]);
            coverage.merge(early->coverage);
            note_cpi(test, early->instructions, early->cycles);
        } else {
            Random random(seed_, stream_for(stage.name + test.name));
            results.push_back(take(test, random));
        }
        if (fail_fast && has_failed()) {
            break;
        }
    }
    return stages.back();
}

/// A core that cannot yet run the test that is meant for CPI gets that of a simpler one.
void SuiteRunner::note_cpi(const Test& test, std::uint64_t steps, std::uint64_t clocks) {
    if (test.measures_cpi || (instructions == 0 && test.kind == TestKind::Plain)) {
        instructions = steps;
        cycles = clocks;
    }
}

Score SuiteRunner::score() const {
    Score score;
    for (const StageResult& stage : stages) {
        for (const TestResult& test : stage.tests) {
            score.add(test.verdict);
        }
    }
    return score;
}

std::vector<std::pair<std::string_view, Score>> SuiteRunner::scorecard() const {
    std::vector<std::pair<std::string_view, Score>> card;
    const auto row_for = [&](Opcode opcode) -> Score& {
        const std::string_view mnemonic = mnemonic_of(opcode);
        const auto row = std::ranges::find(card, mnemonic, &decltype(card)::value_type::first);
        return (row == card.end() ? card.emplace_back(mnemonic, Score{}) : *row).second;
    };
    for (const StageResult& stage : stages) {
        for (const TestResult& test : stage.tests) {
            const bool is_failure = test.verdict == Verdict::Failed && !test.forbidden;
            if (is_failure) {
                row_for(findings[test.finding].failure.culprit).add(Verdict::Failed);
            }
            if (test.subject &&
                !(is_failure && findings[test.finding].failure.culprit == test.subject)) {
                row_for(*test.subject).add(is_failure ? Verdict::Blocked : test.verdict);
            }
        }
    }
    return card;
}

TestResult SuiteRunner::take(const Test& test, Random& random) {
    using enum Verdict;
    const sim::CoreTraits& traits = harness_.core.traits;
    if (test.forbidden) {
        return take_hardware_rule(test);
    }
    if (test.kind == TestKind::Stalls && !traits.can_stall) {
        return not_run(test, NotApplicable, tr_later("the core cannot be stalled"));
    }
    if (test.kind == TestKind::Reset && !traits.can_reset) {
        return not_run(test, NotApplicable, tr_later("the core cannot be reset while it runs"));
    }
    if (test.needs_svc_ports && !harness_.core.has_svc_ports) {
        return not_run(test, traits.is_described ? NotApplicable : Skipped,
                       tr_later("the core has no svc_ ports"));
    }
    has_run_whole_ = false;
    TestResult taken = test.vectors ? take_vectors(test, random) : take_programs(test, random);
    if (taken.verdict == Passed && !has_run_whole_) {
        return not_run(test, NotApplicable,
                       tr_later("the core lacks the addresses or the SP that it needs"));
    }
    return taken;
}

TestResult SuiteRunner::take_hardware_rule(const Test& test) {
    hardware = harness_.core.hardware;
    if (!hardware) {
        return not_run(test, Verdict::NotApplicable,
                       tr_later("the core's source was not examined"));
    }
    const bool is_found =
        std::ranges::count(*hardware, *test.forbidden, &sim::HardwareFinding::kind) > 0;
    return {.name = test.name,
            .verdict = is_found ? Verdict::Failed : Verdict::Passed,
            .forbidden = test.forbidden};
}

TestRun SuiteRunner::run(const Test& test, TestProgram program, Random& random) {
    // A reset that finds the core waiting is worth trying, once waiting is known to work.
    const bool stalls_work = harness_.core.traits.can_stall &&
                             std::ranges::count(findings, TestKind::Stalls, &Finding::kind) == 0;
    const bool stalls =
        test.kind == TestKind::Stalls ||
        (test.kind == TestKind::Reset && !test.vectors && stalls_work && random.percent(50));
    TestRun test_run = coverage.run(
        harness_,
        {.program = std::move(program), .seed = random.between(1, 9999), .stalls = stalls});
    has_run_whole_ |= !test_run.dry_run.lacks_memory;
    if (test.kind == TestKind::Reset && !test_run.disagreement && !test_run.dry_run.steps.empty()) {
        return run_with_resets(test_run, static_cast<bool>(test.vectors), random);
    }
    return test_run;
}

/// A test vector is reset in each of the cycles that its subject may take, and a program in a few.
TestRun SuiteRunner::run_with_resets(const TestRun& undisturbed, bool is_directed, Random& random) {
    constexpr std::uint64_t first_cycle = 2;
    const std::uint64_t cycles_run = undisturbed.cycles - first_cycle;
    // A core that is very slow to start gets fewer, or this stage would take minutes.
    const std::uint64_t affordable = 1 + 200'000 / undisturbed.cycles;
    const auto resets = std::min<std::uint64_t>({cycles_run, affordable, is_directed ? 48U : 8U});
    TestCase test = undisturbed;
    for (std::uint64_t left = resets; left > 0; --left) {
        test.reset_at =
            is_directed ? undisturbed.cycles - left : first_cycle + random.below(cycles_run);
        if (TestRun test_run = harness_.run(test); test_run.disagreement) {
            return test_run;
        }
    }
    return undisturbed;
}

/// Depends on instructions that have not been found wrong, where there is a choice.
SetupChoice SuiteRunner::setup_for(TestKind kind) const {
    const auto is_broken = [&](Opcode opcode) {
        const std::optional<std::size_t> finding = finding_for(opcode);
        return finding && findings[*finding].kind == TestKind::Plain;
    };
    return {.loader = is_broken(LAD) && !is_broken(LD) ? LD : LAD,
            .flag_setter = !is_broken(ADDL)   ? ADDL
                           : !is_broken(ADDA) ? ADDA
                                              : SLL,
            .is_roomy = kind != TestKind::Reset,
            .jumping = finding_for(JUMP)             ? Jumping::Never
                       : kind == TestKind::Addresses ? Jumping::Freely
                                                     : Jumping::IfNeeded};
}

std::optional<std::size_t> SuiteRunner::finding_for(Opcode opcode) const {
    for (std::size_t n = 0; n < findings.size(); ++n) {
        if (findings[n].failure.culprit == opcode) {
            return n;
        }
    }
    return std::nullopt;
}

/// An earlier finding that could explain this failure.
std::optional<std::size_t> SuiteRunner::broken_setup(const Test& test,
                                                     const TestRun& test_run) const {
    for (std::size_t n = 0; n < findings.size(); ++n) {
        const Finding& finding = findings[n];
        const Opcode culprit = finding.failure.culprit;
        const auto is_culprit = [&](const Step& step) {
            return step.instruction.opcode == culprit;
        };
        const bool has_run =
            std::ranges::any_of(test_run.dry_run.steps, is_culprit) ||
            (culprit == JUMP &&
             starts_by_jump(test_run.program, sim::MemoryMap(harness_.core.traits)));
        if (!test.subject) {
            // A fault that only a whole program found may lie between any two instructions.
            if (has_run || !finding.subject) {
                return n;
            }
        } else if (test.kind == TestKind::Reset && !test_run.reset_at) {
            return n;
        } else if (has_run && culprit != test.subject &&
                   (finding.kind == TestKind::Plain || finding.kind == test.kind)) {
            return n;
        }
    }
    return std::nullopt;
}

TestResult SuiteRunner::record_failure(const Test& test, Failure failure) {
    const Opcode culprit = failure.culprit;
    // Such a core shows itself only by ST. If the first test of all waits for that in vain, every
    // later failure is blocked by it, and there is no point in waiting as long for each.
    if (!harness_.core.has_retire_ports && culprit == ST && score().passed == 0 &&
        failure.test_run.disagreement->kind == sim::Disagreement::Kind::Hang) {
        harness_.hang_after = std::min<std::uint64_t>(harness_.hang_after, 2'000);
    }
    Finding finding{std::move(failure), stages.back().name, test.name, test.kind, test.subject};
    const std::optional<std::size_t> earlier = finding_for(culprit);
    if (!earlier) {
        findings.push_back(std::move(finding));
        return result(test, Verdict::Failed, findings.size() - 1);
    }
    if (culprit != test.subject || test.kind > TestKind::Addresses) {
        return result(test, Verdict::Blocked, *earlier);
    }
    // An instruction's own test makes the clearest example.
    if (findings[*earlier].subject != culprit) {
        findings[*earlier] = std::move(finding);
    }
    return result(test, Verdict::Failed, *earlier);
}

/// Most test vectors pass, so they are tried in chains, and one by one only where a chain does not.
TestResult SuiteRunner::take_vectors(const Test& test, Random& random) {
    const std::vector<TestVector> all = test.vectors(random);
    if (test.kind != TestKind::Plain || !std::ranges::all_of(all, can_be_chained)) {
        return take_each(test, all, random);
    }
    for (std::span rest(all); !rest.empty();) {
        const std::span<const TestVector> vectors = first_chain(rest, harness_.capabilities());
        rest = rest.subspan(vectors.size());
        TestRun chain =
            run(test, chain_of(vectors, setup_for(test.kind), harness_.capabilities()), random);
        if (!chain.disagreement && has_run_to_its_stop(chain)) {
            continue;
        }
        if (TestResult alone = take_each(test, vectors, random); alone.verdict != Verdict::Passed) {
            return alone;
        }
        // The fault is not the subject's, but it must not go unreported.
        if (chain.disagreement && findings.empty()) {
            return record_failure(test, blame_program(harness_, std::move(chain)));
        }
    }
    return result(test, Verdict::Passed);
}

TestResult SuiteRunner::take_each(const Test& test, std::span<const TestVector> vectors,
                                  Random& random) {
    const SetupChoice setup = setup_for(test.kind);
    const bool is_plain = test.kind == TestKind::Plain;
    for (const TestVector& test_vector : vectors) {
        TestRun test_run =
            run(test, program_for(test_vector, setup, harness_.capabilities()), random);
        if (!test_run.disagreement) {
            continue;
        }
        // Where all the registers were right up to the subject, no setup instruction can be at
        // fault.
        const Line* line = test_run.line_of(test_run.failing_step());
        const bool is_clear_cut = is_plain && harness_.core.has_retire_ports && line != nullptr &&
                                  line->role == Role::UnderTest;
        if (const auto cause = broken_setup(test, test_run); cause && !is_clear_cut) {
            return result(test, Verdict::Blocked, *cause);
        }
        return record_failure(
            test, blame_vector(harness_, std::move(test_run), test_vector, setup, is_plain));
    }
    return result(test, Verdict::Passed);
}

TestResult SuiteRunner::take_programs(const Test& test, Random& random) {
    OpcodeSet sound = all_opcodes(harness_.capabilities());
    for (const Finding& finding : findings) {
        sound.remove(finding.failure.culprit);
    }
    std::uint64_t steps = 0;
    std::uint64_t clocks = 0;
    for (unsigned n = 0; n < test.programs; ++n) {
        TestRun test_run = run(test, test.program(sound, n, random), random);
        if (test_run.disagreement) {
            const std::optional<std::size_t> cause = broken_setup(test, test_run);
            return cause ? result(test, Verdict::Blocked, *cause)
                         : record_failure(test, blame_program(harness_, std::move(test_run)));
        }
        steps += test_run.dry_run.steps.size();
        clocks += test_run.cycles;
    }
    note_cpi(test, steps, clocks);
    return result(test, Verdict::Passed);
}

} // namespace comet2::check
