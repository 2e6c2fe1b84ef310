// Runs the cases on a class's CASL II or C programs.
#pragma once

#include "tools/course/cases/cases.hpp"
#include "tools/course/exports/entries.hpp"
#include "tools/course/submission.hpp"
#include "tools/run/load.hpp"

#include <atomic>

namespace comet2::course {

struct ProgramRules {
    cases::CaseFile cases;
    run::LoadSettings load;             ///< Without files.
    std::vector<SourceFile> handed_out; ///< The starters.
    bool writes_feedback = false;
    bool takes_fingerprints = false;
    const std::atomic<bool>* interrupt = nullptr;
};

/// How to know such programs in an export. An answer is a file that the first case could run.
ExportSettings export_of_programs(const ProgramRules& rules);

/// Gives the results in the order of `hand_ins`. Throws InputError, and gives no result at all, if
/// the machine is at fault.
std::vector<Submission> grade_programs(const std::vector<HandIn>& hand_ins,
                                       const ProgramRules& rules, std::size_t jobs);

} // namespace comet2::course
