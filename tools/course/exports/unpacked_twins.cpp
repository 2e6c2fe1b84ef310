// Compares the files' contents alone, since each program that unpacks spells names in its own way.
#include "tools/course/exports/unpacked_twins.hpp"

#include "comet2/base/files.hpp"
#include "comet2/base/text.hpp"
#include "comet2/base/translate.hpp"
#include "sim/hdl/scan/source_files.hpp"
#include "tools/course/exports/archive.hpp"
#include "tools/course/exports/class_export.hpp"

#include <algorithm>
#include <map>

namespace comet2::course {
namespace {

/// The size of each file, and a hash of each that is small enough to be a source.
std::set<std::pair<std::uintmax_t, std::size_t>>
digests_below(const std::filesystem::path& folder) {
    std::set<std::pair<std::uintmax_t, std::size_t>> digests;
    for (const std::filesystem::path& file : files_below(folder)) {
        const std::uintmax_t size = file_size(folder / file);
        digests.emplace(
            size, size > largest_source ? 0 : std::hash<std::string>{}(read_file(folder / file)));
    }
    return digests;
}

bool is_unpacked_as(const Entry& archive, const std::filesystem::path& folder,
                    const ExportSettings& settings) try {
    const TemporaryDirectory scratch;
    Allowance allowance{most_bytes_in_export, most_files_in_export};
    unpack(archive.path, scratch.path(), settings.encoding, allowance, settings.interrupt);
    return std::ranges::includes(digests_below(folder), digests_below(scratch.path()));
} catch (const BadArchive&) {
    return false;
}

} // namespace

std::set<std::string> drop_unpacked_archives(Entries& entries, const ExportSettings& settings,
                                             std::vector<std::string>& warnings) {
    std::map<std::string, std::filesystem::path> folders;
    for (const Entry& entry : entries) {
        if (entry.is_folder) {
            folders[entry.name] = entry.path;
        }
    }
    std::set<std::string> different;
    std::erase_if(entries, [&](const Entry& entry) {
        const std::string title = title_of(entry);
        if (entry.is_folder || entry.student || !holds_files(entry) || !folders.contains(title)) {
            return false;
        }
        if (!is_unpacked_as(entry, folders.at(title), settings)) {
            different.insert(title);
            return false;
        }
        warnings.push_back(tr("{0} is not read, since it seems to be unpacked already, as {1}",
                              legible(entry.name), legible(title)));
        return true;
    });
    return different;
}

} // namespace comet2::course
