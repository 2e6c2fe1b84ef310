// The marks come from a report that the child writes last of all, and never from what it prints.
#include "tools/course/cores/check_run.hpp"

#include "base/host/installation.hpp"
#include "base/host/temporary_directory.hpp"
#include "comet2/base/errors.hpp"
#include "comet2/base/files.hpp"
#include "comet2/base/translate.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace comet2::course {
namespace {

namespace fs = std::filesystem;
using Result = Submission::Result;

/// A core may print without end.
constexpr std::size_t most_printed = 16'000;

void read_report(Submission& submission, const nlohmann::json& report) {
    bool skipped_any = false;
    for (const auto& stage : report.at("stages")) {
        const double passed = stage.at("passed");
        const double failed = stage.at("failed");
        const double skipped = stage.at("skipped");
        if (const double total = passed + failed + skipped; total > 0) {
            submission.scores[stage.at("name")] = {passed / total};
        } else {
            submission.not_applicable[stage.at("name")] = stage.at("reasons").front();
        }
        for (const auto& [test, verdict] : stage.at("tests").items()) {
            if (verdict != "not applicable") {
                submission.tests[stage.at("name")][test] = verdict == "passed";
            }
        }
        skipped_any |= skipped > 0;
    }
    if (const double instructions = report.at("instructions"); instructions > 0) {
        submission.cpi = report.at("cycles").get<double>() / instructions;
    }
    submission.blamed = report.at("blamed");
    for (const auto& failure : report.at("failures")) {
        const std::string instruction = failure.at("instruction");
        const std::string hint = failure.at("hint");
        if (!hint.empty()) {
            submission.hints.emplace(instruction, hint);
        }
        if (submission.note.empty()) {
            const std::string message = failure.at("message");
            submission.note = hint.empty() ? message : instruction + ": " + hint;
        }
    }
    for (const auto& finding : report.at("hardware")) {
        if (submission.note.empty() && finding.at("fails")) {
            submission.note = finding.at("message");
        }
    }
    submission.result = report.at("result") == "failed" ? Result::Failed
                        : skipped_any                   ? Result::Incomplete
                        : submission.scores.empty()     ? Result::NotApplicable
                                                        : Result::Passed;
}

} // namespace

bool speaks_of_memory(std::string_view errors) {
    return std::ranges::any_of(
        std::array{"bad_alloc", "out of memory", "memory exhausted", "Cannot allocate memory"},
        [&](const char* sign) { return errors.find(sign) != std::string_view::npos; });
}

void keep_failures(const fs::path& scratch, Submission& submission) {
    for (const fs::directory_entry& entry : fs::directory_iterator(scratch)) {
        const fs::path name = entry.path().filename();
        if (name != "core" && name != "report.json" && is_regular_file(entry.symlink_status())) {
            submission.failures[name] = read_file(entry, entry.file_size());
        }
    }
}

Finished run_graded(std::vector<std::string> arguments, const sim::BuiltCore& built,
                    const fs::path& folder, const fs::path& scratch, sim::BuildLimits limits,
                    Submission& submission) {
    write_file(scratch / "core", built.packed());
    // It is run as the student would run it in their own folder, so its messages suit them.
    arguments.insert(arguments.begin(), own_executable().string());
    arguments.insert(arguments.end(), {"--core=.", "--out=.", "--report=report.json"});
    Command command{.arguments = arguments,
                    .directory = scratch,
                    .environment = {
                        fmt::format("{}=core", built_core_variable),
                        fmt::format("{}={}", core_folder_variable, folder.string()),
                        "MALLOC_ARENA_MAX=1", // Each further arena would count against the limit.
                    }};
#ifdef COMET2_ADDRESS_SANITIZER
    // It reserves terabytes of addresses as it starts, so it must keep to the limit by itself.
    command.environment.push_back(fmt::format("ASAN_OPTIONS=allocator_may_return_null=1:"
                                              "max_allocation_size_mb={}",
                                              std::exchange(limits.memory, {}).value_or(0) >> 20));
    if (limits.confinement) {
        limits.confinement->readable.emplace_back("/proc");
    }
#endif
    Finished finished = sim::run_within(command, limits);
    submission.feedback +=
        finished.output.substr(0, most_printed) + "\n" + finished.errors.substr(0, most_printed);
    return finished;
}

void run_check(const sim::BuiltCore& built, const fs::path& folder, const GradingRules& rules,
               const sim::BuildLimits& limits, Submission& submission) {
    const TemporaryDirectory scratch;
    std::vector<std::string> arguments{"check"};
    arguments.insert(arguments.end(), rules.check_options.begin(), rules.check_options.end());
    if (!rules.keeps_failures) {
        arguments.emplace_back("--show=0");
    }
    const Finished finished =
        run_graded(arguments, built, folder, scratch.path(), limits, submission);

    const auto status = static_cast<Status>(finished.status);
    if (finished.timed_out) {
        submission.end_as(Result::TimedOut,
                          tr("the simulation was still running at the time limit"));
    } else if (status == Status::Success || status == Status::CoreWrong ||
               fs::exists(scratch / "report.json")) {
        read_report(submission, nlohmann::json::parse(read_file(scratch / "report.json")));
        submission.note = summary(without_path(submission.note, folder, submission.student.label));
        keep_failures(scratch.path(), submission);
    } else if (speaks_of_memory(finished.errors)) {
        submission.end_as(Result::OutOfMemory, tr("the simulation ran out of memory"));
    } else if (constexpr int signals = 128; finished.status > signals) {
        submission.end_as(Result::Crashed,
                          tr("the simulation was ended by signal {}", finished.status - signals));
    } else { // No Verilog leads here: `check` was interrupted, or could not do its own work.
        throw InputError(finished.errors.substr(0, most_printed) +
                         tr("(exit status {})", finished.status));
    }
}

} // namespace comet2::course
