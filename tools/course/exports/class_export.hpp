// A class's submissions, in a folder or an archive as a learning platform gives them.
#pragma once

#include "tools/course/exports/entries.hpp"

#include <list>

namespace comet2::course {

inline constexpr std::uintmax_t most_bytes_in_export = std::uintmax_t{4} << 30;
inline constexpr std::size_t most_files_in_export = 500'000;

struct ClassExport {
    /// The one that has this label, ID or name. Throws UsageError.
    HandIn& find(const std::string& who);

    /// Those that hold submissions or sections, each before those inside it.
    std::vector<std::filesystem::path> folders;
    std::vector<HandIn> hand_ins; ///< By section, and in order of label.
    /// The sections and wrappers that only the words in their names, or their neighbours, showed.
    std::vector<std::string> likely_sections;
    /// A sentence for each file that gets no row, and for rows that may not be one student each.
    std::vector<std::string> warnings;
    std::list<TemporaryDirectory> unpacked; ///< The export, and the sections that are archives.
};

/// Throws InputError, also if there is no submission, and UsageError.
ClassExport read_export(const std::filesystem::path& location, const ExportSettings& settings);

} // namespace comet2::course
