// Prints the modules and statements of Verilator's tree, with the same names and scopes.
#include "sim/prove/netlist/plain_verilog.hpp"

#include "sim/prove/netlist/plain_expression.hpp"

#include <fmt/format.h>

#include <utility>

namespace comet2::prove {
namespace {

/// These make no hardware, or are printed elsewhere.
const std::set<std::string_view> passed_over{
    "var",    "typedef", "comment", "jumplabel", "display",    "dumpctl", "fclose",
    "fflush", "final",   "pragma",  "writemem",  "timeformat", "sentree", "paramtype"};

class ModulePrinter {
public:
    ModulePrinter(Element root, Element module, const FirstValue& first_value)
        : root_(root), module_(module), first_value_(first_value), expressions_(root) {}

    std::string print() {
        std::map<int, std::string> ports;
        for (const Element variable : module_.children("var")) {
            if (!variable.attribute("dir").empty()) {
                ports[variable.attribute("pinIndex").as_int()] = identifier(name_of(variable));
            }
        }
        std::string list;
        for (const auto& [index, port] : ports) {
            list += (list.empty() ? "" : ", ") + port;
        }
        const std::string body = items(module_);
        return fmt::format("module {}({});\n{}{}endmodule\n", identifier(name_of(module_)), list,
                           used_definitions(), body);
    }

private:
    std::string expression(Element element) { return expressions_.print(element); }

    // Declarations

    std::string declaration(Element variable) {
        const std::size_t words = expressions_.words_of(variable);
        const std::string vector = fmt::format(
            "[{}:0] {}", expressions_.width_of(variable) / std::max<std::size_t>(words, 1) - 1,
            identifier(name_of(variable)));
        if (!variable.attribute("param").empty() || !variable.attribute("localparam").empty()) {
            return fmt::format("localparam {}= {};\n", vector, expression(variable.first_child()));
        }
        return fmt::format("{} logic {}{};\n", variable.attribute("dir").value(), vector,
                           words == 0 ? "" : fmt::format("[0:{}]", words - 1));
    }

