// The files in a submission that hold CASL II or C, and the names that each defines and needs.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace comet2::course {

struct ProgramFile {
    std::filesystem::path path; ///< From the submission's folder.
    std::string text;           ///< As it was saved.
    std::string code;           ///< Without comments and layout, to know a copy by.
    bool is_c = false;

    // In upper case.
    std::vector<std::string> entries; ///< Its programs or functions, in order.
    std::set<std::string> needs;

    bool does_something = false; ///< It has an instruction other than RET.
    bool writes = false;
    /// It is not named as a program and has other text too, so it may be a report that quotes one.
    bool is_doubtful = false;
};

/// Known by its extension, or else by a START line. Throws InputError.
std::optional<ProgramFile> program_in(const std::filesystem::path& file);

ProgramFile describe_program(const std::filesystem::path& name, std::string text);

/// Every such file below `folder`, apart from editors' backups. Throws InputError.
std::vector<ProgramFile> programs_below(const std::filesystem::path& folder);

} // namespace comet2::course
