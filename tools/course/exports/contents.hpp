// Looks through a folder or an archive for signs that it holds the work of several people.
#pragma once

#include "tools/course/exports/entries.hpp"
#include "tools/course/exports/name_reading.hpp"

#include <map>

namespace comet2::course {

/// Something whose name may be a person's, and that is not a part of the work beside it.
struct Stranger {
    std::string path;
    NameReading::Kind kind;
    bool is_named_by_platform = false;
    bool holds_files = false;
    bool has_answer = false;
    bool is_starter = false;
    bool has_work = false;
};

struct Contents {
    bool has_work = false;
    SourceOutline outline; ///< Of all its files together.

    /// By the key of the name, so that "sato.cas" and "sato (2).cas" are one.
    std::map<std::string, Stranger> strangers;
    /// The answers that lie side by side, whatever their names, but for older versions.
    std::vector<std::string> answers;
    /// It has an answer that is named for the work, or files that use one another.
    bool is_one_piece = false;
    /// It is laid out as a project is, with a folder such as "src" or "docs" beside other things.
    bool is_a_project = false;
    /// The keys of the names of its loose documents. One may be all that someone handed in.
    std::set<std::string> papers;

    /// It has a file such as "README.md" or "report.pdf", which bears nobody's name.
    bool has_papers() const { return papers.contains(""); }
    /// The strangers that have an answer.
    std::size_t rivals() const;
    /// The strangers that are folders or archives.
    std::size_t strange_folders() const;
    /// Whether a platform's names, or IDs, show that the strangers are students.
    bool has_known_students() const;
};

/// What cannot be read counts as empty: that is reported when it is marked.
Contents contents_of(const Entry& entry, const ExportSettings& settings);

} // namespace comet2::course