    /// Only those that are in use, so it is called after the rest of the scope has been printed.
    std::string declarations(Element scope) {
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

    std::string subroutine(Element routine) {
        const std::string body = statements(routine);
        const std::string name = identifier(name_of(routine));
        if (is(routine, "task")) {
            return fmt::format("task automatic {};\n{}begin\n{}end\nendtask\n", name,
                               declarations(routine), body);
        }
        return fmt::format("function automatic [{}:0] {};\n{}begin\n{}end\nendfunction\n",
                           expressions_.width_of(routine) - 1, name, declarations(routine), body);
    }

    /// The variables and subroutines that the module uses: its own, and those of packages.
    std::string used_definitions() {
        std::map<std::string, Element> left;
        for (const pugi::xpath_node& found : root_.select_nodes("netlist/package/*")) {
            left.emplace(name_of(found.node()), found.node());
        }
        for (const Element own : module_) {
            left[name_of(own)] = own;
        }
        std::erase_if(left, [&](const auto& entry) {
            const Element one = entry.second;
            const bool is_constant = is(one, "var") && one.parent() != module_ && one.first_child();
            return !is_constant && !is(one, "func") && !is(one, "task");
        });
        std::string text;
        for (std::size_t before = 0; before != expressions_.used.size();) {
            before = expressions_.used.size();
            std::erase_if(left, [&](const auto& entry) {
                const auto& [name, one] = entry;
                const bool is_used = expressions_.used.contains(name);
                if (is_used) {
                    text = (is(one, "var") ? declaration(one) : subroutine(one)) + text;
                }
                return is_used;
            });
        }
        return declarations(module_) + text;
    }

    // What stands in a module, or in a generate block

    std::string items(Element scope) {
        std::string text;
        for (const Element item : scope) {
            if (is(item, "contassign")) {
                text += "assign " + plain_assignment(item) + ";\n";
            } else if (is(item, "always")) {
                text += always(item);
            } else if (is(item, "initial") || is(item, "initialstatic")) {
                text += initial(item);
            } else if (is(item, "instance")) {
                text += instance(item);
            } else if (is(item, "begin")) {
                const std::string body = items(item);
                text += fmt::format("if (1) begin : {}\n{}{}end\n", label(item), declarations(item),
                                    body);
            } else if (is(item, "func") || is(item, "task")) {
                text += scope == module_ ? "" : subroutine(item);
            } else if (!passed_over.contains(item.name())) {
                expressions_.refuse(item);
            }
        }
        return text;
    }

    /// Yosys knows an asynchronous reset only by an `if`, which Verilator may have made into gates.
    /// So the body is printed once for each level of the reset: the edge whose signal it reads.
    std::string always(Element item) {
        std::vector<std::string> edges;
        std::string resets;
        const Element list = item.child("sentree");
        for (const Element event : list) {
            const std::string_view edge = event.attribute("edgeType").value();
            if (edge != "POS" && edge != "NEG") {
                continue;
            }
            const bool rises = edge == "POS";
            const std::string name = name_of(event.first_child());
            const std::string signal = expression(event.first_child());
            edges.push_back((rises ? "posedge " : "negedge ") + signal);
            const auto is_read = [&](Element one) {
                return is(one, "varref") && name_of(one) == name && one.parent() != event;
            };
            if (list.first_child() != list.last_child() && item.find_node(is_read)) {
                expressions_.fixed[name] = rises;
                resets += fmt::format("if ({}{}) {}else ", rises ? "" : "!", signal, block(item));
                expressions_.fixed[name] = !rises;
            }
        }
        const std::string body = block(item);
        expressions_.fixed.clear();
        return edges.empty()
                   ? "always @* " + body
                   : fmt::format("always @({}) {}{}", fmt::join(edges, " or "), resets, body);
    }

    std::string instance(Element item) {
        const char* type = item.attribute("defName").value();
        const Element module =
            root_.child("netlist").find_child_by_attribute("module", "name", type);
        if (module.empty()) {
            expressions_.refuse(item);
        }
        std::vector<std::string> connections;
        for (const Element port : item.children("port")) {
            const bool is_by_order = name_of(port).starts_with("__pinNumber");
            const Element formal =
                is_by_order ? module.find_child_by_attribute("pinIndex",
                                                             port.attribute("portIndex").value())
                            : port;
            connections.push_back(
                fmt::format(".{}({})", identifier(name_of(formal)),
                            port.first_child() ? expression(port.first_child()) : ""));
        }
        const Element range = item.child("range");
        return fmt::format("{}{}{}({});\n", identifier(type), identifier(name_of(item)),
                           range ? fmt::format("[{}:{}]", expression(range.first_child()),
                                               expression(range.last_child()))
                                 : "",
                           fmt::join(connections, ", "));
    }

    std::string initial(Element item) try {
        is_in_initial_ = true;
        const std::string text = "initial " + block(item);
        is_in_initial_ = false;
        return text;
    } catch (const NotPlain&) {
        is_in_initial_ = false;
        gone_.clear();
        std::string text;
        for (const auto& set : item.select_nodes(".//assign/*[2] | .//valueplusargs/*[2]")) {
            const std::string name = name_of(set.node());
            if (item.select_node(fmt::format(".//var[@name='{}']", name).c_str())) {
                continue;
            }
            const std::optional<std::uint64_t> value = common_first_value(name);
            if (!value || !is(set.node(), "varref")) {
                throw;
            }
            text += fmt::format("initial {}= 64'd{};\n", expression(set.node()), *value);
        }
        return text;
    }

    /// Nothing, unless it is the same in every instance of the module.
    std::optional<std::uint64_t> common_first_value(const std::string& variable) const {
        std::set<std::optional<std::uint64_t>> values;
        for (const pugi::xpath_node& cell : root_.select_nodes("cells//cell")) {
            if (cell.node().attribute("submodname").value() == name_of(module_)) {
                const std::string path = cell.node().attribute("hier").value() + ('.' + variable);
                values.insert(first_value_(path.substr(path.find('.') + 1)));
            }
        }
        return values.size() == 1 ? *values.begin() : std::nullopt;
    }

    // Statements

    std::string label(Element scope) {
        return identifier(name_of(scope).empty() ? fmt::format("${}", ++labels_) : name_of(scope));
    }

    std::string plain_assignment(Element statement) {
        return fmt::format("{} = {}", expression(statement.last_child()),
                           expression(statement.first_child()));
    }

    std::string block(Element scope) {
        const std::string body = statements(scope);
        return scope.child("var")
                   ? fmt::format("begin : {}\n{}{}end\n", label({}), declarations(scope), body)
                   : fmt::format("begin\n{}end\n", body);
    }

    std::string statements(Element scope) {
        std::string text;
        for (const Element one : scope) {
            text += statement(one);
        }
        return text;
    }

    std::string statement(Element one) {
        const Element first = one.first_child();
        if (is(one, "begin") || is(one, "stmtexpr")) {
            return block(one);
        }
        if (is(one, "if")) {
            const Element then = first.next_sibling();
            return fmt::format("if ({}) {}{}", expression(first), block(then),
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
        if (passed_over.contains(one.name()) ||
            (is(one, "assign") && is(one.next_sibling(), "while"))) {
            return "";
        }
        return (gone_.empty() ? "" : fmt::format("if (!{}) ", gone_)) + action(one);
    }

    std::string action(Element one) {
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
        return expression(one) + ";\n";
    }

    /// The tree does not say whether the digits are binary. Hexadecimal is far more usual, and the
    /// wrong choice gives a netlist that fails in lockstep.
    std::string read_memory(Element call) {
        const std::string digits = name_of(call.first_child());
        if (!is(call.first_child(), "const") ||
            call.first_child().next_sibling() != call.last_child()) {
            expressions_.refuse(call);
        }
        std::string file;
        for (std::size_t n = digits.find('h') + 1; n + 1 < digits.size(); n += 2) {
            file += fmt::format("\\{:03o}", std::stoi(digits.substr(n, 2), nullptr, 16));
        }
        return fmt::format("$readmemh(\"{}\", {});\n", file, expression(call.last_child()));
    }

    std::string case_statement(Element choice) {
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
    std::string loop(Element one) {
        const std::vector<Element> parts(one.begin(), one.end());
        if (!is(one.previous_sibling(), "assign") || parts.size() != 4 || parts[0].first_child() ||
            !is(parts[3].first_child(), "assign") || parts[3].first_child().next_sibling()) {
            expressions_.refuse(one);
        }
        return fmt::format("for ({}; {}; {}) {}", plain_assignment(one.previous_sibling()),
                           expression(parts[1].first_child()),
                           plain_assignment(parts[3].first_child()), block(parts[2]));
    }

    /// `return` and `break` set a flag, which turns the rest of the block off. The tree does not
    /// say where a jump goes, so blocks inside each other must end at the same place.
    std::string jump_block(Element one) {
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

    Element root_;
    Element module_;
    const FirstValue& first_value_;
    ExpressionPrinter expressions_;
    unsigned labels_ = 0;
    std::string gone_; ///< The flag of the jump block that is being printed.
    bool is_in_initial_ = false;
};

} // namespace

std::string plain_verilog(const std::string& xml, const FirstValue& first_value) {
    pugi::xml_document tree;
    tree.load_buffer(xml.data(), xml.size());
    const Element root = tree.document_element();
    std::string text = "`default_nettype none\n";
    for (const Element module : root.child("netlist").children("module")) {
        text += ModulePrinter(root, module, first_value).print();
    }
    return text;
}

} // namespace comet2::prove
