// The folder in which a student starts writing a core.
#pragma once

#include "tools/course/cases/exercises.hpp"

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace comet2::course {

/// The parts of the basic core that can be left for the student to write.
std::vector<std::string> blank_units();
std::string file_of_unit(const std::string& unit);

/// The text of each file of the basic core, by name.
std::map<std::string, std::string> basic_core_files();

/// The same for all that `write_starter` writes.
std::map<std::string, std::string> starter_files(const std::string& blank);

/// The text of the empty core, in Verilog and in VHDL.
std::vector<std::string> empty_cores();

/// Writes an empty core or, with `blank`, the basic core without that unit: all of the files or
/// none, and over no other. Gives the file to edit. Throws InputError.
std::filesystem::path write_starter(const std::filesystem::path& folder, const std::string& blank);

/// The same for an empty core in VHDL.
std::filesystem::path write_vhdl_starter(const std::filesystem::path& folder);

/// The exercise's statements and cases, and a program to complete, but not its answer. Gives that
/// program's file.
std::filesystem::path write_exercise(const std::filesystem::path& folder,
                                     const cases::Exercise& exercise);

} // namespace comet2::course
