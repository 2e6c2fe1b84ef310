// Looks up the names of tables and labels, and reads the words that stand for values.
#include "comet2/asm/vocabulary.hpp"
#include "comet2/base/spelling.hpp"
#include "comet2/base/text.hpp"
#include "comet2/base/translate.hpp"
#include "comet2/golden/charset.hpp"
#include "tools/cc/codegen/labels.hpp"
#include "tools/run/load.hpp"
#include "tools/run/preset.hpp"

#include <algorithm>
#include <set>

namespace comet2::run {
namespace {

/// How many words of DS and DC there are from here to the next label. At least 1.
std::size_t room_at(const casl::Program& program, Word address) {
    const casl::Section* section = section_of(program, address);
    if (section == nullptr) {
        const Image& image = program.image;
        return image.contains(address) ? image.origin + image.words.size() - address : 1;
    }
    std::size_t end = address;
    for (const casl::Span& span : section->spans) {
        const std::size_t first = section->address + span.offset;
        if (first <= end && first + span.size > end && span.is_data && span.literal.empty()) {
            end = first + span.size;
        }
    }
    // A compiler also puts labels inside its arrays.
    const auto& symbols = program.map.symbols();
    const auto next = std::ranges::upper_bound(symbols, address, {}, &casl::Symbol::address);
    if (next != symbols.end() && !section->file->generated_from) {
        end = std::min<std::size_t>(end, next->address);
    }
    return std::max<std::size_t>(end - address, 1);
}

/// LABEL or PROGRAM:LABEL.
bool is_name(std::string_view text) {
    const auto is_label = [](std::string_view part) {
        return !part.empty() && casl::label_length(part) == part.size();
    };
    const std::size_t colon = text.find(':');
    return is_label(text.substr(0, colon)) &&
           (colon == std::string_view::npos || is_label(text.substr(colon + 1)));
}

} // namespace

const casl::Section* section_of(const casl::Program& program, Word address) {
    const auto& sections = program.map.sections();
    const auto next = std::ranges::upper_bound(sections, address, {}, &casl::Section::address);
    return next == sections.begin() || !program.image.contains(address) ? nullptr : &next[-1];
}

std::string Complaint::text() const {
    return tr(english, fields[0], fields[1], fields[2]);
}

Names::Names(const casl::Program& program, const std::string& entry, std::vector<Area> tables)
    : program_(&program), entry_(program.image.entry) {
    if (!entry.empty()) {
        entry_ = area(entry).address;
        if (const casl::Section* section = section_of(program, entry_)) {
            called_ = section->name;
        }
    }
    tables_ = std::move(tables);
}

const casl::Symbol* Names::label(const std::string& name) const {
    const casl::SourceMap& map = program_->map;
    const casl::Symbol* symbol = called_.empty() ? nullptr : map.find_symbol(called_ + ':' + name);
    symbol = symbol != nullptr ? symbol : map.find_symbol(name);
    if (symbol != nullptr) {
        return symbol;
    }
    // A function or a global of C may go by its name in C.
    symbol = map.find_symbol(cc::natural_label(name));
    const casl::Section* section = symbol != nullptr && symbol->is_entry_name
                                       ? section_of(*program_, symbol->address)
                                       : nullptr;
    return section != nullptr && section->file->generated_from ? symbol : nullptr;
}

std::optional<Word> Names::find(const std::string& name) const {
    if (const auto table = std::ranges::find(tables_, name, &Area::name); table != tables_.end()) {
        return table->address;
    }
    const casl::Symbol* symbol = label(name);
    return symbol != nullptr ? std::optional(symbol->address) : std::nullopt;
}

/// Nothing if labels that are spelt in two ways would both do.
std::optional<Word> Names::find_in_any_case(const std::string& name) const {
    const std::string wanted = to_upper(name);
    std::set<std::string> spellings;
    for (const casl::Symbol& symbol : program_->map.symbols()) {
        if (to_upper(symbol.name) == wanted) {
            spellings.insert(symbol.name);
        }
    }
    return spellings.size() == 1 ? find(*spellings.begin()) : std::nullopt;
}

void Names::refuse(const std::string& name) const {
    if (program_->map.sections().empty()) {
        throw Mismatch({tr_later("a .com file has no labels, so '{0}' is unknown; use its source"),
                        {shown(name)}});
    }
    std::vector<std::string_view> known;
    for (const Area& table : tables_) {
        known.push_back(table.name);
    }
    for (const casl::Symbol& symbol : program_->map.symbols()) {
        known.push_back(symbol.name);
    }
    const std::string_view meant = nearest_spelling(name, known);
    throw Mismatch({meant.empty() ? tr_later("the program has no label '{0}'")
                                  : tr_later("the program has no label '{0}'; did you mean '{1}'?"),
                    {shown(name), shown(meant)}});
}

Word Names::word(const Term& term) const {
    std::optional<Word> base = term.name.empty() ? Word{0} : find(term.name);
    base = base ? base : find_in_any_case(term.name);
    if (!base) {
        refuse(term.name);
    }
    return static_cast<Word>(*base + term.number);
}

Area Names::area(const std::string& name) const {
    const std::optional<Term> term = parse_term(name);
    if (!term) {
        throw Mismatch(
            {tr_later("'{0}' is not GR0 to GR7, SP, a 16-bit number or a label"), {shown(name)}});
    }
    const Word address = word(*term);
    const auto table = std::ranges::find(tables_, term->name, &Area::name);
    if (table != tables_.end()) {
        return {name, address, table->size - std::min<std::size_t>(term->number, table->size)};
    }
    return {name, address, room_at(*program_, address)};
}

bool Names::is_text(const Value& value) const {
    // A program may well be named HELLO and make the text HELLO, so entry names of code stay text.
    const std::optional<Word> address =
        value.or_address ? find(value.or_address->name) : std::nullopt;
    return value.is_text && (!address || program_->image.has_code_at(*address));
}

std::vector<Word> Names::words(const Value& value) const {
    if (value.or_address && !is_text(value)) {
        return {word(*value.or_address)};
    }
    std::vector<Word> all;
    all.reserve(value.words.size());
    for (const Term& term : value.words) {
        all.push_back(word(term));
    }
    return all;
}

casl::SourceMap Names::map_with_tables() const {
    std::vector<casl::Symbol> symbols = program_->map.symbols();
    for (const Area& table : tables_) {
        std::erase_if(symbols, [&](const casl::Symbol& own) { return own.name == table.name; });
        symbols.push_back({.name = table.name, .address = table.address, .is_entry_name = true});
    }
    std::ranges::stable_sort(symbols, {}, &casl::Symbol::address);
    return {program_->map.sections(), std::move(symbols)};
}

std::optional<Word> register_named(std::string_view name) {
    const std::string upper = to_upper(name);
    if (upper == "SP") {
        return general_registers;
    }
    const bool is_gr =
        upper.size() == 3 && upper.starts_with("GR") && upper[2] >= '0' && upper[2] <= '7';
    return is_gr ? std::optional(static_cast<Word>(upper[2] - '0')) : std::nullopt;
}

std::optional<Term> parse_term(std::string_view text) {
    text = without_blanks(text);
    if (const std::optional<Word> number = parse_word(text)) {
        return Term{.number = *number};
    }
    const std::size_t sign = std::min(text.find_first_of("+-"), text.size());
    const std::string_view name = without_blanks(text.substr(0, sign));
    const std::optional<Word> offset =
        sign == text.size() ? Word{0} : parse_word(without_blanks(text.substr(sign + 1)));
    if (!is_name(name) || !offset) {
        return std::nullopt;
    }
    const bool goes_back = text.substr(sign).starts_with('-');
    return Term{std::string(name), static_cast<Word>(goes_back ? -*offset : *offset)};
}

std::string_view without_blanks(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::optional<Value> text_value(std::string_view text, const Dialect& dialect) {
    Value value{.is_text = true};
    if (dialect.characters_are_utf16) {
        for (const Word unit : utf8_to_utf16(text)) {
            value.words.push_back({.number = unit});
        }
        return value;
    }
    while (!text.empty()) {
        const std::optional<std::uint8_t> code = to_jis(take_code_point(text));
        if (!code) {
            return std::nullopt;
        }
        value.words.push_back({.number = *code});
    }
    return value;
}

} // namespace comet2::run
