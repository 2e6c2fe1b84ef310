// Lists one folder of an export.
#pragma once

#include "tools/course/exports/platforms.hpp"

#include <atomic>

namespace comet2::course {

struct ExportSettings {
    std::string encoding; ///< Of the names that are not UTF-8.
    /// The instructor's own files and folders, which may lie among the submissions.
    std::vector<std::filesystem::path> instructors;
    Outliner outline_of;
    /// What the work itself is called, such as the cases' entry. No student has such a name.
    std::vector<std::string> titles;
    /// The cases name no entry, so a student's other programs look like answers too.
    bool any_program_may_answer = false;

    // What the instructor has settled.
    /// The level at which the submissions lie. The export's own entries are at 1.
    std::optional<std::size_t> depth;
    std::vector<std::string> splits; ///< The labels of rows that hold several students.

    const std::atomic<bool>* interrupt = nullptr;
};

using Entries = std::vector<Entry>;

/// In order of name, with the students that a platform has named, and without what is nobody's:
/// system files, the instructor's files and settings. `name` is the folder's own, readable.
/// Throws InputError.
Entries entries_in(const std::filesystem::path& folder, const std::string& name,
                   const ExportSettings& settings);

/// Whether it is a folder or an archive.
bool holds_files(const Entry& entry);

/// Its name, without the extension of a file.
std::string title_of(const Entry& entry);

} // namespace comet2::course
