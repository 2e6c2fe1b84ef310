// Finds the files and folders that lie loose among a class's, and are one student's.
#pragma once

#include "tools/course/exports/entries.hpp"

namespace comet2::course {

/// Gives them the same `student`. Each of `entries` has one already, from its own name.
/// `keeps_apart` says whether the instructor has split the row that would have this label.
void join_by_owner(const std::vector<Entry*>& entries, const ExportSettings& settings,
                   const std::function<bool(const std::string&)>& keeps_apart);

} // namespace comet2::course
