// `comet2 check`: puts a core through the conformance suite, and prints its scorecard.
#include "apps/cli/options/program.hpp"
#include "apps/cli/options/stages.hpp"
#include "apps/cli/options/suite.hpp"
#include "apps/cli/output/failure.hpp"
#include "apps/cli/output/file_kinds.hpp"
#include "apps/cli/subcommands.hpp"
#include "apps/cli/terminal/console.hpp"
#include "base/host/process.hpp"
#include "comet2/base/errors.hpp"
#include "comet2/base/translate.hpp"
#include "sim/suite/hardware.hpp"
#include "sim/suite/hints/diagnosis.hpp"
#include "sim/suite/json_report.hpp"
#include "sim/suite/look_ahead.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <thread>

namespace comet2::cli {
namespace {

struct CheckOptions {
    StageOptions stages;
    bool fail_fast = false;
    std::uint64_t show = 3;
    std::string report;
    std::string junit;
};

void declare(CommandLine& line, CheckOptions& options) {
    declare(line, options.stages);
    line.flag("--fail-fast", options.fail_fast, tr("Stop at the first test that fails"));
    line.option("--show", "N", options.show,
                tr("Report on this many failures in full, with waveforms (default 3)"));
    line.option("--report", "OUT.json", options.report, tr("Write the results as JSON"));
    line.option("--junit", "OUT.xml", options.junit, tr("Write the results as JUnit XML"));
}

/// "ok     19/19"
std::string mark_of(const check::Score& score) {
    if (score.total() == 0) {
        return "n/a";
    }
    const char* mark = score.failed > 0    ? "FAIL"
                       : score.blocked > 0 ? "blocked"
                       : score.skipped > 0 ? (score.passed > 0 ? "partial" : "skipped")
                                           : "ok";
    return fmt::format("{:7} {:>2}/{}", mark, score.passed, score.total());
}

void print_stage(const check::StageResult& stage) {
    const check::Score score = stage.score();
    std::string notes;
    if (score.blocked > 0) {
        notes += "  " + tr("({} blocked by faults found earlier)", score.blocked);
    }
    if (score.skipped > 0) {
        notes += "  " + tr("({} skipped: the core has no svc_ ports)", score.skipped);
    }
    std::map<std::string, unsigned> reasons;
    for (const check::TestResult& test : stage.tests) {
        if (test.verdict == check::Verdict::NotApplicable) {
            ++reasons[tr(test.reason)];
        }
    }
    for (const auto& [reason, count] : reasons) {
        notes += "  " + tr("({0} not applicable: {1})", count, reason);
    }
    print(fmt::format("{:11} {:{}}{}\n", stage.name, mark_of(score), score.total() == 0 ? 13 : 1,
                      notes));
    flush_output();
}

void print_scorecard(const check::SuiteRunner& runner) {
    constexpr std::size_t columns = 3;
    auto scorecard = runner.scorecard();
    // While a common cause is there, the marks of single instructions would mislead.
    if (std::ranges::any_of(runner.findings, [](const check::Finding& finding) {
            return !finding.failure.cause.empty();
        })) {
        scorecard.clear();
    }
    std::string text = scorecard.empty() ? "" : "\n";
    for (std::size_t n = 1; const auto& [mnemonic, score] : scorecard) {
        const bool ends_row = n % columns == 0 || n == scorecard.size();
        text += fmt::format("{:7} {:{}}{}", mnemonic, mark_of(score), ends_row ? 1 : 18,
                            ends_row ? "\n" : "");
        ++n;
    }
    print(text + '\n');
}

/// A wrong reset, bus or first SP in a comet2.toml fails the very first test, or every push.
bool may_be_misdescribed(const check::SuiteRunner& runner) {
    const auto has_no_hint = [&](Opcode opcode) {
        return std::ranges::any_of(runner.findings, [&](const check::Finding& finding) {
            return finding.failure.culprit == opcode && finding.failure.hint.empty();
        });
    };
    return (!runner.findings.empty() && runner.stages.at(0).score().passed == 0) ||
           (has_no_hint(Opcode::PUSH) && has_no_hint(Opcode::CALL));
}

void print_summary(const check::SuiteRunner& runner, const check::Harness& harness) {
    for (const check::Finding& finding : findings_to_tell(runner.findings)) {
        const check::Failure& failure = finding.failure;
        const std::string hint = text_of(failure.hint);
        if (!failure.cause.empty()) {
            print(tr("Fix this first, since it makes correct instructions fail: {}", hint) + '\n');
            continue;
        }
        print(tr("{0} is wrong (stage {1}, test \"{2}\")", check::name_of(failure.culprit),
                 finding.stage, finding.test) +
              (hint.empty() ? "" : ": " + hint) + '\n');
    }
    if (harness.core.traits.is_described && may_be_misdescribed(runner)) {
        print(tr("A wrong comet2.toml would also fail these. To see what experiments find: "
                 "comet2 adapt {} --print",
                 shell_word(harness.core.name)) +
              '\n');
    }
    if (runner.hardware) {
        for (const sim::HardwareFinding& finding : *runner.hardware) {
            print(check::describe(finding) + '\n');
        }
    }
    const check::Score score = runner.score();
    print(tr("{0}: {1} of {2} tests passed, {3} failed, {4} blocked, {5} skipped",
             harness.core.name, score.passed, score.total(), score.failed, score.blocked,
             score.skipped) +
          (score.not_applicable > 0 ? tr("; {} not applicable", score.not_applicable) : "") + '\n');
}

void run_stages(check::SuiteRunner& runner, const check::Harness& harness,
                const std::vector<std::string>& chosen, std::uint64_t seed,
                const CheckOptions& options) {
    std::vector<check::Stage> stages = check::suite(harness.capabilities());
    std::erase_if(stages, [&](const check::Stage& stage) {
        return std::ranges::count(chosen, stage.name) == 0;
    });
    // `grade` keeps every processor busy by itself.
    const unsigned processors = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
    check::LookAhead look_ahead(harness, seed, stages,
                                harness.core.is_interpreted && !is_graded() ? processors - 1 : 0);
    for (const check::Stage& stage : stages) {
        if (!options.fail_fast || !runner.has_failed()) {
            print_stage(runner.run_stage(stage, options.fail_fast, &look_ahead));
        }
    }
}

/// The two forms of an instruction are usually wrong in the same way, so one is enough.
void show_findings(const check::SuiteRunner& runner, std::uint64_t most,
                   const check::Harness& harness, const SuiteOptions& options, Outputs& outputs) {
    std::set<std::string> shown;
    for (const check::Finding& finding : findings_to_tell(runner.findings)) {
        const std::string mnemonic(check::mnemonic_of(finding.failure.culprit));
        if (shown.size() < most && shown.insert(mnemonic).second) {
            say("");
            show_failure(finding.failure, mnemonic, harness, options, outputs);
        }
    }
}

} // namespace

Status check_main(CommandLine& line) {
    SuiteOptions suite_options;
    CheckOptions options;
    declare(line, suite_options);
    declare(line, options);
    line.parse();
    // Before the core is built, so that a misspelling does not cost a build.
    const std::vector<std::string> chosen =
        chosen_stages(options.stages, run::dialect_named(suite_options.conformance.dialect),
                      suite_options.conformance.exact);
    Outputs outputs;
    declare_files(outputs, suite_options);
    const Output report = outputs.claim(options.report, kinds::json_report);
    const Output junit = outputs.claim(options.junit, kinds::junit_report);
    const check::Harness harness = open_harness(suite_options);

    check::SuiteRunner runner(harness, suite_options.conformance.seed);
    run_stages(runner, harness, chosen, suite_options.conformance.seed, options);
    if (harness.core.is_interpreted && !runner.findings.empty()) {
        say(tr("comet2: looking for the causes, which can take a minute on this simulator"));
    }
    std::vector<check::Failure*> failures;
    for (check::Finding& finding : runner.findings) {
        shrink(harness, finding.failure);
        failures.push_back(&finding.failure);
    }
    diagnose(harness, failures);
    show_findings(runner, options.show, harness, suite_options, outputs);
    print_scorecard(runner);
    print_summary(runner, harness);

    if (junit) {
        junit.write(junit_report(runner, harness));
    }
    if (report) {
        report.write(json_report(runner, harness));
    }
    if (runner.has_run_nothing()) {
        throw InputError(tr("no test was run: {}", tr(runner.stages.at(0).tests.at(0).reason)));
    }
    return runner.has_failed() ? Status::CoreWrong : Status::Success;
}

} // namespace comet2::cli
