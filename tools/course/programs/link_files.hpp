// Makes a program of a student's files, and of nothing from outside their folder.
#pragma once

#include "tools/course/programs/choose_files.hpp"
#include "tools/course/programs/grade_programs.hpp"

namespace comet2::course {

/// A program, or why there is none.
struct Linked {
    std::optional<casl::Program> program;
    std::string messages;
    std::string first_error;
    bool leaves_folder = false;
};

Linked link_files(const ProgramFiles& files, const std::filesystem::path& folder,
                  const ProgramRules& rules);

} // namespace comet2::course
