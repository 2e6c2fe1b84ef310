// Weighs the names inside a folder, after those that name the work are taken away.
#include "tools/course/exports/suspect.hpp"

#include "comet2/base/text.hpp"

#include <algorithm>

namespace comet2::course {
namespace {

using NameKind = NameReading::Kind;
using NameCounts = std::map<std::string, std::size_t>;

/// In how many of the folders that are `counted` each name is, other than an ID.
template <typename Test>
NameCounts count_names(const std::vector<Suspect>& suspects, Test counted) {
    NameCounts counts;
    for (const Suspect& suspect : suspects) {
        if (counted(suspect.contents.strangers)) {
            for (const auto& [key, stranger] : suspect.contents.strangers) {
                counts[key] += stranger.kind == NameKind::Id ? 0 : 1;
            }
        }
    }
    return counts;
}

/// A name in a folder that is named as a section is a person's, unless it is the only one there and
/// a student's folder has it too.
void spare_names_in_sections(const std::vector<Suspect>& suspects, NameCounts& uses,
                             NameCounts& uses_alone) {
    std::set<std::string> used_by_people;
    for (const Suspect& suspect : suspects) {
        for (const auto& [key, stranger] : suspect.contents.strangers) {
            if (suspect.name.may_be_a_person()) {
                used_by_people.insert(key);
            }
        }
    }
    for (const Suspect& suspect : suspects) {
        for (const auto& [key, stranger] : suspect.contents.strangers) {
            if (suspect.name.kind == NameKind::Section &&
                (suspect.contents.strangers.size() > 1 || !used_by_people.contains(key))) {
                uses.erase(key);
                uses_alone.erase(key);
            }
        }
    }
}

} // namespace

std::size_t Suspect::people_listed() const {
    if (contents.is_a_project || 2 * contents.rivals() <= contents.strangers.size()) {
        return 0;
    }
    std::set<std::string> names;
    for (const auto& [key, stranger] : contents.strangers) {
        std::string letters = key;
        if (stranger.kind != NameKind::Id) {
            std::erase_if(letters, is_digit);
        }
        if (stranger.has_answer && key.size() > 1) {
            names.insert(letters);
        }
    }
    return names.size();
}

bool Suspect::has_loose_answers() const {
    return std::ranges::any_of(contents.strangers, [](auto& one) {
        return one.second.has_answer && !one.second.holds_files;
    });
}

bool Suspect::has_only_strangers() const {
    return !contents.strangers.empty() && !contents.is_one_piece;
}

bool Suspect::is_a_bare_list() const {
    return has_only_strangers() && name.kind != NameKind::Id && !contents.is_a_project &&
           !contents.has_papers();
}

bool Suspect::lists_folders() const {
    return is_a_bare_list() && contents.strange_folders() > 1;
}

bool Suspect::lists_works() const {
    const auto has_work = [](auto& one) { return one.second.has_work; };
    return is_a_bare_list() && std::ranges::count_if(contents.strangers, has_work) > 1;
}

bool Suspect::lists_papers(bool any_name_counts) const {
    const auto is_anothers = [&](const std::string& paper) {
        const auto has_such_an_id = [&](auto& one) {
            return one.second.kind == NameKind::Id && one.first.size() == paper.size() &&
                   split_off_id(paper).id == paper && one.first[0] == paper[0];
        };
        return !contents.strangers.contains(paper) &&
               (any_name_counts || std::ranges::any_of(contents.strangers, has_such_an_id));
    };
    return is_a_bare_list() && std::ranges::any_of(contents.papers, is_anothers);
}

bool Suspect::is_like_a_student() const {
    if (!contents.has_work || contents.has_known_students() || contents.rivals() > 1) {
        return false;
    }
    return name.may_be_a_person() ? name.kind == NameKind::Id || !has_only_strangers()
                                  : contents.answers.size() < 2 && !has_only_strangers();
}

void forget_common_names(std::vector<Suspect>& suspects) {
    NameCounts anywhere = count_names(suspects, [](auto&) { return true; });
    NameCounts uses = count_names(suspects, [&](auto& names) {
        const auto is_shared = [&](auto& one) { return anywhere[one.first] > 1; };
        return 2 * std::ranges::count_if(names, is_shared) >= std::ssize(names);
    });
    NameCounts uses_alone = count_names(suspects, [](auto& names) { return names.size() == 1; });
    const auto folders = static_cast<std::size_t>(std::ranges::count_if(
        suspects, [](auto& one) { return one.contents.has_work && holds_files(*one.entry); }));
    spare_names_in_sections(suspects, uses, uses_alone);
    for (Suspect& suspect : suspects) {
        Contents& contents = suspect.contents;
        const bool has_one = contents.strangers.size() == 1;
        const bool is_person = suspect.name.may_be_a_person();
        const auto is_common = [&](auto& one) {
            const std::size_t count = (is_person ? uses : uses_alone)[one.first];
            const bool is_a_letter = one.first.size() == 1 && !one.second.holds_files;
            return (has_one && is_a_letter) || (count > 1 && 2 * count > folders);
        };
        if (std::ranges::all_of(contents.strangers, is_common) || (is_person && folders > 3)) {
            contents.is_one_piece |= std::erase_if(contents.strangers, is_common) > 0;
        }
    }
}

} // namespace comet2::course
