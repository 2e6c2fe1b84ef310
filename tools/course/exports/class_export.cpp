// Goes down through wrappers and sections, and gathers the submissions in each.
#include "tools/course/exports/class_export.hpp"

#include "base/host/own_files.hpp"
#include "comet2/base/text.hpp"
#include "comet2/base/translate.hpp"
#include "tools/course/exports/archive.hpp"
#include "tools/course/exports/owners.hpp"
#include "tools/course/exports/resubmissions.hpp"
#include "tools/course/exports/sections.hpp"
#include "tools/course/exports/unpacked_twins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace comet2::course {
namespace {

namespace fs = std::filesystem;

/// A folder that holds submissions or sections.
struct Level {
    fs::path folder;
    std::string name;
    std::string section; ///< Such as "A/": the way to it, without the wrappers around everything.
    std::size_t depth = 1;
    bool is_top_of_archive = false;
};

class ExportReader {
public:
    ExportReader(ClassExport& result, const ExportSettings& settings)
        : result_(result), settings_(settings) {}

    void read(const Entry& entry, const std::string& section, std::size_t depth) {
        Level level{entry.path, title_of(entry), section, depth, !entry.is_folder};
        if (!entry.is_folder) {
            level.folder = result_.unpacked.emplace_back().path();
            try {
                unpack(entry.path, level.folder, settings_.encoding, allowance_,
                       settings_.interrupt);
            } catch (const BadArchive& error) {
                const std::string shown = depth == 1 ? entry.path.string() : legible(entry.name);
                throw InputError(tr("cannot unpack {0}: {1}", shown, error.what()));
            }
        }
        result_.folders.push_back(level.folder);
        read_level(level);
    }

    /// Whether the instructor has split this row. If so, that counts as done.
    bool is_split(const std::string& label) {
        const bool is_demanded = is_to_be_split(label, settings_);
        if (is_demanded) {
            split_.insert(label);
        }
        return is_demanded;
    }

    /// Each of the instructor's words must have met a row.
    void require_splits_made() const {
        for (const std::string& split : settings_.splits) {
            const ExportSettings one{.encoding = settings_.encoding, .splits = {split}};
            if (std::ranges::none_of(split_, [&](auto& row) { return is_to_be_split(row, one); })) {
                throw UsageError(tr("there is no row '{}' that can be split; name it as in the "
                                    "mark sheet's column 'submission'",
                                    split));
            }
        }
    }

private:
    void read_level(const Level& level) {
        Entries entries = entries_in(level.folder, level.name, settings_);
        const std::set<std::string> twins =
            drop_unpacked_archives(entries, settings_, result_.warnings);
        const std::vector<Role> roles = roles_in(entries, level);
        Entries students;
        std::map<fs::path, const Role*> role_by_path;
        for (std::size_t n = 0; n < entries.size(); ++n) {
            if (roles[n].is_section() && twins.contains(title_of(entries[n]))) {
                throw InputError(tr("the folder {} differs from the archive of that name; move "
                                    "away the one that is not to be marked",
                                    legible(level.section + title_of(entries[n]))));
            }
            if (!roles[n].is_section()) {
                students.push_back(entries[n]);
                role_by_path[entries[n].path] = &roles[n];
            }
        }
        const std::size_t sections = entries.size() - students.size();
        std::vector<HandIn> hand_ins = hand_ins_of(
            students, sections > 0, settings_,
            [&](auto& label) { return is_split(level.section + label); }, result_.warnings);
        for (HandIn& hand_in : hand_ins) {
            for (const HandIn::Item& item : hand_in.items) {
                apply_role(hand_in, item, *role_by_path.at(item.path), level);
            }
            add(std::move(hand_in), level);
        }
        for (std::size_t n = 0; n < entries.size(); ++n) {
            if (roles[n].kind == Role::Kind::LikelySection) {
                result_.likely_sections.push_back(legible(level.section + entries[n].name));
            }
            if (roles[n].is_section()) {
                const bool is_wrapper = sections == 1 && hand_ins.empty();
                read(entries[n], level.section + (is_wrapper ? "" : folder_name(entries[n]) + '/'),
                     level.depth + 1);
            }
        }
    }

    static std::string folder_name(const Entry& entry) {
        const std::string title = title_of(entry);
        return title.empty() ? "_" : title;
    }

