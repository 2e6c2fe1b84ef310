// A folder with two answers in it is a section, or a student with two versions. Its own name and
// those inside it speak first. Then its neighbours do, since a class is arranged in one way.
#include "tools/course/exports/sections.hpp"

#include "comet2/base/text.hpp"
#include "tools/course/exports/contents.hpp"

#include <algorithm>

namespace comet2::course {
namespace {

using NameKind = NameReading::Kind;
using RoleKind = Role::Kind;

struct Suspect {
    const Entry* entry;
    NameReading name;
    Contents contents;

    /// How many people it lists, if it is a plain list: most of what is in it has an answer, and it
    /// is not laid out as a project. "a" and "b" are no names, and "foo1" and "foo2" are one.
    std::size_t people_listed() const {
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

    bool has_loose_answers() const {
        return std::ranges::any_of(contents.strangers, [](auto& one) {
            return one.second.has_answer && !one.second.holds_files;
        });
    }

    /// Nothing in it is named for the work, and something may be named for a person.
    bool has_only_strangers() const {
        return !contents.strangers.empty() && !contents.is_one_piece;
    }

    bool is_like_a_student() const {
        if (!contents.has_work || contents.has_known_students() || contents.rivals() > 1) {
            return false;
        }
        return name.may_be_a_person() ? name.kind == NameKind::Id || !has_only_strangers()
                                      : contents.answers.size() < 2 && !has_only_strangers();
    }
};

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

/// A name that most of the folders have in them is the work's: everyone was told to use it. But two
/// sections may each have a Sato. So a folder counts only if half its names are shared, and in one
/// that is named as a section it must be the only name.
void forget_common_names(std::vector<Suspect>& suspects) {
    NameCounts anywhere = count_names(suspects, [](auto&) { return true; });
    NameCounts uses = count_names(suspects, [&](auto& names) {
        const auto is_shared = [&](auto& one) { return anywhere[one.first] > 1; };
        return 2 * std::ranges::count_if(names, is_shared) >= std::ssize(names);
    });
    NameCounts uses_alone = count_names(suspects, [](auto& names) { return names.size() == 1; });
    const auto folders = static_cast<std::size_t>(std::ranges::count_if(
        suspects, [](auto& one) { return one.contents.has_work && holds_files(*one.entry); }));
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

class Neighbourhood {
public:
    Neighbourhood(const std::vector<Suspect>& suspects, bool is_top_of_archive,
                  const ExportSettings& settings)
        : is_top_of_archive_(is_top_of_archive),
          any_program_may_answer_(settings.any_program_may_answer) {
        std::size_t students = 0;
        std::size_t bare_files = 0;
        for (const Suspect& suspect : suspects) {
            voters_ += suspect.contents.has_work ? 1 : 0;
            const bool is_bare = !holds_files(*suspect.entry) && !suspect.entry->student;
            (is_bare ? bare_files : students) += suspect.is_like_a_student() ? 1 : 0;
        }
        students += bare_files > 1 ? bare_files : 0; // One may be the model answer.
        are_students_ = students > 0 && 2 * students >= voters_;

        std::size_t sections = 0;
        std::size_t crowds = 0;
        std::size_t crowds_with_names = 0;
        for (const Suspect& suspect : suspects) {
            if (is_section_by_itself(suspect)) {
                ++sections;
            } else if (suspect.contents.rivals() > 1) {
                ++crowds;
                const std::size_t fewest = suspect.name.kind == NameKind::Id ? 3 : 2;
                crowds_with_names += people_in(suspect) >= fewest ? 1 : 0;
            }
        }
        // It is not likely that most students have left two answers under names that say nothing.
        const bool are_crowds_sections = students == 0 && 2 * crowds_with_names > voters_;
        are_sections_ = !are_students_ && (are_crowds_sections ||
                                           (sections > 0 && 2 * (sections + crowds) >= voters_));
        are_crowds_ = !are_students_ && 2 * crowds >= voters_;
        for (const Suspect& suspect : suspects) {
            if (is_section_by_itself(suspect) || suspect.contents.rivals() > 1) {
                for (const auto& [key, stranger] : suspect.contents.strangers) {
                    shapes_.insert(shape_of(stranger));
                }
            }
        }
    }

    RoleKind role_of(const Suspect& suspect) const {
        const Contents& contents = suspect.contents;
        if (contents.has_known_students()) {
            return RoleKind::Section;
        }
        if (is_section_by_itself(suspect) || (are_sections_ && is_like_the_sections(suspect))) {
            return RoleKind::LikelySection;
        }
        if (are_students_) {
            const auto is_real = [](auto& one) {
                return one.second.has_answer && !one.second.is_starter;
            };
            return suspect.name.kind != NameKind::Id &&
                           std::ranges::count_if(contents.strangers, is_real) > 1
                       ? RoleKind::Unclear
                       : RoleKind::Student;
        }
        if (contents.rivals() > 1) {
            return RoleKind::Unclear;
        }
        const bool has_several = suspect.has_only_strangers() && contents.strangers.size() > 1;
        if (!suspect.name.may_be_a_person() && (has_several || contents.answers.size() > 1)) {
            return RoleKind::Unclear;
        }
        if ((are_crowds_ || are_sections_) && suspect.has_only_strangers() &&
            (has_several || contents.strangers.begin()->second.holds_files)) {
            return RoleKind::Unclear;
        }
        return voters_ == 1 && has_several ? RoleKind::LikelyStudent : RoleKind::Student;
    }

private:
    using Shape = std::pair<bool, bool>;

    static Shape shape_of(const Stranger& stranger) {
        return {stranger.holds_files, stranger.kind >= NameKind::Date};
    }

    /// Loose programs may instead be one student's exercises.
    std::size_t people_in(const Suspect& suspect) const {
        const bool may_be_exercises =
            any_program_may_answer_ && voters_ > 1 && suspect.has_loose_answers();
        return may_be_exercises ? 0 : suspect.people_listed();
    }

    bool is_section_by_itself(const Suspect& suspect) const {
        const Contents& contents = suspect.contents;
        const bool has_rivals = contents.rivals() > 1;
        if (contents.has_known_students() ||
            (is_top_of_archive_ && voters_ == 1 && suspect.entry->is_folder &&
             (contents.answers.size() > 1 || suspect.has_only_strangers()))) {
            return true;
        }
        if (suspect.name.kind == NameKind::Section) {
            return has_rivals || suspect.has_only_strangers();
        }
        if (are_students_) {
            return false;
        }
        if (suspect.name.may_be_a_person()) {
            constexpr std::size_t too_many_for_versions = 4;
            return people_in(suspect) >= too_many_for_versions;
        }
        return has_rivals ||
               (suspect.has_only_strangers() && (suspect.name.kind == NameKind::Letter ||
                                                 (voters_ == 1 && contents.strangers.size() == 1)));
    }

    /// Even with a single student, or with none.
    bool is_like_the_sections(const Suspect& suspect) const {
        const Contents& contents = suspect.contents;
        if (!contents.has_work) {
            return suspect.entry->is_folder && suspect.name.may_be_a_section();
        }
        if (contents.is_a_project) {
            return false;
        }
        return contents.rivals() > 1 || (suspect.has_only_strangers() &&
                                         std::ranges::all_of(contents.strangers, [&](auto& one) {
                                             return shapes_.contains(shape_of(one.second));
                                         }));
    }

    bool is_top_of_archive_;
    bool any_program_may_answer_;
    std::size_t voters_ = 0; ///< The entries that have work.
    // What most of them are.
    bool are_students_ = false;
    bool are_sections_ = false;
    bool are_crowds_ = false; ///< They have rivals in them, and nothing shows why.
    std::set<Shape> shapes_;  ///< Of the students in the sections.
};

std::vector<std::string> candidates_in(const Contents& contents) {
    if (contents.strangers.size() < 2 && contents.answers.size() > 1) {
        return contents.answers;
    }
    std::vector<std::string> paths;
    for (const auto& [key, stranger] : contents.strangers) {
        if (stranger.has_answer || contents.rivals() < 2) {
            paths.push_back(stranger.path);
        }
    }
    return paths;
}

} // namespace

std::vector<Role> roles_of(const Entries& entries, bool is_top_of_archive,
                           const ExportSettings& settings) {
    const auto needs_a_look = [](const Entry& entry) {
        return holds_files(entry) && !is_surely_a_student(entry);
    };
    std::vector<Role> roles(entries.size());
    if (std::ranges::none_of(entries, needs_a_look)) {
        return roles;
    }
    const NameWords known = known_words(settings);
    std::vector<Suspect> suspects;
    for (const Entry& entry : entries) {
        suspects.push_back(
            is_surely_a_student(entry)
                ? Suspect{&entry, {NameKind::Id, ""}, {.has_work = true}}
                : Suspect{&entry, read_name(title_of(entry), known), contents_of(entry, settings)});
    }
    forget_common_names(suspects);
    const Neighbourhood neighbourhood(suspects, is_top_of_archive, settings);
    for (std::size_t n = 0; n < entries.size(); ++n) {
        if (needs_a_look(entries[n])) {
            roles[n].kind = neighbourhood.role_of(suspects[n]);
        }
        if (roles[n].kind == RoleKind::Unclear) {
            roles[n].candidates = candidates_in(suspects[n].contents);
        }
    }
    return roles;
}

} // namespace comet2::course
