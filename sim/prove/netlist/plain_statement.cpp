// Each statement keeps its form, but for `case`, which becomes `if`, and the jumps.
#include "sim/prove/netlist/plain_statement.hpp"

#include <fmt/format.h>

#include <utility>

namespace comet2::prove {

bool makes_no_hardware(Element element) {
    static const std::set<std::string_view> kinds{
        "var",    "typedef", "comment", "jumplabel", "display",    "dumpctl", "fclose",
        "fflush", "final",   "pragma",  "writemem",  "timeformat", "sentree", "paramtype"};
    return kinds.contains(element.name());
}

std::string StatementPrinter::initial_block(Element scope) {
    StatementPrinter inner(expressions_);
    inner.labels_ = labels_;
    inner.is_in_initial_ = true;
    const std::string text = inner.block(scope);
    labels_ = inner.labels_;
    return text;
}

std::string StatementPrinter::declaration(Element variable) {
    const std::size_t words = expressions_.words_of(variable);
    const std::string vector = fmt::format(
        "[{}:0] {}", expressions_.width_of(variable) / std::max<std::size_t>(words, 1) - 1,
        identifier(name_of(variable)));
    if (!variable.attribute("param").empty() || !variable.attribute("localparam").empty()) {
        return fmt::format("localparam {}= {};\n", vector,
                           expressions_.print(variable.first_child()));
    }
    return fmt::format("{} logic {}{};\n", variable.attribute("dir").value(), vector,
                       words == 0 ? "" : fmt::format("[0:{}]", words - 1));
}

std::string StatementPrinter::declarations(Element scope) {
    std::string text;
    for (const Element variable : scope.children("var")) {
        const bool is_result = is(scope, "func") && name_of(variable) == name_of(scope);
        const bool is_port = !variable.attribute("dir").empty();
        if (!is_result && (is_port || expressions_.used.contains(name_of(variable)))) {
            text += declaration(variable);
        }
    }
    return text;
}

std::string StatementPrinter::subroutine(Element routine) {
    const std::string body = statements(routine);
    const std::string name = identifier(name_of(routine));
    if (is(routine, "task")) {
        return fmt::format("task automatic {};\n{}begin\n{}end\nendtask\n", name,
                           declarations(routine), body);
    }
    return fmt::format("function automatic [{}:0] {};\n{}begin\n{}end\nendfunction\n",
                       expressions_.width_of(routine) - 1, name, declarations(routine), body);
}

std::string StatementPrinter::label(Element scope) {
    return identifier(name_of(scope).empty() ? fmt::format("${}", ++labels_) : name_of(scope));
}

std::string StatementPrinter::plain_assignment(Element statement) {
    return fmt::format("{} = {}", expressions_.print(statement.last_child()),
                       expressions_.print(statement.first_child()));
}

std::string StatementPrinter::block(Element scope) {
    const std::string body = statements(scope);
    return scope.child("var")
               ? fmt::format("begin : {}\n{}{}end\n", label({}), declarations(scope), body)
               : fmt::format("begin\n{}end\n", body);
}

std::string StatementPrinter::statements(Element scope) {
    std::string text;
    for (const Element one : scope) {
        text += statement(one);
    }
    return text;
}

std::string StatementPrinter::statement(Element one) {
    const Element first = one.first_child();
    if (is(one, "begin") || is(one, "stmtexpr")) {
        return block(one);
    }
    if (is(one, "if")) {
        const Element then = first.next_sibling();
        return fmt::format("if ({}) {}{}", expressions_.print(first), block(then),
                           then.next_sibling() ? "else " + block(then.next_sibling()) : "");
    }
    if (is(one, "case")) {
        return case_statement(one);
    }
    if (is(one, "jumpblock")) {
        return jump_block(one);
    }
    if (is(one, "while")) {
        return loop(one);
    }
    if (makes_no_hardware(one) || (is(one, "assign") && is(one.next_sibling(), "while"))) {
        return "";
    }
    return (gone_.empty() ? "" : fmt::format("if (!{}) ", gone_)) + action(one);
}

std::string StatementPrinter::action(Element one) {
    if (is(one, "assign") || is(one, "assigndly")) {
        if (is_in_initial_ && one.select_node(".//funcref")) {
            expressions_.refuse(one); // The function may be no hardware.
        }
        return expressions_.assignment(one.last_child(),
                                       is(one, "assign") ? "=" : "<=", one.first_child());
    }
    if (is(one, "jumpgo")) {
        return gone_ + "= 1;\n";
    }
    if ((is(one, "stop") || is(one, "finish")) && !is_in_initial_) {
        return "assert (0);\n";
    }
    if (is(one, "readmem")) {
        return read_memory(one);
    }
    if (!is(one, "taskref")) {
        expressions_.refuse(one);
    }
    return expressions_.print(one) + ";\n";
}

/// The tree does not say whether the digits are binary. Hexadecimal is far more usual, and the
/// wrong choice gives a netlist that fails in lockstep.
std::string StatementPrinter::read_memory(Element call) {
    const std::string digits = name_of(call.first_child());
    if (!is(call.first_child(), "const") ||
        call.first_child().next_sibling() != call.last_child()) {
        expressions_.refuse(call);
    }
    std::string file;
    for (std::size_t n = digits.find('h') + 1; n + 1 < digits.size(); n += 2) {
        file += fmt::format("\\{:03o}", std::stoi(digits.substr(n, 2), nullptr, 16));
    }
    return fmt::format("$readmemh(\"{}\", {});\n", file, expressions_.print(call.last_child()));
}

std::string StatementPrinter::case_statement(Element choice) {
    std::string text;
    std::string otherwise = "begin end\n";
    for (const Element item : choice.children("caseitem")) {
        std::vector<std::string> tests;
        std::string body;
        for (const Element part : item) {
            const bool is_test = !part.attribute("dtype_id").empty() && !is(part, "assign") &&
                                 !is(part, "assigndly") && !is(part, "taskref");
            if (is_test) {
                tests.push_back(expressions_.matches(choice.first_child(), part));
            } else {
                body += statement(part);
            }
        }
        if (tests.empty()) {
            otherwise = fmt::format("begin\n{}end\n", body);
        } else {
            text += fmt::format("if ({}) begin\n{}end else ", fmt::join(tests, " || "), body);
        }
    }
    return text + otherwise;
}

/// Verilator has made `for` into an assignment and a `while`.
std::string StatementPrinter::loop(Element one) {
    const std::vector<Element> parts(one.begin(), one.end());
    if (!is(one.previous_sibling(), "assign") || parts.size() != 4 || parts[0].first_child() ||
        !is(parts[3].first_child(), "assign") || parts[3].first_child().next_sibling()) {
        expressions_.refuse(one);
    }
    return fmt::format("for ({}; {}; {}) {}", plain_assignment(one.previous_sibling()),
                       expressions_.print(parts[1].first_child()),
                       plain_assignment(parts[3].first_child()), block(parts[2]));
}

/// `return` and `break` set a flag, which turns the rest of the block off. The tree does not
/// say where a jump goes, so blocks inside each other must end at the same place.
std::string StatementPrinter::jump_block(Element one) {
    if (!gone_.empty()) {
        if (!is(one.parent(), "jumpblock") || !is(one.next_sibling(), "jumplabel")) {
            expressions_.refuse(one);
        }
        return block(one);
    }
    gone_ = label({});
    const std::string body = block(one);
    return fmt::format("begin : {0}\nlogic {1};\n{1}= 0;\n{2}end\n", label({}),
                       std::exchange(gone_, ""), body);
}

} // namespace comet2::prove
