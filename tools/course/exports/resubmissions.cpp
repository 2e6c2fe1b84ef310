// An ID is one student's everywhere. A name may be in two sections side by side, so it counts only
// in a folder that lies among the students, or that is named for late work.
#include "tools/course/exports/resubmissions.hpp"

#include "comet2/base/text.hpp"
#include "comet2/base/translate.hpp"
#include "tools/course/exports/name_reading.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace comet2::course {
namespace {

using HandIns = std::vector<HandIn*>;
/// For each later hand-in, the student's first.
using Firsts = std::map<HandIn*, HandIn*>;

/// The section without a last folder such as "late/".
std::string home_of(const std::string& section) {
    const std::size_t last = section.size() < 2 ? 0 : section.rfind('/', section.size() - 2) + 1;
    return names_late_work(section.substr(last)) ? section.substr(0, last) : section;
}

bool may_follow(const Student& later, const Student& first) {
    if (later.section == first.section || (!later.id.empty() && !first.id.empty())) {
        return false;
    }
    const std::string home = home_of(later.section);
    return later.section.starts_with(first.section) ||
           (home != later.section && first.section.starts_with(home) &&
            home_of(first.section) == first.section);
}

void match_ids(std::vector<HandIn>& hand_ins, Firsts& firsts) {
    std::map<std::pair<std::string, std::string>, HandIns> by_id;
    for (HandIn& hand_in : hand_ins) {
        const Student& student = hand_in.student;
        const std::string id = to_upper(student.id);
        // Each of Moodle's assignments may count its participants from 1.
        const bool needs_name = looks_like_a_date(id) || split_off_id(id).id.empty();
        if (!id.empty()) {
            by_id[{id, needs_name ? student.name : ""}].push_back(&hand_in);
        }
    }
    for (const auto& [id, own] : by_id) {
        std::set<std::string> sections;
        const auto is_alone = [&](auto* one) {
            return sections.insert(one->student.section).second;
        };
        if (std::ranges::all_of(own, is_alone)) { // Or else it is the course's number.
            for (std::size_t n = 1; n < own.size(); ++n) {
                firsts[own[n]] = own[0];
            }
        }
    }
}

void match_names(std::vector<HandIn>& hand_ins, const NameWords& known, Firsts& firsts,
                 std::vector<std::string>& warnings) {
    std::map<NameWords, HandIns> by_name;
    for (HandIn& hand_in : hand_ins) {
        by_name[owner_words(split_off_id(hand_in.student.name).name, known)].push_back(&hand_in);
    }
    by_name.erase(NameWords{});
    for (const auto& [name, namesakes] : by_name) {
        for (HandIn* later : namesakes) {
            HandIns earlier;
            std::ranges::copy_if(namesakes, std::back_inserter(earlier), [&](HandIn* first) {
                return !firsts.contains(first) && may_follow(later->student, first->student);
            });
            if (earlier.size() == 1) {
                firsts.emplace(later, earlier[0]);
            } else if (earlier.size() > 1 && !firsts.contains(later)) {
                warnings.push_back(tr("{} gets a row of its own, since several students have that "
                                      "name; if it is a resubmission, move it to its student",
                                      legible(later->student.label)));
            }
        }
    }
}

/// Such as "sato+late".
std::string joint_label(const HandIns& versions) {
    std::string label = versions[0]->student.label;
    for (std::size_t n = 1; n < versions.size(); ++n) {
        std::string section = versions[n]->student.section;
        std::ranges::replace(section, '/', '+');
        label += '+' + section.substr(0, section.size() - 1);
    }
    return label;
}

} // namespace

void join_resubmissions(std::vector<HandIn>& hand_ins, const ExportSettings& settings,
                        const std::function<bool(const std::string&)>& keeps_apart,
                        std::vector<std::string>& warnings) {
    if (hand_ins.empty() || hand_ins.front().student.section == hand_ins.back().student.section) {
        return;
    }
    Firsts firsts;
    match_ids(hand_ins, firsts);
    match_names(hand_ins, known_words(settings.titles), firsts, warnings);
    std::map<HandIn*, HandIns> groups;
    for (auto [later, first] : firsts) {
        while (firsts.contains(first)) {
            first = firsts.at(first);
        }
        groups.try_emplace(first, HandIns{first}).first->second.push_back(later);
    }
    for (const auto& [first, versions] : groups) {
        HandIn joint = *first;
        joint.student.label = joint_label(versions);
        if (keeps_apart(joint.student.label)) {
            continue;
        }
        joint.items.clear();
        joint.maybe_students.clear();
        for (HandIn* version : versions) {
            joint.maybe_students.push_back(version->student.label);
            joint.versions.push_back(*version);
            std::ranges::move(std::exchange(version->items, {}), std::back_inserter(joint.items));
        }
        *first = std::move(joint);
    }
    std::erase_if(hand_ins, [](const HandIn& hand_in) { return hand_in.items.empty(); });
}

} // namespace comet2::course
