// Two things are one student's if they have the same ID or the same owner's words in their names,
// or if one calls the other and their names share a word.
#include "tools/course/exports/same_owner.hpp"

#include "comet2/base/text.hpp"
#include "tools/course/exports/contents.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace comet2::course {
namespace {

struct Piece {
    Entry* entry;
    NameWords owner;
    std::string id;                       ///< Empty if it may be a date.
    std::optional<SourceOutline> outline; ///< Of a source file.

    bool is_work() const { return outline || holds_files(*entry); }
    bool may_be_an_answer() const { return outline ? outline->is_answer : holds_files(*entry); }
};

using Pieces = std::vector<Piece*>;

Student student_of(const Pieces& group) {
    const auto rank = [](const Piece* piece) {
        return std::pair(!piece->may_be_an_answer(), piece->entry->student->label.size());
    };
    const Piece& first = **std::ranges::min_element(group, {}, rank);
    Student student = *first.entry->student;
    student.label = title_of(*first.entry);
    const auto is_another = [&](const Piece* piece) {
        return piece->may_be_an_answer() && piece->owner != first.owner;
    };
    if (std::ranges::any_of(group, is_another)) {
        student.label = student.name = student.id;
    }
    return student;
}

void join_group(const Pieces& group, const std::function<bool(const std::string&)>& keeps_apart) {
    Student student = student_of(group);
    const bool is_sure = std::ranges::all_of(group, [&](const Piece* piece) {
        return !piece->id.empty() && piece->owner == group[0]->owner;
    });
    // To split a row that has a folder's name is to look for students inside that folder.
    bool can_be_split = std::ranges::none_of(group, [&](const Piece* piece) {
        return holds_files(*piece->entry) && title_of(*piece->entry) == student.label;
    });
    if (!can_be_split && !is_sure && std::ranges::count_if(group, &Piece::is_work) > 1) {
        student.label = group[0]->entry->name + '+' + group[1]->entry->name;
        can_be_split = true;
    }
    if (can_be_split && keeps_apart(student.label)) {
        return;
    }
    const bool has_several_works = std::ranges::count_if(group, &Piece::is_work) > 1;
    for (const Piece* piece : group) {
        Entry& entry = *piece->entry;
        entry.student = student;
        entry.may_be_a_namesake = can_be_split && !is_sure;
        entry.own_name = has_several_works ? entry.name : entry.own_name;
    }
}

/// A word that several files both define and have in their names is that of a routine.
void forget_routine_names(std::vector<Piece>& pieces) {
    std::map<std::string, Pieces> named_for;
    for (Piece& piece : pieces) {
        for (const std::string& word : piece.owner) {
            if (piece.outline && !piece.outline->is_answer &&
                piece.outline->defines.contains(word)) {
                named_for[word].push_back(&piece);
            }
        }
    }
    for (const auto& [word, files] : named_for) {
        for (Piece* file : files.size() > 1 ? files : Pieces{}) {
            file->owner.erase(word);
        }
    }
}

void join_equal_names(std::vector<Piece>& pieces,
                      const std::function<bool(const std::string&)>& keeps_apart) {
    const auto all_answers = std::ranges::count_if(pieces, &Piece::may_be_an_answer);
    // What most of the answers have in their names is the course's number, or the work's title.
    const auto is_everyones = [&](const Pieces& group) {
        const auto answers = std::ranges::count_if(group, &Piece::may_be_an_answer);
        return answers > 2 && 2 * answers > all_answers;
    };
    std::map<std::string, Pieces> by_id;
    for (Piece& piece : pieces) {
        by_id[piece.id].push_back(&piece);
    }
    std::map<NameWords, Pieces> groups;
    for (const auto& [id, own] : by_id) {
        const bool is_a_students = !id.empty() && !is_everyones(own);
        for (Piece* piece : own) {
            groups[is_a_students ? NameWords{id} : piece->owner].push_back(piece);
        }
    }
    groups.erase(NameWords{});
    for (const auto& [owner, group] : groups) {
        if (group.size() > 1 && !is_everyones(group)) {
            join_group(group, keeps_apart);
        }
    }
}

/// Whether `part`, which is no answer, may go with `whole`.
bool goes_with(const Piece& part, const Piece& whole) {
    if (!part.outline) { // "sato_report.pdf" goes with "kadai1_sato.cas".
        NameWords without_numbers = whole.owner;
        std::erase_if(without_numbers, [](const std::string& word) { return is_digit(word[0]); });
        return part.owner == without_numbers;
    }
    return whole.outline && part.entry->student->id == whole.entry->student->id &&
           (share_a_name(part.outline->defines, whole.outline->needs) ||
            share_a_name(part.outline->needs, whole.outline->defines));
}

/// The one of the `wholes` that it goes with and shares the most words with, unless there is a tie.
const Piece* whole_of(const Piece& part, std::map<std::string, Pieces>& wholes) {
    constexpr std::size_t most_namesakes = 50;
    std::map<const Piece*, unsigned> shared;
    for (const std::string& word : part.owner) {
        if (const Pieces& named = wholes[word]; named.size() <= most_namesakes) {
            for (const Piece* whole : named) {
                shared[whole] += goes_with(part, *whole) ? 1 : 0;
            }
        }
    }
    const Piece* best = nullptr;
    unsigned most = 0;
    bool is_tied = false;
    for (const auto& [whole, count] : shared) {
        if (count > most) {
            std::tie(best, most, is_tied) = std::tuple(whole, count, false);
        } else if (count == most && best != nullptr) {
            is_tied |= whole->entry->student->label != best->entry->student->label;
        }
    }
    return is_tied ? nullptr : best;
}

/// A part that has been joined may call further parts.
void join_parts(std::vector<Piece>& pieces) {
    Pieces parts;
    Pieces joined;
    for (Piece& piece : pieces) {
        (piece.may_be_an_answer() ? joined : parts).push_back(&piece);
    }
    std::map<std::string, Pieces> wholes; // By each word of the owner.
    while (!joined.empty()) {
        for (Piece* piece : std::exchange(joined, {})) {
            for (const std::string& word : piece->owner) {
                wholes[word].push_back(piece);
            }
        }
        std::erase_if(parts, [&](Piece* part) {
            const Piece* whole = whole_of(*part, wholes);
            if (whole != nullptr) {
                part->entry->student = whole->entry->student;
                joined.push_back(part);
            }
            return whole != nullptr;
        });
    }
}

/// "loop.cas" bears no owner's name, but it is that of the only file that calls it.
void join_unsigned_parts(std::vector<Piece>& pieces) {
    std::map<std::string, Pieces> callers;
    for (Piece& piece : pieces) {
        for (const std::string& name : piece.outline ? piece.outline->needs : NameWords{}) {
            callers[name].push_back(&piece);
        }
    }
    for (Piece& part : pieces) {
        if (!part.outline || part.outline->is_answer ||
            !std::ranges::includes(part.outline->defines, part.owner)) {
            continue;
        }
        for (const std::string& name : part.outline->defines) {
            if (callers[name].size() == 1) {
                part.entry->student = callers[name][0]->entry->student;
            }
        }
    }
}

} // namespace

void join_by_owner(const std::vector<Entry*>& entries, const ExportSettings& settings,
                   const std::function<bool(const std::string&)>& keeps_apart) {
    if (entries.size() < 2) {
        return;
    }
    const NameWords known = known_words(settings.titles);
    std::vector<Piece> pieces;
    for (Entry* entry : entries) {
        const std::string id = to_upper(entry->student->id);
        pieces.push_back({entry, owner_words(title_of(*entry), known),
                          looks_like_a_date(id) ? "" : id,
                          holds_files(*entry) ? std::nullopt : settings.outline_of(entry->path)});
    }
    forget_routine_names(pieces);
    join_equal_names(pieces, keeps_apart);
    join_parts(pieces);
    join_unsigned_parts(pieces);
}

} // namespace comet2::course
