// Reads the names that no platform gave, and parts students who have the same name.
#include "tools/course/exports/owners.hpp"

#include "comet2/base/text.hpp"
#include "comet2/base/translate.hpp"
#include "tools/course/exports/archive.hpp"
#include "tools/course/exports/contents.hpp"
#include "tools/course/exports/same_owner.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace comet2::course {
namespace {

using OwnEntries = std::vector<const Entry*>;

bool may_be_work(const Entry& entry, const ExportSettings& settings) {
    return holds_files(entry) || settings.outline_of(entry.path);
}

/// Gives an owner to what no platform has named, and returns those entries.
std::vector<Entry*> read_plain_names(Entries& entries, const ExportSettings& settings) {
    std::vector<Entry*> plain;
    std::set<const Entry*> work_files;
    std::map<std::string, unsigned> works; // By title.
    for (Entry& entry : entries) {
        if (!entry.student) {
            plain.push_back(&entry);
            if (may_be_work(entry, settings)) {
                work_files.insert(&entry);
                ++works[title_of(entry)];
            }
        }
    }
    std::map<std::string, std::set<std::string>> ids; // By name.
    for (Entry* entry : plain) {
        const std::string title = title_of(*entry);
        entry->student = split_off_id(title);
        if (entry->is_folder) {
            entry->student->name = title;
            continue;
        }
        entry->own_name = entry->name;
        // sum.pdf goes with sum.cas, but sum.cas and sum.txt may be two students'.
        if (work_files.contains(entry) && works[title] > 1) {
            entry->student->label = entry->name;
        }
        ids[entry->student->name].insert(entry->student->id);
    }
    for (Entry* entry : plain) { // In 1234567_sum.cas, "sum" is nobody's name.
        if (!entry->is_folder && ids[entry->student->name].size() > 1) {
            entry->student->name = title_of(*entry);
        }
    }
    return plain;
}

/// A loose document may be all that a student handed in, or it may be the instructor's. It gets a
/// row if it is named as the submissions around it are.
void drop_instructors_papers(const std::vector<Entry*>& plain, bool has_folders,
                             const ExportSettings& settings, std::vector<std::string>& warnings) {
    std::vector<Entry*> works;
    std::vector<Entry*> papers;
    std::set<std::string> taken;
    for (Entry* entry : plain) {
        (may_be_work(*entry, settings) ? works : papers).push_back(entry);
    }
    if (papers.empty()) {
        return;
    }
    const NameWords known = known_words(settings.titles);
    const auto is_a_name = [&](const Entry* entry) {
        return read_name(title_of(*entry), known).kind == NameReading::Kind::Person;
    };
    const bool are_named = std::ranges::any_of(works, is_a_name);
    std::set<std::size_t> id_lengths;
    for (const Entry* work : works) {
        id_lengths.insert(work->student->id.size());
        taken.insert({work->student->label, title_of(*work)});
    }
    for (Entry* paper : papers) {
        const std::string extension = to_upper(paper->path.extension().string());
        const bool is_sheet = extension == ".CSV" || extension.starts_with(".XLS");
        const bool is_like_the_others =
            paper->student->id.empty()
                ? are_named && extension != ".CSV" && is_a_name(paper)
                : !is_sheet || id_lengths.contains(paper->student->id.size());
        if (taken.contains(paper->student->label)) {
            paper->student.reset();
        } else if (!is_like_the_others && (has_folders || is_sheet)) {
            warnings.push_back(tr("{} seems to be no submission, and gets no row; if it is one, "
                                  "put it into a folder with the student's name",
                                  legible(paper->name)));
            paper->student.reset();
        }
    }
}

/// Google gives a name but no ID, and so may a loose file. What has one name may be two students'.
class Namesakes {
public:
    Namesakes(const OwnEntries& own, const ExportSettings& settings)
        : settings_(settings),
          is_from_google_(own[0]->is_from_google && own[0]->student->id.empty()) {
        if (own.size() > 1 &&
            (is_from_google_ || std::ranges::any_of(own, &Entry::may_be_a_namesake))) {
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
        return is_from_google_ && work_.size() > 1 && (is_demanded || are_several) ? work_
                                                                                   : OwnEntries{};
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
        const bool have_one_id = is_from_google_ && ids.size() == 1 && !ids.contains("");
        return names.size() < 2 || have_one_id ? std::vector<std::string>{} : names;
    }

    static std::string id_of_file(const Entry& entry) {
        return split_off_id(stem_of(entry.own_name)).id;
    }

private:
    const ExportSettings& settings_;
    OwnEntries work_;
    bool is_from_google_;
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

std::vector<HandIn> hand_ins_of(Entries entries, bool has_sections, const ExportSettings& settings,
                                const std::function<bool(const std::string&)>& is_split,
                                std::vector<std::string>& warnings) {
    const std::vector<Entry*> plain = read_plain_names(entries, settings);
    join_by_owner(plain, settings, is_split);
    drop_instructors_papers(plain, has_sections || std::ranges::any_of(entries, &Entry::is_folder),
                            settings, warnings);
    std::map<std::string, OwnEntries> by_label;
    for (const Entry& entry : entries) {
        if (entry.student) {
            by_label[entry.student->label].push_back(&entry);
        }
    }
    std::vector<HandIn> hand_ins;
    for (const auto& [label, own] : by_label) {
        const Namesakes namesakes(own, settings);
        const bool is_demanded = own[0]->is_from_google && is_split(label);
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
