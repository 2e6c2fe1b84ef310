// Reads the names that no platform gave, and parts students who have the same name.
#include "tools/course/exports/owners.hpp"

#include "comet2/base/text.hpp"
#include "comet2/base/translate.hpp"
#include "tools/course/exports/archive.hpp"
#include "tools/course/exports/contents.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace comet2::course {
namespace {

using OwnEntries = std::vector<const Entry*>;

std::string id_in(const Entry& entry) {
    return entry.student ? entry.student->id : split_off_id(title_of(entry)).id;
}

bool may_be_work(const Entry& entry, const ExportSettings& settings) {
    return holds_files(entry) || settings.outline_of(entry.path);
}

/// Gives an owner to what no platform has named, and a warning for what is no submission.
void read_plain_names(Entries& entries, bool has_folders, const ExportSettings& settings,
                      std::vector<std::string>& warnings) {
    std::set<std::string> folders;
    std::set<std::string> work_files;
    std::set<std::string> ids_with_work;
    std::map<std::string, unsigned> works; // By stem.
    for (const Entry& entry : entries) {
        has_folders |= entry.is_folder;
        if (entry.is_folder) {
            folders.insert(entry.name);
        } else if (!entry.student && may_be_work(entry, settings)) {
            work_files.insert(entry.name);
            ++works[stem_of(entry.name)];
        } else {
            continue;
        }
        ids_with_work.insert(id_in(entry));
    }
    std::map<std::string, std::set<std::string>> labels; // By name.
    for (Entry& entry : entries) {
        if (entry.student) {
            continue;
        }
        const std::string stem = stem_of(entry.name);
        const std::string id = id_in(entry);
        const bool is_work = work_files.contains(entry.name);
        const bool is_new_student = !id.empty() && !ids_with_work.contains(id);
        if (entry.is_folder) {
            entry.student = {entry.name, id, entry.name};
        } else if (has_folders && !is_new_student && !is_work) {
            if (!works.contains(stem)) {
                warnings.push_back(
                    tr("{} seems to be no submission, and gets no row", legible(entry.name)));
            }
        } else {
            entry.student = split_off_id(stem);
            entry.own_name = entry.name;
            // sato.pdf goes with sato.cas, but sum.cas and sum.txt may be two students'.
            if (is_work && (works[stem] > 1 || folders.contains(stem))) {
                entry.student->label = entry.name;
            }
            labels[entry.student->name].insert(entry.student->label);
        }
    }
    for (Entry& entry : entries) { // In 1234567_sum.cas, "sum" is nobody's name.
        if (entry.student && entry.own_name == entry.name &&
            labels[entry.student->name].size() > 1) {
            entry.student->name = stem_of(entry.name);
        }
    }
}

/// Google gives a name but no ID, so what has one name may be from two students.
class Namesakes {
public:
    Namesakes(const OwnEntries& own, const ExportSettings& settings) : settings_(settings) {
        if (own.size() > 1 && own[0]->is_from_google && own[0]->student->id.empty()) {
            std::ranges::copy_if(own, std::back_inserter(work_),
                                 [&](const Entry* entry) { return may_be_work(*entry, settings); });
        }
    }

    /// The files that each get a row: Drive has numbered them, or each has an ID of its own.
    OwnEntries to_part(bool is_demanded) const {
        std::set<std::string> titles;
        std::set<std::string> ids;
        for (const Entry* entry : work_) {
            titles.insert(without_copy_number(stem_of(entry->own_name)));
            ids.insert(id_of_file(*entry));
        }
        const bool have_ids = !ids.contains("");
        const bool are_several = have_ids ? ids.size() == work_.size() : titles.size() == 1;
        return work_.size() > 1 && (is_demanded || are_several) ? work_ : OwnEntries{};
    }

    /// The files that each have a real answer, unless they all have one ID.
    std::vector<std::string> rivals() const {
        std::vector<std::string> names;
        std::set<std::string> ids;
        std::set<std::string> called;
        std::vector<std::pair<const Entry*, SourceOutline>> answers;
        for (const Entry* entry : work_) {
            const SourceOutline outline = contents_of(*entry, settings_).outline;
            if (outline.is_answer && !outline.is_starter) {
                called.insert(outline.needs.begin(), outline.needs.end());
                answers.emplace_back(entry, outline);
            }
        }
        for (const auto& [entry, outline] : answers) {
            if (!share_a_name(outline.defines, called)) {
                names.push_back(entry->own_name);
                ids.insert(id_of_file(*entry));
            }
        }
        const bool have_one_id = ids.size() == 1 && !ids.contains("");
        return names.size() < 2 || have_one_id ? std::vector<std::string>{} : names;
    }

    static std::string id_of_file(const Entry& entry) {
        return split_off_id(stem_of(entry.own_name)).id;
    }

private:
    const ExportSettings& settings_;
    OwnEntries work_;
};

HandIn hand_in_with(const OwnEntries& own, const ExportSettings& settings) {
    HandIn hand_in{.student = *own[0]->student,
                   .encoding = settings.encoding,
                   .outline_of = settings.outline_of};
    std::string& label = hand_in.student.label;
    label = label.empty() || label[0] == '.' ? '_' + label : label;
    for (const Entry* entry : own) {
        const bool is_odd =
            !entry->is_folder && (entry->own_name.empty() || is_system_file(entry->own_name));
        hand_in.items.push_back({entry->path, is_odd ? entry->name : entry->own_name});
        label = entry->is_folder && entry->own_name.empty() ? entry->name : label;
    }
    return hand_in;
}

} // namespace

std::vector<HandIn> hand_ins_of(Entries entries, const std::string& section, bool has_sections,
                                const ExportSettings& settings,
                                std::vector<std::string>& warnings) {
    read_plain_names(entries, has_sections, settings, warnings);
    std::map<std::string, OwnEntries> by_label;
    for (const Entry& entry : entries) {
        if (entry.student) {
            by_label[entry.student->label].push_back(&entry);
        }
    }
    std::vector<HandIn> hand_ins;
    for (const auto& [label, own] : by_label) {
        const Namesakes namesakes(own, settings);
        const bool is_demanded = is_to_be_split(section + label, settings);
        std::vector<std::string> files;
        for (const Entry* entry : namesakes.to_part(is_demanded)) {
            Student& student = hand_ins.emplace_back(hand_in_with({entry}, settings)).student;
            student.id = Namesakes::id_of_file(*entry);
            student.label = files.emplace_back(entry->name);
        }
        if (files.empty()) {
            HandIn& hand_in = hand_ins.emplace_back(hand_in_with(own, settings));
            hand_in.maybe_students = namesakes.rivals();
        } else if (!is_demanded) {
            warnings.push_back(tr("{0} get a row each, since two students may be called {1}; if it "
                                  "is one student, keep the row of the newer file",
                                  legible(fmt::format("{}", fmt::join(files, ", "))),
                                  legible(label)));
        }
    }
    return hand_ins;
}

bool is_to_be_split(const std::string& label, const ExportSettings& settings) {
    return std::ranges::any_of(settings.splits, [&](const std::string& split) {
        const std::string wanted = legible(readable_name(split, settings.encoding));
        return wanted == legible(label) || wanted == legible(label) + '/';
    });
}

} // namespace comet2::course
