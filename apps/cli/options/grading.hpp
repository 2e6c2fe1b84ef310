// The options of `grade`, and the rules for a class that they make.
#pragma once

#include "apps/cli/options/program.hpp"
#include "apps/cli/options/stages.hpp"
#include "apps/cli/options/suite.hpp"
#include "tools/course/cores/rules.hpp"
#include "tools/course/mark_sheet.hpp"

namespace comet2::cli {

struct GradeOptions {
    std::string location;
    std::string csv;
    std::string junit;
    std::string feedback;
    std::string similarity;
    std::vector<std::string> choices;
    std::optional<std::uint64_t> depth;
    std::vector<std::string> splits;
    std::vector<std::string> starters;
    std::uint64_t jobs = 1;

    // For programs. The encoding is also that of names.
    std::string cases;
    LoadOptions load;

    // For cores.
    std::vector<std::string> weights;
    std::string blank;
    std::optional<std::uint64_t> timeout;
    std::uint64_t memory = 2048;
    bool prove = false;
    std::uint64_t seconds = 300;
    std::string top;
    std::string interface;
    StageOptions stages;
    ConformanceOptions conformance;
};

/// Throws UsageError for an option that is only for the other kind of work.
GradeOptions parse_grade_options(CommandLine& line);

/// The chosen stages, with their weights.
std::vector<course::MarkSheet::Part> weighted_stages(const GradeOptions& options);

course::GradingRules core_rules(const GradeOptions& options,
                                const std::vector<course::MarkSheet::Part>& stages);

} // namespace comet2::cli
