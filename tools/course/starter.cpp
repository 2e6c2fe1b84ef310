// Copies the starter, an exercise, or the basic core with one unit emptied.
#include "tools/course/starter.hpp"

#include "base/host/installation.hpp"
#include "base/host/outputs.hpp"
#include "base/host/process.hpp"
#include "comet2/base/errors.hpp"
#include "comet2/base/files.hpp"
#include "comet2/base/translate.hpp"

#include <map>

namespace comet2::course {
namespace {

namespace fs = std::filesystem;
using Files = std::map<std::string, std::string>;

/// The parts of the basic core that can be left to write, and their files.
const std::map<std::string, std::string> units{
    {"alu", "comet2_alu.v"},
    {"condition", "comet2_condition.v"},
    {"control", "comet2_basic_control.v"},
    {"decoder", "comet2_decoder.v"},
    {"regfile", "comet2_regfile.v"},
    {"shifter", "comet2_shifter.v"},
};

/// The module with its comment and its ports, and the exercise in place of its body.
std::string blanked(const std::string& module, const std::string& unit) {
    constexpr std::string_view end_of_ports = "\n);\n";
    const fs::path exercise = share_directory() / "tools/course/starter/blanks" / (unit + ".txt");
    return module.substr(0, module.find(end_of_ports) + end_of_ports.size()) + "\n" +
           read_file(exercise) + "\nendmodule\n\n`default_nettype wire\n";
}

/// A comet2 that is not on PATH, as in a build folder, is named in full.
std::string with_our_path(std::string makefile) {
    if (find_program("comet2")) {
        return makefile;
    }
    std::string path;
    for (const char c : shell_word(own_executable().string())) {
        path += c == '$' ? "$$" : c == '#' ? "\\#" : std::string(1, c);
    }
    constexpr std::string_view setting = "COMET2 ?= comet2";
    return makefile.replace(makefile.find(setting), setting.size(), "COMET2 ?= " + path);
}

/// Writes all of the files or none.
void write_new(const fs::path& folder, const Files& files) {
    std::error_code error;
    for (const auto& [name, text] : files) {
        if (fs::exists(fs::symlink_status(folder / name, error))) {
            throw InputError(tr("{} exists already, so nothing was written; choose a new folder",
                                (folder / name).string()));
        }
    }
    const bool is_new = !fs::exists(folder, error);
    make_folder(folder);
    try {
        Outputs outputs;
        for (const auto& [name, text] : files) {
            outputs.claim_unnamed(folder / name).write(text);
        }
    } catch (const InputError&) {
        for (const auto& [name, text] : files) {
            fs::remove(folder / name, error);
        }
        if (is_new) {
            fs::remove(folder, error);
        }
        throw;
    }
}

} // namespace

std::string file_of_unit(const std::string& unit) {
    return units.at(unit);
}

Files basic_core_files() {
    Files files = read_shared_folder("rtl/basic");
    files.merge(read_shared_folder("rtl/common"));
    return files;
}

Files starter_files(const std::string& blank) {
    Files files = read_shared_folder("tools/course/starter");
    if (!blank.empty()) {
        files.erase("my_core.v");
        files.merge(basic_core_files());
        std::string& module = files.at(units.at(blank));
        module = blanked(module, blank);
    }
    return files;
}

std::vector<std::string> empty_cores() {
    const fs::path folder = share_directory() / "tools/course/starter";
    return {read_file(folder / "my_core.v"), read_file(folder / "vhdl/my_core.vhd")};
}

std::vector<std::string> blank_units() {
    std::vector<std::string> names;
    for (const auto& [unit, file] : units) {
        names.push_back(unit);
    }
    return names;
}

fs::path write_exercise(const fs::path& folder, const cases::Exercise& exercise) {
    const std::string program = exercise.name + ".cas";
    Files files{{program, read_file(exercise.starter())}};
    for (const char* name : {"README.md", "README.ja.md", "cases.toml"}) {
        files[name] = read_file(exercise.folder / name);
    }
    write_new(folder, files);
    return folder / program;
}

fs::path write_starter(const fs::path& folder, const std::string& blank) {
    Files files = starter_files(blank);
    files["Makefile"] = with_our_path(files["Makefile"]);
    write_new(folder, files);
    return folder / (blank.empty() ? "my_core.v" : units.at(blank));
}

fs::path write_vhdl_starter(const fs::path& folder) {
    Files files = starter_files("");
    files["Makefile"] = with_our_path(files["Makefile"]);
    files.erase("my_core.v");
    // Each lab guide gains a section.
    for (const auto& [name, text] : read_shared_folder("tools/course/starter/vhdl")) {
        files[name] += text;
    }
    write_new(folder, files);
    return folder / "my_core.vhd";
}

} // namespace comet2::course
