// Decides which entries of a folder are one student's, and which hold a class or a part of one.
#pragma once

#include "tools/course/exports/entries.hpp"

namespace comet2::course {

struct Role {
    enum class Kind : std::uint8_t {
        Student,
        LikelyStudent, ///< It is all that there is, and has files that its answer does not use.
        Unclear,       ///< Only the instructor can say.
        LikelySection, ///< By the words in its names, and by its neighbours.
        Section,       ///< By a platform's names or by IDs, or since the instructor says so.
    };

    Kind kind = Kind::Student;
    std::vector<std::string> candidates; ///< What may be the students in an unclear one.

    bool is_section() const { return kind >= Kind::LikelySection; }
};

/// One for each of `entries`, which are those of a folder that holds students or sections.
std::vector<Role> roles_of(const Entries& entries, bool is_top_of_archive,
                           const ExportSettings& settings);

} // namespace comet2::course
