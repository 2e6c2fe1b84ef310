// Runs `comet2 prove` on a submission that has been checked.
#pragma once

#include "sim/hdl/user_core.hpp"
#include "tools/course/cores/rules.hpp"
#include "tools/course/submission.hpp"

namespace comet2::course {

/// Sets `proof`, and adds to the feedback. The result and the mark stay as they are.
void run_proof(const sim::BuiltCore& built, const sim::CoreSource& source,
               const GradingRules& rules, sim::BuildLimits limits, Submission& submission);

} // namespace comet2::course
