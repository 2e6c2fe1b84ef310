// Finds and reads the VHDL files of someone else's core.
#include "sim/hdl/vpi/vhdl/files.hpp"

#include "comet2/base/files.hpp"
#include "sim/hdl/scan/litter.hpp"
#include "sim/hdl/vpi/vpi.hpp"

#include <algorithm>

namespace comet2::sim {
namespace vhdl {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_entries = 50'000;
constexpr std::size_t most_bytes = std::size_t{8} << 20;

/// The files in either language, in order. Hidden entries are passed over.
std::vector<fs::path> hdl_files(const fs::path& folder, bool with_sub_folders) {
    std::vector<fs::path> files;
    std::error_code error;
    std::size_t entries = 0;
    const fs::path base = folder.empty() ? "." : folder;
    fs::recursive_directory_iterator entry(base, fs::directory_options::skip_permission_denied,
                                           error);
    for (; !error && entry != fs::end(entry) && ++entries <= most_entries; entry.increment(error)) {
        const bool is_hidden = entry->path().filename().string().starts_with('.');
        if (is_hidden || !with_sub_folders) {
            entry.disable_recursion_pending();
        }
        if (std::error_code unknown; !is_hidden && (is_vhdl(*entry) || is_verilog(*entry)) &&
                                     entry->is_regular_file(unknown)) {
            files.push_back(folder / entry->path().lexically_relative(base));
        }
    }
    std::ranges::sort(files);
    return files;
}

/// How much there is to say that a folder's core is in one language.
struct Evidence {
    bool has_our_ports = false;
    std::uintmax_t bytes = 0;

    void add(const fs::path& file, const CoreSource& source) {
        std::error_code unknown;
        const std::uintmax_t size = fs::file_size(file, unknown);
        bytes += unknown ? 0 : size + 1;
        if (!unknown && bytes <= most_bytes && access(file.c_str(), R_OK) == 0) {
            const std::string saved = read_file(file);
            if (has_netlist_heading(saved) || is_untouched_starter(saved, source.handed_out)) {
                bytes -= size;
                return;
            }
            const std::string text = lower_case(saved);
            has_our_ports |= text.find("mem_valid") != text.npos &&
                             text.find(is_vhdl(file) ? "out " : "output") != text.npos;
        }
    }
};

} // namespace

std::list<File> read_files(const CoreSource& source) {
    const bool is_folder = fs::is_directory(source.location);
    std::vector<fs::path> paths =
        hdl_files(is_folder ? source.location : source.location.parent_path(), is_folder);
    std::erase_if(paths, [&](const fs::path& path) {
        return !is_vhdl(path) || (!is_folder && path.filename() == source.location.filename()) ||
               (source.stays_in_folder && !is_within(path, source.location));
    });
    if (!is_folder) {
        paths.insert(paths.begin(), source.location);
    }
    if (paths.empty() || !is_vhdl(paths.front())) {
        throw BadCore(tr("there is no .vhd or .vhdl file in {}", source.location.string()));
    }
    std::list<File> files;
    std::uintmax_t bytes = 0;
    for (const fs::path& path : paths) {
        const bool is_asked_for = is_folder || files.empty();
        std::error_code unknown; // Reading it will say so.
        const std::uintmax_t size = fs::file_size(path, unknown);
        if (!unknown && bytes + size > most_bytes) {
            if (!is_asked_for) {
                continue;
            }
            throw BadCore(tr("the core has more than {0} MiB of source, counting {1}",
                             most_bytes >> 20, path.string()));
        }
        const std::string text = read_file(path, most_bytes);
        bytes += text.size();
        if (is_asked_for && text.find('\0') != text.npos) {
            throw BadCore(
                tr("{} is not text, or is UTF-16; save it as UTF-8 or Shift_JIS", path.string()));
        }
        files.emplace_back(path, text);
    }
    return files;
}

} // namespace vhdl

bool is_vhdl_core(const CoreSource& source) {
    const std::filesystem::path& location = source.location;
    if (std::error_code unknown; !is_directory(location, unknown)) {
        return is_vhdl(location);
    }
    const std::vector<std::filesystem::path> files = vhdl::hdl_files(location, true);
    if (std::ranges::none_of(files, is_vhdl)) {
        return false;
    }
    vhdl::Evidence for_vhdl;
    vhdl::Evidence for_verilog;
    for (const std::filesystem::path& file : files) {
        (is_vhdl(file) ? for_vhdl : for_verilog).add(file, source);
    }
    return !for_verilog.has_our_ports &&
           (for_vhdl.has_our_ports || for_vhdl.bytes > for_verilog.bytes);
}

} // namespace comet2::sim
