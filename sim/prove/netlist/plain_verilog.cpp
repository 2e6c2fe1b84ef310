// Prints the modules of Verilator's tree, with the same names and scopes.
#include "sim/prove/netlist/plain_verilog.hpp"

#include "sim/prove/netlist/plain_statement.hpp"

#include <fmt/format.h>

namespace comet2::prove {
namespace {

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
                    text = (is(one, "var") ? statements_.declaration(one)
                                           : statements_.subroutine(one)) +
                           text;
                }
                return is_used;
            });
        }
        return statements_.declarations(module_) + text;
    }

    /// What stands in a module, or in a generate block.
    std::string items(Element scope) {
        std::string text;
        for (const Element item : scope) {
            if (is(item, "contassign")) {
                text += "assign " + statements_.plain_assignment(item) + ";\n";
            } else if (is(item, "always")) {
                text += always(item);
            } else if (is(item, "initial") || is(item, "initialstatic")) {
                text += initial(item);
            } else if (is(item, "instance")) {
                text += instance(item);
            } else if (is(item, "begin")) {
                const std::string body = items(item);
                text += fmt::format("if (1) begin : {}\n{}{}end\n", statements_.label(item),
                                    statements_.declarations(item), body);
            } else if (is(item, "func") || is(item, "task")) {
                text += scope == module_ ? "" : statements_.subroutine(item);
            } else if (!makes_no_hardware(item)) {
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
                resets += fmt::format("if ({}{}) {}else ", rises ? "" : "!", signal,
                                      statements_.block(item));
                expressions_.fixed[name] = !rises;
            }
        }
        const std::string body = statements_.block(item);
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
        return "initial " + statements_.initial_block(item);
    } catch (const NotPlain&) {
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

    Element root_;
    Element module_;
    const FirstValue& first_value_;
    ExpressionPrinter expressions_;
    StatementPrinter statements_{expressions_};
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
