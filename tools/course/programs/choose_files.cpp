// Starts from the entry, and takes whatever that needs. How well a file does never decides.
#include "tools/course/programs/choose_files.hpp"

#include "sim/hdl/scan/rivals.hpp"
#include "tools/course/exports/name_reading.hpp"

#include <map>

namespace comet2::course {
namespace {

/// Tells, by their paths alone, which files are versions of one another.
class Versions {
public:
    /// `other` has the same path but for words such as "old", or the same name in a folder above.
    bool is_version_of(const ProgramFile& other, const ProgramFile& file) {
        return other.is_c == file.is_c &&
               (lies_below(file, other) || plain_path(other) == plain_path(file));
    }

private:
    static bool lies_below(const ProgramFile& lower, const ProgramFile& upper) {
        return lower.path.filename() == upper.path.filename() &&
               lower.path.native().starts_with((upper.path.parent_path() / "").native());
    }

    const std::string& plain_path(const ProgramFile& file) {
        const auto [place, is_new] = plain_paths_.try_emplace(file.path);
        if (is_new) {
            place->second = without_version(file.path.parent_path() / file.path.stem());
        }
        return place->second;
    }

    std::map<std::filesystem::path, std::string> plain_paths_;
};

class FileChooser {
public:
    FileChooser(const std::vector<ProgramFile>& files, const WantedProgram& wanted)
        : wanted_(wanted) {
        for (const ProgramFile& file : files) {
            const auto is_chosen_instead = [&](const ProgramFile& other) {
                return distance_of(&other) < distance_of(&file) && may_replace(other, file);
            };
            if (!wanted.chosen.empty() && std::ranges::any_of(files, is_chosen_instead)) {
                continue;
            }
            files_.push_back(&file);
            for (const std::string& entry : file.entries) {
                providers_[entry].push_back(&file);
            }
        }
    }

    ProgramFiles choose() const {
        const bool has_entry = std::ranges::any_of(
            wanted_.entries, [&](const std::string& name) { return providers_.contains(name); });
        std::set<const ProgramFile*> rivals;
        ProgramFiles start;
        if (wanted_.runs_first_program || !has_entry) {
            start.push_back(first_of(main_programs(), rivals));
        }
        ProgramFiles linked = with_needs(start, rivals);
        for (const ProgramFile* file : linked) {
            for (const ProgramFile* other : files_) {
                if (std::ranges::count(linked, other) == 0 &&
                    distance_of(other) == distance_of(file) && may_replace(*other, *file)) {
                    rivals.insert({file, other});
                }
            }
        }
        if (!rivals.empty()) {
            std::vector<std::string> names;
            names.reserve(rivals.size());
            for (const ProgramFile* file : rivals) {
                names.push_back(file->path);
            }
            throw sim::Ambiguous("", names);
        }
        return linked;
    }

private:
    std::size_t distance_of(const ProgramFile* file) const {
        return sim::distance_from_choice(file->path, wanted_.chosen);
    }

    /// Whether `other` may be the current version of `file`, though it would not be linked: it has
    /// the wrong entry name, or it is still the starter while `file` is put away as in "old/".
    bool may_replace(const ProgramFile& other, const ProgramFile& file) const {
        if (&other == &file || other.is_doubtful || other.needs.contains(name_of(&file))) {
            return false;
        }
        const bool is_passed_over = is_starter(other, wanted_)
                                        ? !is_starter(file, wanted_) &&
                                              names_a_version(file.path.parent_path()) &&
                                              !names_a_version(other.path)
                                        : std::ranges::count(other.entries, name_of(&file)) == 0;
        return is_passed_over && versions_.is_version_of(other, file);
    }

    /// Unless it was chosen, litter gives way to anything else.
    void drop_litter(ProgramFiles& files) const {
        sim::keep_least(files, [&](const ProgramFile* file) {
            return std::tuple(distance_of(file) != 0, is_starter(*file, wanted_),
                              file->is_doubtful);
        });
    }

    /// Notes the best of `files` among the `rivals`, unless they are all copies of one.
    const ProgramFile* first_of(ProgramFiles files, std::set<const ProgramFile*>& rivals) const {
        drop_litter(files);
        sim::keep_least(files, [&](const ProgramFile* file) { return distance_of(file); });
        if (std::ranges::any_of(files, [&](auto* file) { return file->code != files[0]->code; })) {
            rivals.insert(files.begin(), files.end());
        }
        return *std::ranges::min_element(files, {},
                                         [](auto* file) { return file->path.native().size(); });
    }

    ProgramFiles with_needs(ProgramFiles linked, std::set<const ProgramFile*>& rivals) const {
        const auto link = [&](const std::string& name) {
            const auto defines = [&](auto* file) {
                return std::ranges::count(file->entries, name);
            };
            if (providers_.contains(name) && std::ranges::none_of(linked, defines)) {
                linked.push_back(first_of(providers_.at(name), rivals));
            }
        };
        std::ranges::for_each(wanted_.entries, link);
        // NOLINTNEXTLINE(modernize-loop-convert): it grows.
        for (std::size_t n = 0; n < linked.size(); ++n) {
            std::ranges::for_each(linked[n]->needs, link);
        }
        return linked;
    }

    /// The files that no other calls, without those that cannot be meant.
    ProgramFiles main_programs() const {
        std::set<std::string> called;
        ProgramFiles mains;
        for (const ProgramFile* file : files_) {
            if (!file->is_doubtful) {
                called.insert(file->needs.begin(), file->needs.end());
            }
            mains.push_back(file);
        }
        drop_litter(mains);
        // A subroutine is the answer itself if only a file that cannot be meant calls it.
        std::set<std::string> possible;
        for (const ProgramFile* file : mains.size() > 1 ? mains : ProgramFiles{}) {
            std::set<const ProgramFile*> ignored;
            if (!possible.contains(name_of(file)) &&
                wanted_.could_be_meant(with_needs({file}, ignored))) {
                possible.insert(name_of(file));
            }
        }
        // A broken version of a program that works may be the newer one, so it stays.
        sim::keep_least(mains, [&](const ProgramFile* file) {
            return std::pair(!possible.contains(name_of(file)), called.contains(name_of(file)));
        });
        if (possible.empty()) { // None would earn anything.
            mains.resize(1);
        }
        return mains;
    }

    static std::string name_of(const ProgramFile* file) {
        return file->entries.empty() ? "" : file->entries[0];
    }

    ProgramFiles files_;
    mutable Versions versions_;
    const WantedProgram& wanted_;
    std::map<std::string, ProgramFiles> providers_;
};

} // namespace

bool is_starter(const ProgramFile& file, const WantedProgram& wanted) {
    return !file.does_something || wanted.handed_out.contains(file.code);
}

ProgramFiles choose_files(const std::vector<ProgramFile>& files, const WantedProgram& wanted) {
    return FileChooser(files, wanted).choose();
}

} // namespace comet2::course
