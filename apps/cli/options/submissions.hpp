// The export that `grade` is given, and the options that say whose work is where in it.
#pragma once

#include "apps/cli/options/grading.hpp"
#include "base/host/outputs.hpp"
#include "tools/course/exports/class_export.hpp"

namespace comet2::cli {

/// Adds the options to `settings`, which tell the kind of work. Prints the warnings, and makes the
/// choices of --choose.
course::ClassExport read_submissions(const GradeOptions& options, course::ExportSettings settings);

/// Feedback there would become a part of a submission, or replace one of its files.
void require_feedback_elsewhere(const std::filesystem::path& feedback,
                                const course::ClassExport& work);

/// The comet2.toml for every core. A mistake in it ends the run, as it is no student's.
std::optional<SourceFile> class_interface(const GradeOptions& options,
                                          const course::ClassExport& work, Outputs& outputs);

/// Shows, for one row with no mark, the options that would settle it.
void advise_on_ambiguity(const course::MarkSheet& sheet, const course::ClassExport& work);

} // namespace comet2::cli
