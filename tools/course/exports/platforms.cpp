// One function for each platform that leaves no doubt of its names.
#include "tools/course/exports/platforms.hpp"

#include "comet2/base/text.hpp"
#include "tools/course/exports/hidden_extensions.hpp"

#include <algorithm>
#include <map>
#include <regex>

namespace comet2::course {
namespace {

namespace fs = std::filesystem;

std::ptrdiff_t digits_in(std::string_view text) {
    return std::ranges::count_if(text, is_digit);
}

/// NAME_NUMBER_assignsubmission_PLUGIN is a folder, which had a final "_" before Moodle 4.1, or the
/// start of a file's name. The number is the participant's in this assignment.
void read_moodle_name(Entry& entry) {
    static const std::regex form(R"((([^]+?)(?:_(\d+))?)_assignsubmission_([a-z]+)(?:_([^]*))?)");
    std::smatch parts;
    if (!std::regex_match(entry.name, parts, form)) {
        return;
    }
    entry.student = {.name = parts[2], .id = parts[3], .label = parts[1]};
    const bool is_upload = entry.is_folder && parts[4] == "file";
    entry.own_name = parts[5].length() > 0 || is_upload ? parts[5] : parts[4];
}

/// NUMBER@USER is a folder, and NUMBER@USER@NAME a file. Some sites put the user first.
void read_manaba_name(Entry& entry, const std::map<std::string, const ManabaMember*>& members) {
    const std::string name = entry.name + '@';
    const auto own_name_from = [&](std::size_t at) {
        return entry.name.substr(std::min(at, entry.name.size()));
    };
    for (auto at = name.find('@'); at != name.npos; at = name.find('@', at + 1)) {
        const auto found = members.find(name.substr(0, at));
        if (found != members.end() && entry.is_folder == (at == entry.name.size())) {
            const ManabaMember& member = *found->second;
            entry.student = {member.name, member.number.empty() ? member.user : member.number,
                             found->first};
            entry.own_name = own_name_from(at + 1);
            return;
        }
    }
    // With a dot in it, it would be an email address.
    static const std::regex form(R"((([-\w]+)@([-\w]+))(?:@([^]+))?)");
    std::smatch parts;
    if (std::regex_match(entry.name, parts, form) && entry.is_folder != parts[4].matched &&
        digits_in(parts.str(1)) > 0) {
        const bool user_is_first = digits_in(parts.str(3)) > digits_in(parts.str(2));
        entry.student = {parts[user_is_first ? 2 : 3], parts[user_is_first ? 3 : 2], parts[1]};
        entry.own_name = parts[4];
    }
}

/// `gh classroom clone student-repos` makes ASSIGNMENT-submissions/ASSIGNMENT-LOGIN.
void read_github_names(std::vector<Entry>& entries, const std::string& folder) {
    constexpr std::string_view ending = "submissions";
    if (!folder.ends_with("-submissions")) {
        return;
    }
    const std::string prefix = folder.substr(0, folder.size() - ending.size());
    for (Entry& entry : entries) {
        if (!entry.student && entry.is_folder && entry.name.starts_with(prefix) &&
            entry.name != prefix) {
            const std::string login = entry.name.substr(prefix.size());
            entry.student = {.name = login, .id = login, .label = entry.name};
        }
    }
}

} // namespace

void read_platform_names(std::vector<Entry>& entries, const std::string& folder,
                         const std::vector<ManabaMember>& manaba_list) {
    std::map<std::string, const ManabaMember*> members;
    for (const ManabaMember& member : manaba_list) {
        members[member.number + '@' + member.user] = &member;
        members[member.user + '@' + member.number] = &member;
    }
    for (Entry& entry : entries) {
        read_moodle_name(entry);
        if (!entry.student) {
            read_manaba_name(entry, members);
        }
    }
    read_github_names(entries, folder);
}

Student split_off_id(const std::string& text) {
    static const std::regex word("[A-Za-z0-9]+");
    static const std::regex separators("^(?:[-_ ]|　)+|(?:[-_ ]|　)+$");
    constexpr std::ptrdiff_t fewest_digits = 5;
    std::vector<std::smatch> ids;
    std::copy_if(std::sregex_iterator(text.begin(), text.end(), word), {}, std::back_inserter(ids),
                 [](const std::smatch& one) { return digits_in(one.str()) >= fewest_digits; });
    if (ids.size() != 1) {
        return {.name = text, .label = text};
    }
    const auto at = static_cast<std::size_t>(ids[0].position());
    const std::string id = ids[0].str();
    const std::string before = std::regex_replace(text.substr(0, at), separators, "");
    const std::string after = std::regex_replace(text.substr(at + id.size()), separators, "");
    return {
        .name = before.empty() == after.empty() ? text : before + after, .id = id, .label = text};
}

std::string stem_of(const std::string& name) {
    const fs::path stem = intended_name(name).stem();
    return to_upper(stem.extension().string()) == ".TAR" ? stem.stem() : stem;
}

std::string without_copy_number(const std::string& stem) {
    static const std::regex number(R"( ?\(\d+\)$)");
    return std::regex_replace(stem, number, "");
}

} // namespace comet2::course
