// What one student handed in, and the folder in which it can be read.
#pragma once

#include "base/host/temporary_directory.hpp"
#include "tools/course/exports/outline.hpp"

#include <optional>
#include <vector>

namespace comet2::course {

inline constexpr std::uintmax_t most_bytes_in_submission = std::uintmax_t{512} << 20;
inline constexpr std::size_t most_files_in_submission = 20'000;

struct Student {
    std::string name;
    std::string id; ///< Empty if the export does not tell.
    /// What the export calls the submission. No two have the same, and it can name a folder.
    std::string label;
    std::string section; ///< Such as "A/", with which the label then begins.
};

struct HandIn {
    struct Item {
        std::filesystem::path path; ///< A file or a folder in the export.
        /// Without what the platform added. Empty for a folder that is the submission itself.
        std::filesystem::path name;
    };

    Student student;
    std::vector<Item> items;
    std::string encoding; ///< Of the names and programs that are not UTF-8.
    Outliner outline_of;
    /// If it may be the work of several students, what would be each one's. It then gets no mark.
    std::vector<std::string> maybe_students;
    /// If it was handed in more than once, each time. `maybe_students` then has their labels.
    std::vector<HandIn> versions;

    /// What the instructor has settled: as `sim::CoreSource::chosen`, and the top module.
    std::vector<std::filesystem::path> chosen;
    std::string top;
};

/// A plain folder is read where it is. Anything else is copied to a scratch folder, in which each
/// archive becomes a folder of the same name, and "cpu.v.txt" becomes "cpu.v".
class Unpacked {
public:
    /// Throws InputError if the machine is at fault.
    explicit Unpacked(const HandIn& hand_in);

    const std::filesystem::path& folder() const { return folder_; }

    /// One for each archive that could not be unpacked, and each source that is left as ".txt".
    std::vector<std::string> problems;
    bool is_too_large = false;

private:
    std::optional<TemporaryDirectory> scratch_;
    std::filesystem::path folder_;
};

/// The plain files below `folder`, from there and in order. System files are left out, and so are
/// links that lead outside. Throws InputError.
std::vector<std::filesystem::path> files_below(const std::filesystem::path& folder);

/// Settles a hand-in for a version, a file, a folder or a module in it, and so as one student's.
/// Throws UsageError.
void choose(HandIn& hand_in, const std::string& what);

} // namespace comet2::course
