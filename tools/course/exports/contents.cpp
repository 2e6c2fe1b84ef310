// Sums up each folder from its entries. A name such as "src" or "kadai1" is looked through.
#include "tools/course/exports/contents.hpp"

#include "tools/course/exports/archive.hpp"

#include <algorithm>

namespace comet2::course {
namespace {

namespace fs = std::filesystem;
using NameKind = NameReading::Kind;

/// How many archives may lie around a student's own.
constexpr unsigned most_archives_around = 2;

struct Child {
    const Entry* entry;
    NameReading name;
    Contents contents;
    bool is_part = false;
};

/// A part is called by what lies beside it, or is a test of that. An answer is a part only of
/// another answer, and never of one that defines the same name.
void find_parts(std::vector<Child>& children) {
    std::map<std::string, std::vector<Child*>> callers;
    for (Child& child : children) {
        for (const std::string& name : child.contents.outline.needs) {
            callers[name].push_back(&child);
        }
    }
    for (Child& child : children) {
        const SourceOutline& own = child.contents.outline;
        for (const std::string& name : own.defines) {
            for (Child* caller : callers[name]) {
                const SourceOutline& other = caller->contents.outline;
                if (!share_a_name(own.defines, other.defines)) {
                    child.is_part |= !own.is_answer || other.is_answer;
                    caller->is_part |= !other.is_answer;
                }
            }
        }
    }
}

/// Whether a part bears the name of an answer's owner, as "sato_loop" does beside "sato_sum".
bool is_signed(const Child& part, const std::vector<Child>& children) {
    return std::ranges::any_of(children, [&](const Child& whole) {
        return !whole.is_part && whole.contents.outline.is_answer && whole.name.may_be_a_person() &&
               part.name.key.find(whole.name.key) != std::string::npos;
    });
}

SourceOutline outline_of_all(const std::vector<Child>& children) {
    SourceOutline all{.is_starter = true};
    for (const Child& child : children) {
        const SourceOutline& one = child.contents.outline;
        all.defines.insert(one.defines.begin(), one.defines.end());
        all.needs.insert(one.needs.begin(), one.needs.end());
        all.is_answer |= one.is_answer;
        all.is_starter &= one.is_starter || !one.is_answer;
    }
    std::erase_if(all.needs, [&](const std::string& name) { return all.defines.contains(name); });
    return all;
}

void add_stranger(Contents& whole, const std::string& key, const Stranger& stranger) {
    Stranger& known = whole.strangers.emplace(key, stranger).first->second;
    if (stranger.has_answer && (!known.has_answer || known.is_starter)) {
        known = stranger;
    }
}

/// Whether the people in a folder, and not the folder itself, are the strangers.
bool holds_people(const Child& child) {
    const Contents& inner = child.contents;
    return inner.has_known_students() || (inner.rivals() > 1 && child.name.kind != NameKind::Id) ||
           (child.name.may_be_a_section() && !inner.strangers.empty() && !inner.is_one_piece);
}

void add_child(Contents& whole, const Child& child, bool is_alone) {
    const Contents& inner = child.contents;
    const std::string& name = child.entry->name;
    const bool is_work = child.name.key.empty();
    if (is_work || holds_people(child)) {
        // Tools make folders with numbers for names, but put no answer there.
        if (is_alone || !is_work || inner.outline.is_answer) {
            for (auto [key, stranger] : inner.strangers) {
                stranger.path.insert(0, name + '/');
                add_stranger(whole, is_work ? key : child.name.key + '/' + key, stranger);
            }
        }
        whole.is_one_piece |=
            is_work && (holds_files(*child.entry) ? inner.is_one_piece : inner.outline.is_answer);
    } else {
        add_stranger(whole, child.name.key,
                     {name, child.name.kind, is_surely_a_student(*child.entry),
                      holds_files(*child.entry), inner.outline.is_answer, inner.outline.is_starter,
                      inner.has_work});
    }
    if (is_alone && inner.answers.size() > 1) {
        for (const std::string& answer : inner.answers) {
            whole.answers.push_back(name + '/' + answer);
        }
    } else if (inner.outline.is_answer && child.name.kind != NameKind::Version) {
        whole.answers.push_back(name);
    }
}

class Surveyor {
public:
    explicit Surveyor(const ExportSettings& settings) : settings_(settings) {}

