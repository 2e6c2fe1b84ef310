// Compares what each such file defines with what the files of the right name do.
#include "tools/course/exports/hidden_extensions.hpp"

#include "comet2/base/text.hpp"
#include "comet2/base/translate.hpp"
#include "sim/hdl/scan/source_files.hpp"

#include <algorithm>
#include <map>

namespace comet2::course {
namespace {

namespace fs = std::filesystem;

bool are_rivals(const SourceOutline& one, const SourceOutline& other) {
    const bool are_linked =
        share_a_name(one.defines, other.needs) || share_a_name(one.needs, other.defines);
    return share_a_name(one.defines, other.defines) ||
           (one.is_answer && other.is_answer && !are_linked);
}

} // namespace

fs::path intended_name(const fs::path& file) {
    const fs::path shorter = fs::path(file).replace_extension();
    const std::string extension = to_upper(shorter.extension().string());
    const bool is_source = sim::is_verilog(shorter) || sim::is_vhdl(shorter) ||
                           extension == ".VH" || extension == ".SVH" || extension == ".C" ||
                           extension == ".H";
    return is_source && to_upper(file.extension().string()) == ".TXT" ? shorter : file;
}

std::vector<std::string> restore_extensions(const fs::path& folder,
                                            const std::vector<fs::path>& files,
                                            const Outliner& outline_of) {
    std::map<fs::path, SourceOutline> real;
    std::set<fs::path> starters;
    for (const fs::path& file : files) {
        if (intended_name(file) != file) {
            continue;
        }
        if (const std::optional<SourceOutline> outline = outline_of(folder / file)) {
            if (outline->is_starter) {
                starters.insert(file);
            } else {
                real[file] = *outline;
            }
        }
    }
    std::vector<std::string> remarks;
    for (const fs::path& file : files) {
        const fs::path intended = intended_name(file);
        if (intended == file) {
            continue;
        }
        const SourceOutline outline = outline_of(folder / file).value_or(SourceOutline{});
        const auto rival =
            std::ranges::find_if(real, [&](auto& one) { return are_rivals(outline, one.second); });
        const bool is_taken = fs::exists(folder / intended) && !starters.contains(intended);
        if (rival == real.end() && !is_taken) {
            fs::rename(folder / file, folder / intended);
        } else {
            remarks.push_back(tr("{0} was not used in place of {1}, since its name ends in .txt, "
                                 "which Windows may hide",
                                 legible(file.string()),
                                 legible((is_taken ? intended : rival->first).string())));
        }
    }
    return remarks;
}

} // namespace comet2::course
