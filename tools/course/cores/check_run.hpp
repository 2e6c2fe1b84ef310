// Runs `comet2 check` on a student's core that has been built, and reads its report.
#pragma once

#include "sim/hdl/user_core.hpp"
#include "tools/course/cores/rules.hpp"
#include "tools/course/submission.hpp"

namespace comet2::course {

/// Puts the result into `submission`. `folder` is all that the core may read. Throws InputError if
/// the machine is at fault.
void run_check(const sim::BuiltCore& built, const std::filesystem::path& folder,
               const GradingRules& rules, const sim::BuildLimits& limits, Submission& submission);

bool speaks_of_memory(std::string_view errors);

/// Runs a subcommand on the built core, in `scratch`, and adds what it prints to the feedback. Its
/// report is "report.json" there.
Finished run_graded(std::vector<std::string> arguments, const sim::BuiltCore& built,
                    const std::filesystem::path& folder, const std::filesystem::path& scratch,
                    sim::BuildLimits limits, Submission& submission);

/// Takes the failing programs and waveforms that such a run has left.
void keep_failures(const std::filesystem::path& scratch, Submission& submission);

} // namespace comet2::course
