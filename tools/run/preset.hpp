// How a run is made to start: at which entry, with which tables, registers and words.
#pragma once

#include "comet2/asm/assembler.hpp"
#include "comet2/base/errors.hpp"

#include <functional>

namespace comet2::run {

/// One word: a number, plus the address of a table or label if one is named.
struct Term {
    std::string name;
    Word number = 0;
};

struct Value {
    std::vector<Term> words;
    bool is_text = false;
    /// Text such as BUF+2 stands for this word instead, if the program has data of that name.
    std::optional<Term> or_address;
};

struct Assignment {
    std::string name;
    Value value;
};

struct Preset {
    std::string entry;            ///< Empty for the first program's.
    std::vector<Assignment> data; ///< Tables to lay out in free memory.
    std::vector<Assignment> set;  ///< To registers, labels and tables, in order.
};

/// Words of memory that have a name.
struct Area {
    std::string name;
    Word address = 0;
    std::size_t size = 0;
};

/// A message that is put into the reader's language when it is shown.
struct Complaint {
    const char* english = "";
    std::array<std::string, 3> fields;

    std::string text() const;
};

/// The program lacks a label that a preset names, or room for its words.
struct Mismatch : UsageError {
    explicit Mismatch(Complaint reason) : UsageError(reason.text()), complaint(std::move(reason)) {}
    Complaint complaint;
};

/// What names mean in one run: tables first, then the labels of the program that is called, and
/// then those of the others. All but `find` take a label in either case, and throw Mismatch.
class Names {
public:
    /// `program` must outlive it.
    Names(const casl::Program& program, const std::string& entry, std::vector<Area> tables = {});

    Word entry() const { return entry_; }
    const std::vector<Area>& tables() const { return tables_; }

    /// Of NAME, NAME+2 or a number. A label's words reach to the next label or instruction.
    Area area(const std::string& name) const;
    std::optional<Word> find(const std::string& name) const;
    Word word(const Term& term) const;
    std::vector<Word> words(const Value& value) const;
    bool is_text(const Value& value) const;

    /// The program's map, with the tables among its labels.
    casl::SourceMap map_with_tables() const;

private:
    const casl::Symbol* label(const std::string& name) const;
    std::optional<Word> find_in_any_case(const std::string& name) const;
    [[noreturn]] void refuse(const std::string& name) const;

    const casl::Program* program_;
    std::vector<Area> tables_;
    std::string called_; ///< The program that holds the entry.
    Word entry_;
};

/// How a program gets into one machine's memory.
struct Loader {
    std::function<Boot(Image, const Setup&)> load = make_boot;
    std::function<bool(Word address)> has_memory; ///< Empty if it has every word.
};

struct Prepared {
    Boot boot;
    Names names;
};

/// The program in memory, ready to start as `preset` says. Throws Mismatch, or InputError if it
/// does not fit the machine.
Prepared prepare(const casl::Program& program, const Preset& preset, Setup setup,
                 const Loader& loader = {});

/// An index into Registers::gr, for GR0 to GR7 and SP.
std::optional<Word> register_named(std::string_view name);

/// Reads 12, -4, #00FF, 0xFF, TABLE or TABLE+2.
std::optional<Term> parse_term(std::string_view text);

/// Without those at its ends.
std::string_view without_blanks(std::string_view text);

/// A word for each character, or nothing if the dialect has no code for one of them.
std::optional<Value> text_value(std::string_view text, const Dialect& dialect);

/// The program, from START to END, that has this address. Null if none does.
const casl::Section* section_of(const casl::Program& program, Word address);

} // namespace comet2::run
