// An archive beside a folder of the same name, which someone may have unpacked from it.
#pragma once

#include "tools/course/exports/entries.hpp"

namespace comet2::course {

/// Drops each archive that holds nothing but what its folder has, with a sentence in `warnings`.
/// Gives the names of the folders whose archives do hold something else. Throws InputError.
std::set<std::string> drop_unpacked_archives(Entries& entries, const ExportSettings& settings,
                                             std::vector<std::string>& warnings);

} // namespace comet2::course
