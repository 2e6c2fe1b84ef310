// Reads only as much as a file with mistakes still shows.
#include "tools/course/programs/program_files.hpp"

#include "comet2/asm/lex.hpp"
#include "comet2/asm/vocabulary.hpp"
#include "comet2/base/files.hpp"
#include "comet2/base/text.hpp"
#include "sim/hdl/scan/source_files.hpp"
#include "sim/hdl/scan/tokens.hpp"
#include "tools/course/exports/hand_in.hpp"
#include "tools/course/exports/hidden_extensions.hpp"
#include "tools/run/preset.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace comet2::course {
namespace {

namespace fs = std::filesystem;

/// A program that fills the memory, with a comment on each line, is smaller.
constexpr std::uintmax_t largest_program = std::uintmax_t{4} << 20;

std::string extension_of(const fs::path& file) {
    return to_upper(file.extension().string());
}

bool is_named_as_program(const fs::path& file) {
    const std::string extension = extension_of(file);
    return sim::mentions(".CAS .CASL .CASL2 .CAS2 .CSL .C", extension) && extension.size() > 1;
}

bool is_backup_or_document(const fs::path& file) {
    const std::string name = file.filename();
    const std::string extension = extension_of(file);
    return (name.starts_with('#') && name.ends_with('#')) || name.ends_with('~') ||
           (extension.size() > 1 &&
            sim::mentions(".BAK .ORIG .SWP .LST .LOG .MD .TEX .HTML .TOML .COM .H", extension));
}

void describe_casl(ProgramFile& file) {
    std::set<std::string> labels;
    std::string misspelt_start; // The label of a first line with no known instruction.
    casl::Fields fields;
    for (const std::string_view line : split_lines(file.text)) {
        casl::lex(line, fields);
        const std::string label = to_upper(fields.label);
        const std::string mnemonic = to_upper(fields.mnemonic);
        labels.insert(label);
        file.is_doubtful |= !(label + mnemonic).empty() && casl::find_mnemonic(mnemonic) == nullptr;
        if (file.code.empty() && file.is_doubtful) {
            misspelt_start = label;
        }
        if (mnemonic == "START") {
            file.entries.push_back(label);
        }
        file.does_something |=
            !mnemonic.empty() && !sim::mentions("START END RET DS DC NOP RPUSH RPOP", mnemonic);
        file.writes |= mnemonic == "OUT" || mnemonic == "SVC" || mnemonic == "WRITE";
        if (!label.empty() || !mnemonic.empty()) {
            file.code +=
                fmt::format("{} {} {}\n", fields.label, mnemonic, fmt::join(fields.operands, ","));
        }
        for (const std::string_view operand : fields.operands) {
            const std::string name = to_upper(operand);
            if (!name.empty() && is_upper(name[0]) && !run::register_named(name)) {
                file.needs.insert(name);
            }
        }
    }
    if (file.entries.empty() && !misspelt_start.empty() && is_named_as_program(file.path)) {
        file.entries.push_back(misspelt_start);
    }
    std::erase_if(file.needs, [&](const std::string& name) { return labels.contains(name); });
}

/// Verilog's tokens are near enough to C's to find functions by.
void describe_c(ProgramFile& file) {
    const std::string code = sim::without_comments(file.text);
    int depth = 0;
    std::string_view before;
    std::string function; // The last that was named outside any braces.
    bool is_extern = false;
    for (const sim::VerilogToken& token : sim::split_verilog(code)) {
        const std::string_view text = token.text;
        file.code.append(text) += ' ';
        is_extern = text == "extern" || (is_extern && text != ";");
        if (depth == 0 && text == "(") {
            function = to_upper(before);
        } else if (depth == 0 && ((text == "{" && before == ")") || text == "=")) {
            file.entries.push_back(text == "=" ? to_upper(before) : function);
        } else if (text == "(" || is_extern) {
            file.needs.insert(to_upper(is_extern ? text : before));
        }
        file.does_something |= depth > 0 && !sim::mentions("return 0 ; }", text);
        depth += text == "{" ? 1 : text == "}" && depth > 0 ? -1 : 0;
        before = text;
    }
    for (const std::string& name : file.entries) {
        file.needs.erase(name);
    }
    std::ranges::stable_partition(file.entries, [](auto& name) { return name == "MAIN"; });
    file.writes = true;
}

std::optional<ProgramFile> read_program(const fs::path& path, const fs::path& name) {
    const bool is_sure = is_named_as_program(name);
    if (is_backup_or_document(name) || fs::file_size(path) > largest_program) {
        return std::nullopt;
    }
    // A program that was saved as UTF-16 must get the assembler's message, and not be overlooked.
    std::string text = read_file(path);
    std::string narrow = text.substr(text.starts_with("\xFF\xFE") ? 2 : 0);
    const bool has_nul = std::erase(narrow, '\0') > 0;
    if (!is_sure && !sim::mentions(to_upper(narrow), "START")) {
        return std::nullopt;
    }
    ProgramFile file = describe_program(name, std::move(narrow));
    file.text = std::move(text);
    file.is_doubtful = has_nul || (file.is_doubtful && !is_sure);
    return is_sure || !file.entries.empty() ? std::optional(std::move(file)) : std::nullopt;
}

} // namespace

std::optional<ProgramFile> program_in(const fs::path& file) {
    return read_program(file, intended_name(file.filename()));
}

ProgramFile describe_program(const fs::path& name, std::string text) {
    ProgramFile file{.path = name, .text = std::move(text), .is_c = extension_of(name) == ".C"};
    if (file.is_c) {
        describe_c(file);
    } else {
        describe_casl(file);
    }
    return file;
}

std::vector<ProgramFile> programs_below(const fs::path& folder) {
    std::vector<ProgramFile> files;
    for (const fs::path& name : files_below(folder)) {
        if (std::optional<ProgramFile> file = read_program(folder / name, name)) {
            files.push_back(std::move(*file));
        }
    }
    // What the compiler made of a C file is not another answer.
    if (std::ranges::any_of(files, &ProgramFile::is_c)) {
        std::erase_if(files, [](auto& file) { return std::ranges::count(file.entries, "CSTART"); });
    }
    return files;
}

} // namespace comet2::course
