// Reads an architecture's declarations and concurrent statements, and applies the rules to them.
#include "sim/hdl/vpi/vhdl/hardware.hpp"

#include "sim/hdl/hardware/rules.hpp"
#include "sim/hdl/vpi/vhdl/dataflow.hpp"

#include <algorithm>

namespace comet2::sim::vhdl {
namespace {

using hardware::Process;

const Unit* entity_named(const Units& units, const std::string& name) {
    const auto found = std::ranges::find_if(units, [&](const Unit* unit) {
        return unit->kind == Unit::Kind::Entity && unit->name->key == name;
    });
    return found == units.end() ? nullptr : *found;
}

bool begins_declaration(const Token& token) {
    constexpr std::array keys{"signal",  "constant",  "variable", "shared",    "alias",  "type",
                              "subtype", "component", "function", "procedure", "impure", "pure",
                              "file",    "attribute", "use",      "for",       "begin"};
    return std::ranges::count(keys, token.key) > 0;
}

class ArchitectureReader {
public:
    ArchitectureReader(const Unit& architecture, const Units& units, const DoubtfulNames& names)
        : tokens_(architecture.tokens), file_(architecture.file->path.string()), units_(units),
          names_(names) {
        const Unit* entity = entity_named(units, architecture.name->key);
        for (const Port& port : entity != nullptr ? entity->ports() : std::vector<Port>()) {
            hardware::Variable& variable = declare_signal(port.name);
            variable.is_input = port.direction != Port::Direction::Output;
            variable.is_output = port.direction != Port::Direction::Input;
            variable.is_two_way = port.direction == Port::Direction::Inout;
        }
    }

    std::vector<HardwareFinding> findings() {
        std::size_t at = next_key(tokens_, next_key(tokens_, 0, "architecture"), "is") + 1;
        at = read_declarations(at, nullptr);
        while (!outer_scopes_.empty() || key(at) != "end") {
            at = read_concurrent_statement(at);
        }
        if (after(at, ";") != tokens_.size()) {
            throw NotUnderstood();
        }
        return hardware::apply_rules(netlist_);
    }

private:
    const std::string& key(std::size_t at) const {
        if (at >= tokens_.size()) {
            throw NotUnderstood();
        }
        return tokens_[at].key;
    }

    std::size_t after(std::size_t at, std::string_view end) const {
        return next_key(tokens_, at, end) + 1;
    }

    hardware::Variable& declare_signal(std::string_view name) {
        hardware::Variable& variable = netlist_.add_variable(std::string(name), 1);
        signals_[lower_case(name)] = variable.first;
        return variable;
    }

    Dataflow new_dataflow() { return {netlist_, signals_, names_, file_, !outer_scopes_.empty()}; }

    /// From `function` or `procedure` to after its declaration or its body.
    std::size_t skip_subprogram(std::size_t at) const {
        for (unsigned open = 0;;) {
            const std::size_t end = after(at, ";");
            const bool is_head = key(at) == "function" || key(at) == "procedure" ||
                                 key(at) == "pure" || key(at) == "impure";
            const std::size_t is = find_key(tokens_.first(end), at, "is");
            const bool opens = is_head && is < end && key(is + 1) != "new";
            const std::size_t last = find_key(tokens_.first(end), at, "end");
            constexpr std::array inner{"if", "case", "loop", "record", "units"};
            if (opens) {
                ++open;
            } else if (last < end && std::ranges::count(inner, key(last + 1)) == 0) {
                --open;
            }
            at = opens ? is + 1 : end;
            if (open == 0) {
                return at;
            }
        }
    }

    /// Gives the index after their `begin`. Those of a process go to its `flow`.
    std::size_t read_declarations(std::size_t at, Dataflow* flow) {
        while (key(at) != "begin") {
            const std::string& kind = key(at);
            if (kind == "function" || kind == "procedure" || kind == "pure" || kind == "impure") {
                at = skip_subprogram(at);
                continue;
            }
            const bool has_names =
                kind == "signal" || kind == "variable" || kind == "constant" || kind == "alias";
            for (std::size_t name = at + 1; has_names; name += 2) {
                if (flow != nullptr) {
                    flow->declare_variable(key(name));
                } else if (kind == "signal") {
                    declare_signal(tokens_[name].text);
                } else {
                    signals_.erase(key(name));
                }
                if (key(name + 1) != ",") {
                    break;
                }
            }
            at = after(at, ";");
        }
        return at + 1;
    }

    std::size_t read_process(std::size_t at) {
        Dataflow flow = new_dataflow();
        Process process{.kind = Process::Kind::Combinational, .place = {file_, tokens_[at].line}};
        if (key(++at) == "(") {
            const std::size_t end = next_key(tokens_, at + 1, ")");
            const std::vector<Tokens> list = pieces_of(tokens_.first(end).subspan(at + 1), ",");
            // `all` names every signal, and an alias may name any.
            if (std::ranges::all_of(list, [&](Tokens name) {
                    return !name.empty() && signals_.contains(name[0].key);
                })) {
                for (const Tokens name : list) {
                    process.changing.push_back(signals_.at(name[0].key));
                }
            }
            at = end + 1;
        }
        at =
            flow.read_statements(tokens_, read_declarations(at + (key(at) == "is" ? 1 : 0), &flow));
        flow.finish(std::move(process));
        return after(at, ";");
    }

