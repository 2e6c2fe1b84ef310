// Notepad saves "cpu.v" as "cpu.v.txt", and Windows hides the ".txt". Such a file still counts.
#pragma once

#include "tools/course/exports/outline.hpp"

#include <vector>

namespace comet2::course {

/// "cpu.v" for "cpu.v.txt". Any other name stays as it is.
std::filesystem::path intended_name(const std::filesystem::path& file);

/// Gives its intended name to each such file among `files`, which lie below `folder`. One that has
/// a rival stays as it is, since the ".txt" may have been added to put it aside. Gives a sentence
/// for each of those.
std::vector<std::string> restore_extensions(const std::filesystem::path& folder,
                                            const std::vector<std::filesystem::path>& files,
                                            const Outliner& outline_of);

} // namespace comet2::course
