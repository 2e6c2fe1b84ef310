// Gathers a student's files. The export itself is never written to.
#include "tools/course/exports/hand_in.hpp"

#include "base/host/confinement.hpp"
#include "comet2/base/files.hpp"
#include "comet2/base/text.hpp"
#include "comet2/base/translate.hpp"
#include "sim/hdl/scan/source_files.hpp"
#include "tools/course/exports/archive.hpp"
#include "tools/course/exports/hidden_extensions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace comet2::course {
namespace {

namespace fs = std::filesystem;

constexpr unsigned deepest_archive = 3;

class Gatherer {
public:
    Gatherer(Unpacked& result, const std::string& encoding)
        : result_(result), encoding_(encoding) {}

    void add(const fs::path& path, const fs::path& name) {
        if (fs::is_directory(path)) {
            for (const fs::path& file : files_below(path)) {
                add(path / file, name / readable_name(file, encoding_));
            }
        } else if (sim::is_archive(name)) {
            add_archive(path, name, 1);
        } else if (const fs::path copy = result_.folder() / name;
                   !fs::exists(copy) && fs::file_size(path) <= largest_source) {
            make_folder(copy.parent_path());
            write_file(copy, read_file(path));
        }
    }

private:
    void add_archive(const fs::path& archive, const fs::path& name, unsigned depth) {
        const fs::path folder = result_.folder() / name;
        try {
            if (depth > deepest_archive) {
                throw BadArchive(tr("it lies inside {} other archives", deepest_archive));
            }
            unpack(archive, folder, encoding_, allowance_);
        } catch (const BadArchive& error) {
            fs::remove_all(folder);
            result_.problems.push_back(
                tr("cannot unpack {0}: {1}", legible(name.string()), error.what()));
            result_.is_too_large |= dynamic_cast<const ArchiveTooLarge*>(&error) != nullptr;
            return;
        }
        for (const fs::path& file : files_below(folder)) {
            if (sim::is_archive(file)) {
                const TemporaryDirectory aside(result_.folder().parent_path());
                fs::rename(folder / file, aside / "archive");
                add_archive(aside / "archive", name / file, depth + 1);
            }
        }
    }

    Unpacked& result_;
    const std::string& encoding_;
    Allowance allowance_{most_bytes_in_submission, most_files_in_submission};
};

bool has_hidden_extension(const fs::path& file) {
    return intended_name(file) != file;
}

bool is_plain_folder(const HandIn& hand_in) {
    return hand_in.items.size() == 1 && hand_in.items[0].name.empty() &&
           std::ranges::none_of(files_below(hand_in.items[0].path), [](const fs::path& file) {
               return sim::is_archive(file) || has_hidden_extension(file);
           });
}

void choose_version(HandIn& hand_in, const std::string& what) {
    const std::string wanted = legible(readable_name(what, hand_in.encoding));
    for (const HandIn& version : hand_in.versions) {
        if (legible(version.student.label) == wanted) {
            hand_in = HandIn(version);
            return;
        }
    }
    throw UsageError(tr("{0} was handed in more than once; choose one of: {1}",
                        legible(hand_in.student.label),
                        legible(fmt::format("{}", fmt::join(hand_in.maybe_students, ", ")))));
}

} // namespace

Unpacked::Unpacked(const HandIn& hand_in) {
    if (is_plain_folder(hand_in)) {
        folder_ = fs::canonical(hand_in.items[0].path);
        return;
    }
    folder_ = fs::canonical(scratch_.emplace().path()) / "submission";
    make_folder(folder_);
    Gatherer gatherer(*this, hand_in.encoding);
    for (const HandIn::Item& item : hand_in.items) {
        gatherer.add(item.path, item.name);
    }
    if (const std::vector<fs::path> files = files_below(folder_);
        std::ranges::any_of(files, has_hidden_extension)) {
        std::ranges::move(restore_extensions(folder_, files, hand_in.outline_of),
                          std::back_inserter(problems));
    }
}

std::vector<fs::path> files_below(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, error);
    for (; !error && entry != fs::end(entry); entry.increment(error)) {
        if (std::error_code unknown; is_system_file(entry->path())) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file(unknown) &&
                   (!entry->is_symlink(unknown) || is_within(entry->path(), folder))) {
            files.push_back(entry->path().lexically_relative(folder));
        }
    }
    if (error) {
        throw InputError(tr("cannot read {0}: {1}", folder.string(), error.message()));
    }
    std::ranges::sort(files);
    return files;
}

void choose(HandIn& hand_in, const std::string& what) {
    if (!hand_in.versions.empty()) {
        choose_version(hand_in, what);
        return;
    }
    hand_in.maybe_students.clear();
    const Unpacked unpacked(hand_in);
    const std::vector<fs::path> files = files_below(unpacked.folder());
    const fs::path wanted = fs::path(readable_name(what, hand_in.encoding)).lexically_normal();
    const auto is_wanted = [&](const fs::path& path) {
        const fs::path shown = legible(readable_name(path, hand_in.encoding));
        return shown == wanted || shown / "" == wanted;
    };
    if (wanted == ".") {
        hand_in.chosen.emplace_back();
        return;
    }
    for (const fs::path& file : files) {
        for (fs::path path = file; !path.empty(); path = path.parent_path()) {
            if (is_wanted(path)) {
                hand_in.chosen.push_back(path == file ? path : path / "");
                return;
            }
        }
    }
    for (const fs::path& file : files) {
        const fs::path path = unpacked.folder() / file;
        if (sim::is_verilog(file) && fs::file_size(path) <= largest_source &&
            sim::mentions(read_file(path), "module " + what)) {
            hand_in.top = what;
            return;
        }
    }
    throw UsageError(tr("there is no file, folder or module '{0}' in the submission {1}", what,
                        legible(hand_in.student.label)));
}

} // namespace comet2::course
