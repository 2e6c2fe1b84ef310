// Prints the expressions of Verilator's tree. Each is unsigned, and has its own width wherever it
// stands, as in the tree.
#pragma once

#include "sim/prove/netlist/plain_verilog.hpp"

#include <pugixml.hpp>

#include <map>
#include <set>
#include <vector>

namespace comet2::prove {

using Element = pugi::xml_node;

inline bool is(Element element, std::string_view kind) {
    return element.name() == kind;
}

inline std::string name_of(Element element) {
    return element.attribute("name").value();
}

/// An escaped identifier, so that no name is a keyword.
inline std::string identifier(const std::string& name) {
    return '\\' + name + ' ';
}

class ExpressionPrinter {
public:
    explicit ExpressionPrinter(Element root);

    [[noreturn]] void refuse(Element element) const;

    /// Its bits, with all the words of an array.
    std::size_t width_of(Element typed) const;
    /// Its words if it is an array that is only ever used a word at a time; otherwise 0. Any other
    /// array becomes one long vector.
    std::size_t words_of(Element variable) const;

    std::string print(Element expression);
    /// A statement, with `sign` as `=` or `<=`.
    std::string assignment(Element target, std::string_view sign, Element value);
    /// Whether `subject` matches a `case` item, which may have wildcards or be a range.
    std::string matches(Element subject, Element item);

    /// Every variable and function that has been named so far.
    std::set<std::string> used;
    /// One-bit variables that are printed as these constants.
    std::map<std::string, bool> fixed;

private:
    struct Part {
        std::string vector;
        std::string lowest_bit;
    };

    Element type_of(Element typed, const char* attribute = "dtype_id") const;
    std::size_t width_of_type(Element type, Element user) const;
    std::string literal(Element constant) const;
    std::string call(Element reference);
    std::string operation(Element expression);
    Part part_of(Element selection);

    Element root_;
    std::map<std::string_view, Element> types_;
    std::set<std::string> used_whole_;
};

} // namespace comet2::prove
