// How Moodle, manaba and GitHub Classroom put a student into a file's name.
#pragma once

#include "tools/course/exports/hand_in.hpp"
#include "tools/course/exports/manaba_list.hpp"

namespace comet2::course {

/// A file or folder in an export.
struct Entry {
    std::filesystem::path path;
    std::string name; ///< Readable.
    bool is_folder = false;

    // Filled in by the first platform that knows the name.
    std::optional<Student> student; ///< The entries of one submission have the same label.
    std::string own_name;           ///< As `HandIn::Item::name`.
    bool is_from_google = false;
    /// Only its name joins it to others, so two answers among them may be two students'.
    bool may_be_a_namesake = false;
};

/// Google's names do not show it, since anyone may put " - " into a name.
inline bool is_surely_a_student(const Entry& entry) {
    return entry.student && !entry.is_from_google;
}

/// Fills in the entries that a platform has named. `folder` is the name of the one they are in.
void read_platform_names(std::vector<Entry>& entries, const std::string& folder,
                         const std::vector<ManabaMember>& manaba_list);

/// "B1234567 山田 太郎" has the ID B1234567, which is a word with five digits or more. Unless there
/// is just one such word, all of the text is the name.
Student split_off_id(const std::string& text);

/// A file's name without its extension, or without both of ".tar.gz" or ".v.txt".
std::string stem_of(const std::string& name);

/// Drive, and a browser, put a number such as " (1)" after a name that is there twice.
std::string without_copy_number(const std::string& stem);

} // namespace comet2::course
