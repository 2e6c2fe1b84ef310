// Writes the results of `check` and `fuzz` as JSON and as JUnit XML.
#include "sim/suite/json_report.hpp"

#include "comet2/base/translate.hpp"
#include "sim/suite/hardware.hpp"
#include "sim/suite/hints/diagnosis.hpp"
#include "sim/suite/json_failure.hpp"
#include "sim/suite/junit.hpp"

#include <algorithm>

namespace comet2::check {
namespace {

constexpr std::array verdict_names{"passed", "failed", "blocked", "skipped", "not applicable"};

/// "CPA GR1,GR2: SF  model 1, core 0; OF  model 0, core 1"
std::string one_line(const Failure& failure) {
    const sim::Disagreement& found = *failure.test_run.disagreement;
    std::string line = to_string(found.step.instruction);
    for (const char* separator = ": "; const std::string& difference : explain(found)) {
        line += std::exchange(separator, "; ") + difference;
    }
    return line;
}

/// A blocked test has not passed, so it counts among the failed too.
void add_score(Json& json, const Score& score) {
    json["passed"] = score.passed;
    json["failed"] = score.failed + score.blocked;
    json["blocked"] = score.blocked;
    json["skipped"] = score.skipped;
    json["not_applicable"] = score.not_applicable;
}

Json json_of(const StageResult& stage) {
    Json json{{"name", stage.name}};
    add_score(json, stage.score());
    for (const TestResult& test : stage.tests) {
        json["tests"][test.name] = verdict_names.at(static_cast<std::size_t>(test.verdict));
        if (test.reason != nullptr) {
            json["reasons"][test.name] = test.reason;
        }
    }
    return json;
}

Json json_of(const Coverage& coverage) {
    Json json;
    for (const Coverage::Tally& tally : coverage.tallies()) {
        json[std::string(tally.name)] = {
            {"hit", tally.hit}, {"reachable", tally.reachable}, {"missed", tally.missed}};
    }
    return json;
}

Json json_of(const std::vector<sim::HardwareFinding>& findings) {
    Json json = Json::array();
    for (const sim::HardwareFinding& finding : findings) {
        json.push_back({{"kind", name_of(finding.kind)},
                        {"fails", finding.fails()},
                        {"signal", finding.signal},
                        {"file", finding.file},
                        {"line", finding.line},
                        {"message", describe(finding)}});
    }
    return json;
}

const char* result_of(const SuiteRunner& runner) {
    if (runner.has_run_nothing()) {
        return runner.score().skipped > 0 ? "skipped" : "not applicable";
    }
    return runner.has_failed() ? "failed" : "passed";
}

JunitCase junit_case(const TestResult& test, const SuiteRunner& runner, const Harness& harness) {
    using enum JunitCase::Outcome;
    if (test.verdict == Verdict::Passed) {
        return {test.name};
    }
    if (test.reason != nullptr) {
        const char* prefix = test.verdict == Verdict::NotApplicable ? "not applicable: " : "";
        return {test.name, Skipped, "", fmt::format("{}{}", prefix, test.reason)};
    }
    if (test.forbidden) {
        std::string places;
        for (const sim::HardwareFinding& finding : runner.hardware.value()) {
            places += finding.kind == test.forbidden ? describe(finding) + '\n' : "";
        }
        return {test.name, Failed, "hardware", places.substr(0, places.find('\n')), places};
    }
    const Failure& failure = runner.findings[test.finding].failure;
    const std::string culprit(failure.blamed());
    if (test.verdict == Verdict::Blocked) {
        return {test.name, Failed, "blocked", "blocked by the fault in " + culprit};
    }
    const TestRun& test_run = failure.test_run;
    return {test.name, Failed, culprit, one_line(failure),
            fmt::format("{}\n{}", text_of(failure.hint),
                        source_text(test_run.program, test_run.dry_run, harness.dialect))};
}

} // namespace

Json json_of(const Failure& failure, const Harness& harness) {
    const TestRun& test_run = failure.test_run;
    return {{"instruction", failure.blamed()},
            {"message", one_line(failure)},
            {"hint", text_of(failure.hint)},
            {"program", source_text(test_run.program, test_run.dry_run, harness.dialect)}};
}

Json report_head(const Harness& harness, const char* result) {
    return {{"core", harness.core.name},     {"module", harness.core.top_module},
            {"file", harness.core.top_file}, {"dialect", harness.dialect.name},
            {"exact", harness.exact},        {"result", result},
            {"failures", Json::array()}};
}

std::string json_text(const Json& json) {
    return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string json_report(const SuiteRunner& runner, const Harness& harness) {
    const InEnglish english;
    Json report = report_head(harness, result_of(runner));
    std::vector<std::string_view> blamed;
    for (const Finding& finding : findings_to_tell(runner.findings)) {
        Json failure{{"stage", finding.stage}, {"test", finding.test}};
        failure.update(json_of(finding.failure, harness));
        report["failures"].push_back(failure);
        const std::string_view mnemonic = finding.failure.blamed();
        if (std::ranges::count(blamed, mnemonic) == 0) {
            blamed.push_back(mnemonic);
        }
    }
    report["blamed"] = blamed;
    report["hardware"] = runner.hardware ? json_of(*runner.hardware) : Json();
    report["instructions"] = runner.instructions;
    report["cycles"] = runner.cycles;
    for (const auto& [mnemonic, score] : runner.scorecard()) {
        add_score(report["scorecard"][std::string(mnemonic)], score);
    }
    for (const StageResult& stage : runner.stages) {
        report["stages"].push_back(json_of(stage));
    }
    report["coverage"] = json_of(runner.coverage);
    return json_text(report);
}

std::string json_report(const FuzzResult& result, const std::optional<Failure>& failure,
                        const Harness& harness) {
    const InEnglish english;
    Json report = report_head(harness, failure                  ? "failed"
                                       : result.was_interrupted ? "interrupted"
                                                                : "passed");
    if (failure) {
        report["failures"].push_back(json_of(*failure, harness));
    }
    report["programs"] = result.progress.programs;
    report["instructions"] = result.progress.instructions;
    report["cycles"] = result.progress.cycles;
    report["coverage"] = json_of(result.coverage);
    return json_text(report);
}

std::string junit_report(const SuiteRunner& runner, const Harness& harness) {
    const InEnglish english;
    std::vector<JunitSuite> suites;
    for (const StageResult& stage : runner.stages) {
        JunitSuite& suite = suites.emplace_back(JunitSuite{stage.name});
        for (const TestResult& test : stage.tests) {
            suite.cases.push_back(junit_case(test, runner, harness));
        }
    }
    return junit_xml(harness.core.name, suites);
}

} // namespace comet2::check