    Contents survey(const Entry& entry, const NameWords& known, unsigned archives) try {
        if (settings_.interrupt != nullptr && *settings_.interrupt) {
            throw Interrupted();
        }
        if (entry.is_folder) {
            return survey_folder(entry.path, title_of(entry), known, archives);
        }
        if (!holds_files(entry)) {
            const std::optional<SourceOutline> outline = settings_.outline_of(entry.path);
            return {outline.has_value(), outline.value_or(SourceOutline{})};
        }
        if (archives > most_archives_around) {
            return {};
        }
        const TemporaryDirectory scratch;
        unpack(entry.path, scratch.path(), settings_.encoding, allowance_, settings_.interrupt);
        return survey_folder(scratch.path(), title_of(entry), known, archives + 1);
    } catch (const InputError&) {
        return {};
    }

private:
    Contents survey_folder(const fs::path& folder, const std::string& name, NameWords known,
                           unsigned archives) {
        const NameWords known_outside = known;
        learn_words(known, name);
        const Entries entries = entries_in(folder, name, settings_);
        std::vector<Child> children;
        std::set<std::string> papers; // The keys of their names.
        for (const Entry& entry : entries) {
            if (is_surely_a_student(entry)) {
                children.push_back(
                    {&entry, {NameKind::Id, entry.student->label}, {true, {.is_answer = true}}});
                continue;
            }
            std::error_code unknown;
            Contents inner =
                is_symlink(entry.path, unknown) ? Contents{} : survey(entry, known, archives);
            if (inner.has_work || holds_files(entry)) {
                const std::string title =
                    entry.is_from_google ? entry.student->label : title_of(entry);
                children.push_back({&entry, read_name(title, known), std::move(inner)});
            } else if (!papers.contains("")) {
                papers.insert(read_name(title_of(entry), known).key);
            }
        }
        find_parts(children);
        const auto with_work = std::ranges::count_if(
            children, [](const Child& child) { return child.contents.has_work; });
        Contents whole{with_work > 0, outline_of_all(children)};
        whole.papers = std::move(papers);
        for (const Child& child : children) {
            if (child.is_part && !whole.is_one_piece) {
                const bool may_be_signed = child.entry->is_from_google ||
                                           read_name(name, known_outside).may_be_a_section();
                whole.is_one_piece = !may_be_signed || !is_signed(child, children);
            }
            if (child.name.key.empty() && child.entry->is_folder) {
                whole.is_a_project |= children.size() > 1 || child.contents.is_a_project;
            }
            if (!child.is_part) {
                add_child(whole, child, with_work == 1 && child.contents.has_work);
            }
        }
        return whole;
    }

    const ExportSettings& settings_;
    Allowance allowance_{most_bytes_in_submission, most_files_in_submission};
};

} // namespace

std::size_t Contents::rivals() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(strangers, [](auto& one) { return one.second.has_answer; }));
}

std::size_t Contents::strange_folders() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(strangers, [](auto& one) { return one.second.holds_files; }));
}

bool Contents::has_known_students() const {
    std::size_t numbered = 0;
    bool has_id = false;
    for (const auto& [key, stranger] : strangers) {
        if (stranger.is_named_by_platform) {
            return true;
        }
        numbered += stranger.kind >= NameKind::Date ? 1 : 0;
        has_id |= stranger.kind == NameKind::Id && stranger.has_answer == outline.is_answer;
    }
    return has_work && has_id && !is_one_piece && numbered > 1 && 2 * numbered > strangers.size();
}

Contents contents_of(const Entry& entry, const ExportSettings& settings) {
    return Surveyor(settings).survey(entry, known_words(settings.titles), 0);
}

} // namespace comet2::course
