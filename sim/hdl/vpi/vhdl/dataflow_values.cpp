// What an expression of VHDL reads, and what an assignment makes of it.
#include "sim/hdl/vpi/vhdl/dataflow.hpp"

#include <algorithm>

namespace comet2::sim::vhdl {
namespace {

using hardware::Bit;
using hardware::Node;

bool is_among(const Token& token, std::initializer_list<std::string_view> keys) {
    return std::ranges::count(keys, token.key) > 0;
}

/// A literal with a `Z`, or with the weak value of a pull-up or a pull-down.
bool can_give_way(const Token& token) {
    return token.key.find_first_not_of("'\"01zhlxuw-_") == std::string::npos && !token.is_word() &&
           token.key.find_first_of("zhl") != std::string::npos;
}

/// Whether each bit of what stands in the `(` at `at` comes out of it in its own place.
bool keeps_bits_in_place(Tokens tokens, std::size_t at) {
    const bool is_qualified = at > 0 && tokens[at - 1].key == "'";
    return at == 0 || is_qualified || (!tokens[at - 1].is_word() && tokens[at - 1].key != ")") ||
           is_among(tokens[at - 1], {"and", "or", "xor", "nand", "nor", "xnor", "not", "signed",
                                     "unsigned", "std_logic_vector", "std_ulogic_vector"});
}

} // namespace

DoubtfulNames::DoubtfulNames(const Units& units) {
    for (const Unit* unit : units) {
        const Tokens tokens = unit->tokens;
        std::string declared;
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            if (matches(tokens, at, {"constant", ""}) || matches(tokens, at, {"function", ""})) {
                declared = tokens[at + 1].key;
            }
            if (can_give_way(tokens[at])) {
                floating.insert(declared);
                has_floating_values = true;
            }
            const bool are_generics = matches(tokens, at, {"generic", "("});
            const std::size_t colon = tokens[at].key == "constant" ? find_key(tokens, at, ":") : 0;
            const bool is_one_bit =
                colon != 0 && colon + 1 < tokens.size() &&
                is_among(tokens[colon + 1], {"boolean", "bit", "std_logic", "std_ulogic"});
            const std::size_t end = are_generics ? find_key(tokens, at + 2, ")")
                                    : is_one_bit ? colon
                                                 : 0;
            for (std::size_t name = at + 1; name < end; ++name) {
                if (matches(tokens, name, {"", ":"}) || matches(tokens, name, {"", ","})) {
                    switches.insert(tokens[name].key);
                }
            }
        }
    }
}

const Bit* Dataflow::find(const std::string& name) const {
    for (const Scope* scope : {&variables_, &signals_}) {
        if (const auto found = scope->find(name); found != scope->end()) {
            return &found->second;
        }
    }
    return nullptr;
}

void Dataflow::gather(Tokens expression, Reads& reads) const {
    std::size_t hidden_until = 0; // The end of the arguments or indices that are being read.
    for (std::size_t at = 0; at < expression.size(); ++at) {
        const Token& token = expression[at];
        if (token.key == "(" && at >= hidden_until && !keeps_bits_in_place(expression, at)) {
            hidden_until = find_key(expression, at + 1, ")");
        }
        reads.floats |= can_give_way(token);
        reads.moves_bits |= is_among(
            token, {"&", ",", "*", "/", "mod", "rem", "sll", "srl", "sla", "sra", "rol", "ror"});
        const std::string_view next =
            at + 1 < expression.size() ? expression[at + 1].key.c_str() : "";
        const bool is_another_name = (at > 0 && is_among(expression[at - 1], {".", "'"})) ||
                                     matches(expression, at + 1, {"=", ">"}) ||
                                     next.starts_with('"') || next == "'";
        if (!token.is_word() || is_another_name) {
            continue;
        }
        const Bit* bit = find(token.key);
        if (bit == nullptr) {
            reads.has_switch |= names_.switches.contains(token.key);
            reads.floats |= names_.floating.contains(token.key);
            continue;
        }
        // A signal keeps its old value until the process is over, but a variable does not.
        const bool is_variable = variables_.contains(token.key);
        if (!is_variable || state_.contains(*bit)) {
            const bool is_whole = at >= hidden_until && next != "(" && next != ".";
            (is_whole ? reads.whole : reads.partly)
                .push_back(is_variable ? state_.at(*bit).value : *bit);
        }
    }
}

Bit Dataflow::value_of(Tokens expression) {
    Reads reads;
    gather(expression, reads);
    has_doubt_ |= reads.has_switch;
    if (expression.size() == 1 && is_among(expression[0], {"'0'", "'1'"})) {
        return expression[0].key == "'1'" ? hardware::one : hardware::zero;
    }
    if (has_doubt_ || reads.moves_bits) {
        reads.partly.insert(reads.partly.end(), reads.whole.begin(), reads.whole.end());
        reads.whole.clear();
    } else if (expression.size() == 1 && reads.whole.size() == 1) {
        return reads.whole[0];
    }
    reads.whole.push_back(netlist_.combine(Node::Kind::Maybe, reads.partly));
    const Bit value = netlist_.combine(Node::Kind::Logic, reads.whole);
    // Unless a register holds it, a part of a signal floats if that signal does.
    const bool may_copy = names_.has_floating_values && !reads.partly.empty() && !is_timed_;
    return reads.floats || may_copy ? or_floating(value) : value;
}

Bit Dataflow::or_floating(Bit value) {
    return netlist_.choose(hardware::unknown, value, hardware::floating);
}

/// Gives `unknown` if a constant may decide it.
Bit Dataflow::condition_of(Tokens expression) {
    Reads reads;
    gather(expression, reads);
    has_doubt_ |= reads.is_static();
    is_timed_ |= std::ranges::any_of(expression, [](const Token& token) {
        return is_among(token, {"rising_edge", "falling_edge", "event", "stable"});
    });
    return reads.is_static() ? hardware::unknown
                             : netlist_.combine(Node::Kind::Logic, {value_of(expression)});
}

void Dataflow::assign(Tokens target, Bit value) {
    const Bit* bit = target.empty() ? nullptr : find(target[0].key);
    if (bit == nullptr) { // An alias or an aggregate may assign any signal.
        is_timed_ = true;
        return;
    }
    const bool is_whole = target.size() == 1;
    const auto [entry, is_new] = state_.try_emplace(*bit);
    hardware::Assignment& assignment = entry->second;
    if (!is_whole) {
        const bool floats = netlist_.nodes[value].kind == Node::Kind::Mux;
        value = netlist_.combine(Node::Kind::Maybe, {value, value_of(target.subspan(1))});
        value = floats ? or_floating(value) : value;
        value = is_new ? value : netlist_.choose(hardware::unknown, value, assignment.value);
    }
    assignment.value = value;
    assignment.is_certain |= is_whole;
    if (is_new) {
        assignment.place = {file_, target[0].line};
    }
}

} // namespace comet2::sim::vhdl
