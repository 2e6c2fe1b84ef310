// An entry of a folder that may be one student's or several, and what it shows by itself.
#pragma once

#include "tools/course/exports/contents.hpp"

namespace comet2::course {

struct Suspect {
    const Entry* entry;
    NameReading name;
    Contents contents;

    /// How many people it lists, if it is a plain list: most of what is in it has an answer, and it
    /// is not laid out as a project. "a" and "b" are no names, and "foo1" and "foo2" are one.
    std::size_t people_listed() const;
    bool has_loose_answers() const;
    /// Nothing in it is named for the work, and something may be named for a person.
    bool has_only_strangers() const;
    /// It has nothing of its own, but only things that may each be someone's, usable or not.
    bool is_a_bare_list() const;
    bool lists_folders() const;
    bool lists_works() const;
    /// Whether a document may be another person's than the work. Unless `any_name_counts`, it must
    /// have an ID like that of the work.
    bool lists_papers(bool any_name_counts) const;
    bool is_like_a_student() const;
};

/// A name that most of the folders have in them is the work's: everyone was told to use it. But two
/// sections may each have a Sato. So a folder counts only if half its names are shared, and in one
/// that is named as a section it must be the only name.
void forget_common_names(std::vector<Suspect>& suspects);

} // namespace comet2::course
