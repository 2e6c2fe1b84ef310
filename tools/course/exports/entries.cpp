// Leaves out what is nobody's, and lets the platforms read the names of the rest.
#include "tools/course/exports/entries.hpp"

#include "comet2/base/text.hpp"
#include "comet2/base/translate.hpp"
#include "sim/hdl/scan/source_files.hpp"
#include "tools/course/exports/archive.hpp"
#include "tools/course/exports/google_names.hpp"

#include <algorithm>

namespace comet2::course {
namespace {

namespace fs = std::filesystem;

/// Such as a report in JUnit XML, or the class's comet2.toml.
bool is_paperwork(const Entry& entry) {
    static const std::set<std::string> extensions{".XML", ".TOML"};
    return !entry.is_folder && !entry.student &&
           extensions.contains(to_upper(entry.path.extension().string()));
}

} // namespace

Entries entries_in(const fs::path& folder, const std::string& name,
                   const ExportSettings& settings) {
    Entries entries;
    std::error_code error;
    std::error_code unknown;
    std::vector<ManabaMember> manaba_list;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        const auto is_this = [&](auto& path) { return fs::equivalent(path, entry, unknown); };
        const fs::path file = entry.path().filename();
        if (file == "reportlist.xlsx") {
            manaba_list = read_manaba_list(entry);
        } else if (!is_system_file(file) && std::ranges::none_of(settings.instructors, is_this) &&
                   (entry.is_directory(unknown) || entry.is_regular_file(unknown))) {
            entries.push_back(
                {entry, readable_name(file, settings.encoding), entry.is_directory(unknown)});
        }
    }
    if (error) {
        throw InputError(tr("cannot read {0}: {1}", folder.string(), error.message()));
    }
    std::ranges::sort(entries, {}, &Entry::name);
    read_platform_names(entries, name, manaba_list);
    read_google_names(entries, name, settings.titles);
    std::erase_if(entries, is_paperwork);
    return entries;
}

bool holds_files(const Entry& entry) {
    return entry.is_folder || sim::is_archive(entry.name);
}

std::string title_of(const Entry& entry) {
    return entry.is_folder ? entry.name : stem_of(entry.name);
}

} // namespace comet2::course
