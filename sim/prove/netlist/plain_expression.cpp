// One pattern for each of Verilator's operators. Braces round a result keep its width.
#include "sim/prove/netlist/plain_expression.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace comet2::prove {
namespace {

/// {0}, {1} and {2} are the operands, and {3} is the width of the result.
const std::map<std::string_view, std::string_view> patterns{
    {"add", "{0} + {1}"},
    {"sub", "{0} - {1}"},
    {"mul", "{0} * {1}"},
    {"muls", "{0} * {1}"},
    {"div", "{0} / {1}"},
    {"divs", "$signed({0}) / $signed({1})"},
    {"moddiv", "{0} % {1}"},
    {"moddivs", "$signed({0}) % $signed({1})"},
    {"pow", "{0} ** {1}"},
    {"negate", "-{0}"},
    {"and", "{0} & {1}"},
    {"or", "{0} | {1}"},
    {"xor", "{0} ^ {1}"},
    {"not", "~{0}"},
    {"logand", "{0} && {1}"},
    {"logor", "{0} || {1}"},
    {"lognot", "!{0}"},
    {"redand", "&{0}"},
    {"redor", "|{0}"},
    {"redxor", "^{0}"},
    {"eq", "{0} == {1}"},
    {"eqcase", "{0} == {1}"},
    {"neq", "{0} != {1}"},
    {"neqcase", "{0} != {1}"},
    {"lt", "{0} < {1}"},
    {"lte", "{0} <= {1}"},
    {"gt", "{0} > {1}"},
    {"gte", "{0} >= {1}"},
    {"lts", "$signed({0}) < $signed({1})"},
    {"ltes", "$signed({0}) <= $signed({1})"},
    {"gts", "$signed({0}) > $signed({1})"},
    {"gtes", "$signed({0}) >= $signed({1})"},
    {"shiftl", "{0} << {1}"},
    {"shiftr", "{0} >> {1}"},
    {"shiftrs", "$signed({0}) >>> {1}"},
    {"extend", "{0} | {3}'b0"},
    {"extends", "$signed({0}) | {3}'sb0"},
    {"cond", "{0} ? {1} : {2}"},
    {"condbound", "{0} ? {1} : {2}"},
    {"concat", "{0}, {1}"},
    {"replicate", "{1}{{{0}}}"},
    {"countones", "$countones({0}) | {3}'b0"},
    {"onehot", "$onehot({0})"},
    {"onehot0", "$onehot0({0})"},
};

/// From a constant such as "32'sh1f", whose top bit is its sign.
std::int64_t number_in(Element constant) {
    const std::string text = name_of(constant);
    return static_cast<std::int32_t>(std::stoull(text.substr(text.find('h') + 1), nullptr, 16));
}

std::size_t count_of(Element range) {
    return std::abs(number_in(range.first_child()) - number_in(range.last_child())) + 1;
}

} // namespace

ExpressionPrinter::ExpressionPrinter(Element root) : root_(root) {
    for (const Element type : root.child("netlist").child("typetable")) {
        types_[type.attribute("id").value()] = type;
    }
    for (const pugi::xpath_node& reference : root.select_nodes("//varref | //varxref")) {
        const Element parent = reference.node().parent();
        if (!is(parent, "readmem") &&
            !(is(parent, "arraysel") && parent.first_child() == reference.node())) {
            used_whole_.insert(name_of(reference.node()));
        }
    }
}

void ExpressionPrinter::refuse(Element element) const {
    const std::string place = element.attribute("loc").value(); // "file,line,..."
    const std::size_t comma = place.find(',');
    const Element file =
        root_.child("files").find_child_by_attribute("id", place.substr(0, comma).c_str());
    throw NotPlain(fmt::format("{}:{}: {}", file.attribute("filename").value(),
                               std::atoi(place.substr(comma + 1).c_str()), element.name()));
}

Element ExpressionPrinter::type_of(Element typed, const char* attribute) const {
    const auto type = types_.find(typed.attribute(attribute).value());
    return type == types_.end() ? Element() : type->second;
}

std::size_t ExpressionPrinter::width_of_type(Element type, Element user) const {
    if (is(type, "basicdtype") && name_of(type) != "string" && name_of(type) != "real") {
        return std::abs(type.attribute("left").as_int() - type.attribute("right").as_int()) + 1;
    }
    if (is(type, "structdtype") || is(type, "uniondtype")) {
        std::size_t width = 0;
        for (const Element member : type) {
            const std::size_t part = width_of_type(type_of(member, "sub_dtype_id"), user);
            width = is(type, "uniondtype") ? std::max(width, part) : width + part;
        }
        return width;
    }
    const Element inner = type_of(type, "sub_dtype_id");
    if (inner.empty() || inner == type) {
        refuse(user);
    }
    return width_of_type(inner, user) * (type.child("range") ? count_of(type.child("range")) : 1);
}

std::size_t ExpressionPrinter::width_of(Element typed) const {
    return width_of_type(type_of(typed), typed);
}

std::size_t ExpressionPrinter::words_of(Element variable) const {
    const Element type = type_of(variable);
    const std::string name = name_of(variable);
    const auto is_fixed = [&](Element other) { // A port, a parameter or an argument.
        return is(other, "var") && name_of(other) == name &&
               (!other.attribute("dir").empty() || !other.first_child().empty());
    };
    const bool is_memory = is(type, "unpackarraydtype") && !used_whole_.contains(name) &&
                           root_.find_node(is_fixed).empty();
    return is_memory ? count_of(type.child("range")) : 0;
}

