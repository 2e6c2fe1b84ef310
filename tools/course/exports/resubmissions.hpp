// Finds the students who have handed in twice, in different folders of an export.
#pragma once

#include "tools/course/exports/entries.hpp"

namespace comet2::course {

/// Makes one hand-in, with `versions`, of each such student's. `keeps_apart` says whether the
/// instructor has split the row that would have this label. Adds a sentence to `warnings` for a
/// late hand-in that may be from any of several students.
void join_resubmissions(std::vector<HandIn>& hand_ins, const ExportSettings& settings,
                        const std::function<bool(const std::string&)>& keeps_apart,
                        std::vector<std::string>& warnings);

} // namespace comet2::course
