// Exports that are written as a list of paths, and the rows that `comet2 grade` gives them.
#pragma once

#include "tests/tools/course/students.hpp"

namespace comet2::test {

/// Each of the paths, which have "|" between them, gets a right answer. One that starts with "!"
/// gets a program of another name, one with ">" an answer that calls that, and one with "_" an
/// answer that is still empty. A ".pdf" or ".xlsx" is a document.
Files answers_at(const std::string& paths);

struct Graded {
    std::string rows; ///< The column "submission". "?" follows a row with no mark, and "!" a 0.
    std::string errors;
};

Graded graded(const Files& files, std::vector<std::string> options = {"--cases", "sum.toml"});

/// Pairs of paths and rows.
void check_layouts(const std::vector<std::pair<const char*, const char*>>& layouts);

} // namespace comet2::test
