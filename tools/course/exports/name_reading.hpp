// Tells the name of a person from that of a section, or of a piece of work.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace comet2::course {

using NameWords = std::set<std::string>;

struct NameReading {
    enum class Kind : std::uint8_t {
        Work,    ///< "src", "kadai1", "提出物".
        Version, ///< "old", "sum - コピー".
        Section, ///< "1組", "class B", "late".
        Letter,  ///< "A" or "2B": a section, unless the students are called so.
        Person,  ///< Any other. It may be someone's, or just a word that we do not know.
        Date,    ///< An ID, unless it is the date that it looks like.
        Id,
    };

    Kind kind = Kind::Work;
    /// What tells it from other people: "sato" for both "kadai1_Sato" and "sato (2)".
    std::string key;

    bool may_be_a_person() const { return kind >= Kind::Person; }
    bool may_be_a_section() const { return kind == Kind::Section || kind == Kind::Letter; }
};

/// `known` words say nothing new: they name the work, or the folders around this name.
NameReading read_name(const std::string& name, const NameWords& known);

/// Adds the words of `name` to `known`.
void learn_words(NameWords& known, const std::string& name);

/// The words of the `titles` of the work.
NameWords known_words(const std::vector<std::string>& titles);

/// The words that may say whose it is: SATO for "sato_sum", "Sato v2" and "report_sato".
NameWords owner_words(const std::string& name, const NameWords& known);

/// What is the same in "old/sum", "sum_v2" and "sum".
std::string without_version(const std::string& name);

bool names_a_version(const std::string& name);

/// Whether it is that of a folder for what came after the deadline.
bool names_late_work(const std::string& name);

bool looks_like_a_date(const std::string& id);

} // namespace comet2::course
