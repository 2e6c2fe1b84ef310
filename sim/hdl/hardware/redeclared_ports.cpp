// Finds the second declarations of ports among a module's tokens.
#include "sim/hdl/hardware/redeclared_ports.hpp"

#include "sim/hdl/scan/units.hpp"

#include <algorithm>

namespace comet2::sim::hardware {
namespace {

bool is_any_of(const VerilogToken& token, std::initializer_list<std::string_view> texts) {
    return std::ranges::count(texts, token.text) > 0;
}

/// The names in those second declarations.
std::vector<std::string_view> redeclared_in(std::span<const VerilogToken> tokens) {
    const auto body = std::ranges::find(tokens, ";", &VerilogToken::text);
    std::set<std::string_view> ports;
    bool has_direction = false;
    for (auto token = tokens.begin(); token != body && token + 1 != body; ++token) {
        has_direction |= is_any_of(*token, {"input", "output", "inout"});
        if (has_direction && token->kind == VerilogToken::Kind::Word &&
            is_any_of(token[1], {",", ")"})) {
            ports.insert(token->text);
        }
    }
    std::vector<std::string_view> names;
    int depth = 0; // A function or a block may have a variable of the same name.
    bool is_in_declaration = false;
    for (auto token = body; token != tokens.end(); ++token) {
        depth += is_any_of(*token, {"(", "[", "{", "begin", "function", "task"}) ? 1 : 0;
        depth -= is_any_of(*token, {")", "]", "}", "end", "endfunction", "endtask"}) ? 1 : 0;
        if (depth == 0 && is_any_of(*token, {"reg", "wire", ";"})) {
            is_in_declaration = token->text != ";";
        }
        if (depth == 0 && is_in_declaration && ports.contains(token->text) &&
            is_any_of(token[-1], {"reg", "wire", "signed", "]", ","})) {
            names.push_back(token->text);
        }
    }
    return names;
}

} // namespace

std::string without_redeclared_ports(std::string_view verilog) {
    const std::vector<VerilogToken> tokens = split_verilog(verilog);
    std::string text;
    const char* copied = verilog.data();
    for (const DesignUnit& unit : split_into_units(tokens)) {
        if (!unit.is_module()) {
            continue;
        }
        for (const std::string_view name : redeclared_in(unit.tokens)) {
            text.append(copied, name.data() + name.size()).append("$again");
            copied = name.data() + name.size();
        }
    }
    return text.append(copied, verilog.data() + verilog.size());
}

} // namespace comet2::sim::hardware
