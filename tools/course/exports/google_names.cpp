// Either end of a name may be the student. The words that name the work speak first, then the other
// names with the same student, and then the folder as a whole.
#include "tools/course/exports/google_names.hpp"

#include "tools/course/exports/name_reading.hpp"

#include <algorithm>
#include <regex>

namespace comet2::course {
namespace {

struct GoogleName {
    Entry* entry;
    std::string stem;
    std::optional<bool> has_student_last; ///< If this name, or one like it, shows that.

    /// The student and the file, if the student stands at that end.
    std::pair<std::string, std::string> split(bool student_is_last) const {
        const std::size_t at = student_is_last ? stem.rfind(" - ") : stem.find(" - ");
        const std::string left = stem.substr(0, at);
        const std::string right = stem.substr(at + 3);
        if (!student_is_last) {
            return {left, right};
        }
        const std::string student = without_copy_number(right);
        return {student, left + right.substr(student.size())};
    }
};

/// How much one end of the names is like a class. It has many different values, and most of them
/// look like people. Values with the same ID count once, and the second figure prefers the end
/// that has no such repeats.
std::pair<std::ptrdiff_t, std::ptrdiff_t> likeness_to_a_class(const std::vector<GoogleName>& names,
                                                              bool student_is_last) {
    constexpr std::ptrdiff_t weight_of_people = 4;
    std::set<std::string> values;
    std::set<std::string> owners;
    std::set<std::string> people;
    for (const GoogleName& name : names) {
        const std::string value = name.split(student_is_last).first;
        const std::string id = split_off_id(value).id;
        values.insert(value);
        owners.insert(id.empty() ? value : id);
        if (!id.empty() ||
            std::ranges::any_of(value, [](char c) { return c == ' ' || (c & 0x80) != 0; })) {
            people.insert(id.empty() ? value : id);
        }
    }
    const bool is_one_title = values.size() == 1 && names.size() > 1;
    const std::ptrdiff_t weight = 2 * people.size() > owners.size() ? weight_of_people : 1;
    return {is_one_title ? 0 : weight * std::ssize(owners), -std::ssize(values)};
}

void read_ends_by_words(std::vector<GoogleName>& names, const NameWords& known) {
    std::set<std::string> students;
    for (GoogleName& name : names) {
        const bool is_first_work = read_name(name.split(false).first, known).key.empty();
        const bool is_last_work = read_name(name.split(true).first, known).key.empty();
        if (is_first_work != is_last_work) {
            name.has_student_last = is_first_work;
            students.insert(name.split(is_first_work).first);
        }
    }
    for (GoogleName& name : names) {
        const bool is_first = students.contains(name.split(false).first);
        const bool is_last = students.contains(name.split(true).first);
        if (!name.has_student_last && is_first != is_last) {
            name.has_student_last = is_last;
        }
    }
}

bool have_student_last(const std::vector<GoogleName>& names) {
    const auto last = std::ranges::count(names, true, &GoogleName::has_student_last);
    const auto first = std::ranges::count(names, false, &GoogleName::has_student_last);
    if (2 * std::abs(last - first) >= std::ssize(names)) {
        return last > first;
    }
    return likeness_to_a_class(names, true) >= likeness_to_a_class(names, false);
}

} // namespace

void read_google_names(std::vector<Entry>& entries, const std::string& folder,
                       const std::vector<std::string>& titles) {
    static const std::regex windows_copy(R"( - (Copy|コピー)( ?\(\d+\))?$)");
    std::vector<GoogleName> names;
    std::size_t files = 0;
    for (Entry& entry : entries) {
        const std::string stem = stem_of(entry.name);
        if (!entry.student && !entry.is_folder) {
            ++files;
            if (stem.find(" - ") != stem.npos && !std::regex_search(stem, windows_copy)) {
                names.push_back({&entry, stem});
            }
        }
    }
    if (names.empty() || 2 * names.size() < files) {
        return;
    }
    const bool is_a_form = folder.ends_with("(File responses)");
    if (!is_a_form) {
        read_ends_by_words(names, known_words(titles));
    }
    const bool student_is_last = is_a_form || have_student_last(names);
    for (const GoogleName& name : names) {
        const auto [student, file] = name.split(name.has_student_last.value_or(student_is_last));
        name.entry->student = split_off_id(student);
        name.entry->is_from_google = true;
        name.entry->own_name = file + name.entry->name.substr(name.stem.size());
    }
}

} // namespace comet2::course
