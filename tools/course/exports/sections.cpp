// A folder with two answers in it is a section, or a student with two versions. Its own name and
// those inside it speak first. Then its neighbours do, since a class is arranged in one way.
#include "tools/course/exports/sections.hpp"

#include "tools/course/exports/suspect.hpp"

#include <algorithm>

namespace comet2::course {
namespace {

using NameKind = NameReading::Kind;
using RoleKind = Role::Kind;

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
            has_plain_folders_ |= suspect.is_like_a_student() && holds_files(*suspect.entry) &&
                                  !suspect.entry->student;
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
        if (suspect.lists_folders() || (are_students_ && suspect.lists_works()) ||
            suspect.lists_papers(are_students_ && !has_plain_folders_)) {
            return RoleKind::Unclear;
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
        return has_rivals || (voters_ == 1 && suspect.lists_folders()) ||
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
    std::size_t voters_ = 0;         ///< The entries that have work.
    bool has_plain_folders_ = false; ///< Some student has a folder that no platform has named.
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
    // The first is the example of what to choose.
    for (const auto& [key, stranger] : contents.strangers) {
        if (stranger.has_answer && !stranger.is_starter) {
            const auto place = std::ranges::find(paths, stranger.path);
            std::rotate(paths.begin(), place, place + 1);
            break;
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
    const NameWords known = known_words(settings.titles);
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
