// The verdict comes from the child's report. A core that gets none is "n/a", with the reason in its
// feedback.
#include "tools/course/cores/proof_run.hpp"

#include "base/host/temporary_directory.hpp"
#include "comet2/base/files.hpp"
#include "sim/prove/core_verilog.hpp"
#include "tools/course/cores/check_run.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace comet2::course {

void run_proof(const sim::BuiltCore& built, const sim::CoreSource& source,
               const GradingRules& rules, sim::BuildLimits limits, Submission& submission) {
    submission.proof = submission.blamed.empty() ? "n/a" : "failed";
    if (!submission.blamed.empty() || submission.result > Submission::Result::Failed) {
        return;
    }
    // The child keeps to its own time. This is for one that cannot, with all its threads.
    std::chrono::milliseconds time_left = rules.timeout + 16 * *rules.proof_time;
    limits.time_left = &time_left;

    const TemporaryDirectory scratch;
    try {
        prove::CoreVerilog verilog = prove::read_core(source, built.interface_file, limits);
        verilog.design.aliases = built.design.aliases;
        verilog.data_folder = source.location;
        write_file(scratch / graded_verilog_file, verilog.packed());
    } catch (const sim::BadCore& error) {
        submission.feedback += fmt::format("\n{}\n", error.what());
        return;
    }
    std::vector<std::string> arguments{"prove", "--no-suite",
                                       fmt::format("--seconds={}", rules.proof_time->count())};
    std::ranges::copy_if(rules.check_options, std::back_inserter(arguments),
                         [](const std::string& option) { return !option.starts_with("--stage"); });
    submission.feedback += '\n';
    run_graded(arguments, built, source.location, scratch.path(), limits, submission);
    std::filesystem::remove(scratch / graded_verilog_file);
    if (exists(scratch / "report.json")) {
        submission.proof = nlohmann::json::parse(read_file(scratch / "report.json")).at("result");
        if (rules.keeps_failures) {
            keep_failures(scratch.path(), submission);
        }
    }
}

} // namespace comet2::course