std::string ExpressionPrinter::literal(Element constant) const {
    std::string text = name_of(constant);
    const std::size_t quote = text.find('\'');
    if (quote == text.npos || text[0] == '"') {
        refuse(constant);
    }
    return text[quote + 1] == 's' ? text.erase(quote + 1, 1) : text;
}

std::string ExpressionPrinter::call(Element reference) {
    std::vector<std::string> arguments;
    for (const Element argument : reference.children("arg")) {
        arguments.push_back(print(argument.first_child()));
    }
    used.insert(name_of(reference));
    return fmt::format("{}({})", identifier(name_of(reference)), fmt::join(arguments, ", "));
}

std::string ExpressionPrinter::operation(Element expression) {
    std::vector<std::string> operands;
    for (const Element operand : expression) {
        operands.push_back(print(operand));
    }
    operands.resize(3);
    return '{' +
           fmt::format(fmt::runtime(patterns.at(expression.name())), operands[0], operands[1],
                       operands[2], width_of(expression)) +
           '}';
}

/// Verilator has already counted each index from 0.
ExpressionPrinter::Part ExpressionPrinter::part_of(Element selection) {
    const Element whole = selection.first_child();
    if (!is(selection, "sel") && !is(selection, "arraysel")) {
        return {print(selection), "32'd0"};
    }
    const std::string index = print(whole.next_sibling());
    if (is(selection, "arraysel") && words_of(whole) > 0 && !is(whole, "arraysel")) {
        return {fmt::format("{}[{}]", print(whole), index), "32'd0"};
    }
    Part part = part_of(whole);
    part.lowest_bit +=
        fmt::format(" + {} * 32'd{}", index, is(selection, "sel") ? 1 : width_of(selection));
    return part;
}

std::string ExpressionPrinter::print(Element expression) {
    if (patterns.contains(expression.name())) {
        return operation(expression);
    }
    if (is(expression, "const")) {
        return literal(expression);
    }
    if (is(expression, "varref") && fixed.contains(name_of(expression))) {
        return fixed.at(name_of(expression)) ? "1'b1" : "1'b0";
    }
    if (is(expression, "varref") || is(expression, "varxref")) {
        const std::string scope = expression.attribute("dotted").value();
        used.insert(name_of(expression));
        return identifier((scope.empty() ? "" : scope + '.') + name_of(expression));
    }
    if (is(expression, "sel") || is(expression, "arraysel")) {
        const auto [vector, lowest_bit] = part_of(expression);
        const std::size_t width = width_of(expression);
        if (lowest_bit == "32'd0") {
            return vector;
        }
        const bool is_variable = vector.starts_with('\\') && !vector.ends_with(')');
        return is_variable ? fmt::format("{}[{} +: {}]", vector, lowest_bit, width)
                           : fmt::format("{{{}'({} >> ({}))}}", width, vector, lowest_bit);
    }
    if (is(expression, "eqwild") || is(expression, "neqwild")) {
        return fmt::format("{{{}{}}}", is(expression, "eqwild") ? "" : "!",
                           matches(expression.first_child(), expression.last_child()));
    }
    if (is(expression, "funcref") || is(expression, "taskref")) {
        return call(expression);
    }
    std::vector<std::string> words;
    std::size_t width = 0;
    for (const Element item : expression.children("inititem")) {
        words.insert(words.begin(), print(item.first_child()));
        width += width_of(item.first_child());
    }
    if (!is(expression, "initarray") || width != width_of(expression.parent())) {
        refuse(expression);
    }
    return fmt::format("{{{}}}", fmt::join(words, ", "));
}

/// Yosys would shift a whole array to write one word of it, which takes ten times the gates.
std::string ExpressionPrinter::assignment(Element target, std::string_view sign, Element value) {
    constexpr std::size_t most_words = 32;
    const Element whole = target.first_child();
    const Element index = whole.next_sibling();
    const std::size_t width = width_of(target);
    const Element scaled = is(index, "sel") ? index.first_child() : index;
    const bool is_word =
        is(whole, "varref") && !is(index, "const") &&
        (is(target, "arraysel") ? words_of(whole) == 0
                                : is(scaled, "shiftl") && is(scaled.last_child(), "const") &&
                                      (scaled == index || number_in(scaled.next_sibling()) == 0) &&
                                      width == std::size_t{1} << number_in(scaled.last_child()));
    if (!is_word || width_of(whole) > most_words * width) {
        return fmt::format("{} {} {};\n", print(target), sign, print(value));
    }
    const auto [vector, lowest_bit] = part_of(target);
    std::string text = "begin\n";
    for (std::size_t bit = 0; bit + width <= width_of(whole); bit += width) {
        text += fmt::format("if ({0} == {1}) {2}[{1} +: {3}] {4} {5};\n", lowest_bit, bit, vector,
                            width, sign, print(value));
    }
    return text + "end\n";
}

std::string ExpressionPrinter::matches(Element subject, Element item) {
    if (is(item, "insiderange")) {
        return fmt::format("{{{0} >= {1} && {0} <= {2}}}", print(subject),
                           print(item.first_child()), print(item.last_child()));
    }
    const std::string value = print(item);
    const std::size_t base = value.find("'b");
    if (!is(item, "const") || base == value.npos) {
        return fmt::format("{{{} == {}}}", print(subject), value);
    }
    std::string wanted = value.substr(base + 2);
    std::string wild = wanted;
    std::ranges::replace_if(wanted, [](char digit) { return digit != '1'; }, '0');
    std::ranges::transform(wild, wild.begin(),
                           [](char digit) { return digit == '0' || digit == '1' ? '0' : '1'; });
    return fmt::format("{{({0} & ~{1}'b{2}) == {1}'b{3}}}", print(subject), width_of(item), wild,
                       wanted);
}

} // namespace comet2::prove