    /// `statement` goes from after its label up to its `;`. No path through it is followed.
    void read_instance(Tokens statement) {
        const std::size_t map = next_key(statement, 0, "port");
        const std::size_t name_end =
            std::min({map, find_key(statement, 0, "generic"), find_key(statement, 0, "(")});
        const Unit* entity = entity_named(units_, statement[name_end - 1].key);
        const std::vector<Port> ports = entity != nullptr ? entity->ports() : std::vector<Port>();
        const Tokens list = statement.first(next_key(statement, map + 3, ")")).subspan(map + 3);
        for (std::size_t position = 0; Tokens actual : pieces_of(list, ",")) {
            // A component may list its ports in another order than its entity does.
            auto port = statement[0].key == "entity" && position < ports.size()
                            ? ports.begin() + static_cast<std::ptrdiff_t>(position++)
                            : ports.end();
            if (const std::size_t arrow = find_key(actual, 0, "=");
                matches(actual, arrow, {"=", ">"})) {
                port = std::ranges::find(ports, actual[0].key,
                                         [](const Port& one) { return lower_case(one.name); });
                actual = actual.subspan(arrow + 2);
            }
            connect(actual, port == ports.end() ? Port::Direction::Inout : port->direction);
        }
    }

    void connect(Tokens actual, Port::Direction direction) {
        Dataflow flow = new_dataflow();
        Process process{.kind = Process::Kind::Port};
        if (direction != Port::Direction::Output) {
            Process reader = process;
            reader.assignments[netlist_.add_variable("", 1).first] = {flow.value_of(actual)};
            netlist_.processes.push_back(std::move(reader));
        }
        if (direction != Port::Direction::Input) {
            const hardware::Bit value = netlist_.combine(hardware::Node::Kind::Maybe, {});
            const bool is_firm =
                direction == Port::Direction::Output && !names_.has_floating_values;
            flow.assign(actual, is_firm ? value : flow.or_floating(value));
            flow.finish(std::move(process));
        }
    }

    /// A `generate` or a `block`, from after that word.
    std::size_t open_scope(std::size_t at) {
        outer_scopes_.push_back(signals_);
        netlist_.spend(64 * signals_.size());
        return begins_declaration(tokens_[at]) ? read_declarations(at, nullptr) : at;
    }

    void close_scope() {
        if (outer_scopes_.empty()) {
            throw NotUnderstood();
        }
        signals_ = std::move(outer_scopes_.back());
        outer_scopes_.pop_back();
    }

    /// The start and the end of a `generate` or a `block` count as statements.
    std::size_t read_concurrent_statement(std::size_t at) {
        at += matches(tokens_, at, {"", ":"}) ? 2 : 0;
        at += key(at) == "postponed" ? 1 : 0;
        const std::string& kind = key(at);
        const std::size_t end = after(at, ";");
        if (kind == "process") {
            return read_process(at);
        }
        if (kind == "case" || kind == "when") {
            throw NotUnderstood();
        }
        if (kind == "else" || kind == "elsif") {
            close_scope();
        }
        if (kind == "for" || kind == "if" || kind == "else" || kind == "elsif") {
            return open_scope(after(at, "generate"));
        }
        if (kind == "block") {
            at = key(at + 1) == "(" ? after(at + 2, ")") : at + 1;
            return open_scope(at + (key(at) == "is" ? 1 : 0));
        }
        const Tokens statement = tokens_.first(end - 1).subspan(at);
        if (kind == "end") {
            if (key(at + 1) == "generate" || key(at + 1) == "block") {
                close_scope();
            }
        } else if (matches(statement, find_key(statement, 0, "port"), {"port", "map", "("})) {
            if (kind == "port") { // That of a block.
                throw NotUnderstood();
            }
            read_instance(statement);
        } else {
            Dataflow flow = new_dataflow();
            flow.read_simple_statement(statement);
            flow.finish({.kind = Process::Kind::Combinational});
        }
        return end;
    }

    Tokens tokens_;
    std::string file_;
    const Units& units_;
    const DoubtfulNames& names_;
    hardware::Netlist netlist_;
    Scope signals_;
    std::vector<Scope> outer_scopes_;
};

} // namespace

HardwareFindings inspect_hardware(const Units& units) try {
    const DoubtfulNames names(units);
    std::vector<HardwareFinding> findings;
    for (const Unit* unit : units) {
        if (unit->kind == Unit::Kind::Architecture) {
            std::ranges::move(ArchitectureReader(*unit, units, names).findings(),
                              std::back_inserter(findings));
        }
    }
    std::ranges::stable_sort(findings, {}, &HardwareFinding::kind);
    return findings;
} catch (const NotUnderstood&) {
    return std::nullopt;
} catch (const hardware::TooLarge&) {
    return std::nullopt;
}

} // namespace comet2::sim::vhdl