    std::vector<Role> roles_in(const Entries& entries, const Level& level) {
        std::vector<Role> roles = settings_.depth
                                      ? std::vector<Role>(entries.size())
                                      : roles_of(entries, level.is_top_of_archive, settings_);
        for (std::size_t n = 0; n < entries.size(); ++n) {
            const Entry& entry = entries[n];
            const bool is_above = level.depth < settings_.depth.value_or(0);
            if (holds_files(entry) && is_above && !is_surely_a_student(entry)) {
                roles[n].kind = Role::Kind::Section;
            }
            for (const std::string& name :
                 {entry.name, title_of(entry), entry.student ? entry.student->label : entry.name}) {
                if ((holds_files(entry) || entry.is_from_google) &&
                    is_split(level.section + name)) {
                    const bool is_its_own = name == entry.name || name == title_of(entry);
                    roles[n].kind =
                        holds_files(entry) && is_its_own ? Role::Kind::Section : roles[n].kind;
                }
            }
        }
        return roles;
    }

    void apply_role(HandIn& hand_in, const HandIn::Item& item, const Role& role,
                    const Level& level) {
        for (const std::string& candidate : role.candidates) {
            hand_in.maybe_students.push_back((item.name / candidate).string());
        }
        if (role.kind == Role::Kind::LikelyStudent) {
            result_.warnings.push_back(
                tr("{} is marked as one student's work; if it holds several students' "
                   "submissions, mark that folder itself",
                   legible(level.section + hand_in.student.label)));
        }
    }

    void add(HandIn hand_in, const Level& level) {
        Student& student = hand_in.student;
        student.section = level.section;
        student.label = first_free_name(level.section + student.label,
                                        [&](auto& name) { return labels_.insert(name).second; });
        result_.hand_ins.push_back(std::move(hand_in));
    }

    ClassExport& result_;
    const ExportSettings& settings_;
    Allowance allowance_{most_bytes_in_export, most_files_in_export};
    std::set<std::string> labels_;
    std::set<std::string> split_;
};

/// Their rows stay apart, since a date or a course's number looks like an ID too.
void warn_of_shared_ids(const std::vector<HandIn>& hand_ins, std::vector<std::string>& warnings) {
    std::map<std::string, std::vector<std::string>> labels; // By ID.
    for (const HandIn& hand_in : hand_ins) {
        labels[hand_in.student.id].push_back(legible(hand_in.student.label));
    }
    labels.erase("");
    for (const auto& [id, own] : labels) {
        if (own.size() > 1) {
            warnings.push_back(tr("{0} have the same ID, {1}, and get a row each; if they are one "
                                  "student's, put them into one folder",
                                  fmt::format("{}", fmt::join(own, ", ")), legible(id)));
        }
    }
}

} // namespace

ClassExport read_export(const fs::path& location, const ExportSettings& settings) {
    std::error_code unknown;
    const bool is_folder = !fs::is_regular_file(location, unknown);
    const fs::path name = (is_folder ? fs::canonical(location, unknown) : location).filename();
    ClassExport result;
    ExportReader reader(result, settings);
    reader.read({location, name, is_folder}, "", 1);
    join_resubmissions(
        result.hand_ins, settings, [&](auto& label) { return reader.is_split(label); },
        result.warnings);
    reader.require_splits_made();
    warn_of_shared_ids(result.hand_ins, result.warnings);
    if (result.hand_ins.empty()) {
        throw InputError(tr("there is no submission in {}", location.string()));
    }
    return result;
}

HandIn& ClassExport::find(const std::string& who) {
    const std::string wanted = readable_name(who, "");
    for (const auto field : {&Student::label, &Student::id, &Student::name}) {
        const auto is_meant = [&](const HandIn& one) {
            return legible(one.student.*field) == legible(wanted);
        };
        const auto count = std::ranges::count_if(hand_ins, is_meant);
        if (count == 1) {
            return *std::ranges::find_if(hand_ins, is_meant);
        }
        if (count > 1) {
            throw UsageError(tr("several submissions are from '{}'; name one as in the mark "
                                "sheet's column 'submission'",
                                who));
        }
    }
    throw UsageError(tr("no submission is from '{}'", who));
}

} // namespace comet2::course
