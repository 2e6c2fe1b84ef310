// Follows every path through VHDL's sequential statements.
#include "sim/hdl/vpi/vhdl/dataflow.hpp"

#include <algorithm>
#include <utility>

namespace comet2::sim::vhdl {
namespace {

constexpr unsigned deepest_statement = 200;

Tokens between(Tokens tokens, std::size_t first, std::size_t end) {
    if (first > end || end > tokens.size()) {
        throw NotUnderstood();
    }
    return tokens.subspan(first, end - first);
}

/// The index of the `<=` or `:=` after a target, or else the size.
std::size_t assignment_sign(Tokens statement) {
    const std::size_t sign = std::min(find_key(statement, 0, "<"), find_key(statement, 0, ":"));
    return matches(statement, sign + 1, {"="}) ? sign : statement.size();
}

/// How many values have the width of a literal such as `'1'`, `"01"` or `x"F"`. 0 if it is none.
std::uint64_t values_like(Tokens choice) {
    if (choice.size() == 1 && (choice[0].key == "'0'" || choice[0].key == "'1'")) {
        return 2;
    }
    const bool is_hexadecimal = choice.size() == 2 && choice[0].key == "x";
    if (choice.empty() || !choice.back().key.starts_with('"') ||
        choice.back().key.find('-') != std::string::npos) {
        return 0;
    }
    const std::size_t bits = (choice.back().key.size() - 2) * (is_hexadecimal ? 4 : 1);
    return std::uint64_t{1} << std::min<std::size_t>(bits, 63);
}

/// Counts the conditions of one `if` that compare the same thing with a literal.
class Comparisons {
public:
    /// Whether some condition must now hold, as after `a = '0'` and `a = '1'`.
    bool are_complete_with(Tokens condition) {
        while (matches(condition, 0, {"("}) &&
               find_key(condition, 1, ")") + 1 == condition.size()) {
            condition = between(condition, 1, condition.size() - 1);
        }
        const std::size_t sign = find_key(condition, 0, "=");
        std::string subject;
        for (const Token& token : condition.first(sign)) {
            subject += token.key + ' ';
        }
        return sign < condition.size() &&
               ++counts_[subject] == values_like(condition.subspan(sign + 1));
    }

private:
    std::map<std::string, std::uint64_t> counts_;
};

} // namespace

std::size_t next_key(Tokens tokens, std::size_t at, std::string_view key) {
    const std::size_t found = find_key(tokens, at, key);
    if (!matches(tokens, found, {key})) {
        throw NotUnderstood();
    }
    return found;
}

std::vector<Tokens> pieces_of(Tokens tokens, std::string_view separator) {
    std::vector<Tokens> pieces;
    for (std::size_t at = 0; at <= tokens.size(); at += pieces.back().size() + 1) {
        pieces.push_back(between(tokens, at, find_key(tokens, at, separator)));
    }
    return pieces;
}

Dataflow::Dataflow(hardware::Netlist& netlist, const Scope& signals, const DoubtfulNames& names,
                   std::string file, bool may_be_absent)
    : netlist_(netlist), signals_(signals), names_(names), file_(std::move(file)),
      may_be_absent_(may_be_absent), has_doubt_(may_be_absent) {}

void Dataflow::declare_variable(const std::string& name) {
    variables_[name] = netlist_.add_variable(name, 1).first;
}

/// `state_` is that of the path on which no condition holds.
void Dataflow::join(std::vector<Branch> branches) {
    std::ranges::reverse(branches);
    for (const Branch& branch : branches) {
        const auto untouched = [&](hardware::Bit bit) {
            const bool is_variable =
                std::ranges::count(variables_, bit, &Scope::value_type::second) > 0;
            // One of a loop's rounds may always meet its condition.
            const bool is_kept = !is_variable && branch.is_reachable && loops_ == 0;
            return branch.condition == hardware::unknown ? hardware::floating
                   : is_kept                             ? bit
                                                         : hardware::unknown;
        };
        netlist_.spend(64 * (state_.size() + branch.state.size()));
        for (auto& [bit, assignment] : state_) {
            if (!branch.state.contains(bit)) {
                assignment.value =
                    netlist_.choose(branch.condition, untouched(bit), assignment.value);
            }
        }
        for (auto [bit, taken] : branch.state) {
            const auto other = state_.find(bit);
            const bool has_other = other != state_.end();
            taken.value = netlist_.choose(branch.condition, taken.value,
                                          has_other ? other->second.value : untouched(bit));
            taken.is_certain |= has_other && other->second.is_certain;
            state_[bit] = taken;
        }
    }
}

/// `a when c else b`
void Dataflow::read_assignment(Tokens target, Tokens waveforms) {
    std::vector<Branch> branches;
    const State before = state_;
    Comparisons comparisons;
    for (const Tokens piece : pieces_of(waveforms, "else")) {
        const std::size_t when = find_key(piece, 0, "when");
        const hardware::Bit condition =
            when < piece.size() ? condition_of(piece.subspan(when + 1)) : hardware::one;
        if (!matches(piece, 0, {"unaffected"})) {
            assign(target, value_of(piece.first(when)));
        }
        if (when < piece.size()) {
            branches.push_back({condition, std::exchange(state_, before)});
            if (comparisons.are_complete_with(piece.subspan(when + 1))) {
                state_ = branches.back().state;
                break;
            }
        }
    }
    join(std::move(branches));
}

/// `with s select y <= a when "0", b when others`
void Dataflow::read_selection(Tokens statement) {
    const std::size_t select = next_key(statement, 0, "select");
    const hardware::Bit condition = condition_of(between(statement, 1, select));
    const Tokens rest = statement.subspan(select + (matches(statement, select + 1, {"?"}) ? 2 : 1));
    const std::size_t sign = assignment_sign(rest);
    std::vector<Branch> branches;
    const State before = state_;
    for (const Tokens piece : pieces_of(between(rest, sign + 2, rest.size()), ",")) {
        read_assignment(rest.first(sign), piece.first(find_key(piece, 0, "when")));
        branches.push_back({condition, std::exchange(state_, before)});
    }
    state_ = branches.back().state;
    join(std::move(branches));
}

void Dataflow::read_simple_statement(Tokens statement) {
    constexpr std::array changes_nothing{"assert", "report", "null", "exit", "next"};
    if (statement.empty() || std::ranges::count(changes_nothing, statement[0].key) > 0) {
        return;
    }
    if (statement[0].key == "with") {
        return read_selection(statement);
    }
    const std::size_t sign = assignment_sign(statement);
    if (sign == statement.size() || statement[0].key == "wait") {
        is_timed_ = true;
    } else if (!matches(statement, sign + 2, {"guarded"})) {
        read_assignment(statement.first(sign), statement.subspan(sign + 2));
    }
}

std::size_t Dataflow::read_if(Tokens tokens, std::size_t at, unsigned depth) {
    std::vector<Branch> branches;
    const State before = state_;
    Comparisons comparisons;
    bool is_complete = false;
    while (branches.empty() || matches(tokens, at, {"elsif"})) {
        const std::size_t then = next_key(tokens, at, "then");
        const hardware::Bit condition = condition_of(between(tokens, at + 1, then));
        is_complete |= comparisons.are_complete_with(between(tokens, at + 1, then));
        at = read_statements(tokens, then + 1, depth);
        branches.push_back({condition, std::exchange(state_, before)});
    }
    if (matches(tokens, at, {"else"})) {
        at = read_statements(tokens, at + 1, depth);
    }
    if (is_complete) {
        state_ = branches.back().state;
    }
    join(std::move(branches));
    return at;
}

/// VHDL makes its choices cover every value.
std::size_t Dataflow::read_case(Tokens tokens, std::size_t at, unsigned depth) {
    const std::size_t is = next_key(tokens, at, "is");
    const hardware::Bit condition = condition_of(between(tokens, at + 1, is));
    std::vector<Branch> branches;
    const State before = state_;
    std::uint64_t values_named = 0;
    std::uint64_t values = 0; // Of 0 and 1, if the choices tell.
    for (at = is + 1; matches(tokens, at, {"when"});) {
        const std::size_t arrow = next_key(tokens, at, "=");
        for (const Tokens choice : pieces_of(between(tokens, at + 1, arrow), "|")) {
            ++values_named;
            values = choice.size() == 1 && choice[0].key == "others" ? values : values_like(choice);
        }
        // `when others` may be there only for such values as `U`.
        const bool is_reachable = tokens[at + 1].key != "others" || values_named <= values;
        at = read_statements(tokens, arrow + 2, depth);
        branches.insert(branches.begin(), {condition, std::exchange(state_, before), is_reachable});
    }
    if (!branches.empty()) {
        state_ = branches.back().state;
    }
    join(std::move(branches));
    return at;
}

std::size_t Dataflow::read_loop(Tokens tokens, std::size_t at, unsigned depth) {
    const Scope outer = variables_;
    if (matches(tokens, at, {"for", ""})) {
        declare_variable(tokens[at + 1].key);
    }
    ++loops_;
    has_doubt_ = true;
    at = read_statements(tokens, next_key(tokens, at, "loop") + 1, depth);
    --loops_;
    variables_ = outer;
    return at;
}

std::size_t Dataflow::read_statements(Tokens tokens, std::size_t at, unsigned depth) {
    constexpr std::array closing{"end", "else", "elsif", "when"};
    for (; at < tokens.size() && depth < deepest_statement; at = next_key(tokens, at, ";") + 1) {
        if (matches(tokens, at, {"", ":", ""})) { // A label.
            at += 2;
        }
        const std::string& key = tokens[at].key;
        if (std::ranges::count(closing, key) > 0) {
            return at;
        }
        if (key == "if") {
            at = read_if(tokens, at, depth + 1);
        } else if (key == "case") {
            at = read_case(tokens, at, depth + 1);
        } else if (key == "for" || key == "while" || key == "loop") {
            at = read_loop(tokens, at, depth + 1);
        } else {
            read_simple_statement(between(tokens, at, next_key(tokens, at, ";")));
        }
    }
    throw NotUnderstood();
}

void Dataflow::finish(hardware::Process process) {
    for (const auto& [name, bit] : variables_) {
        state_.erase(bit);
    }
    for (auto& [bit, assignment] : state_) {
        assignment.value = may_be_absent_ ? or_floating(assignment.value) : assignment.value;
    }
    process.kind = is_timed_ ? hardware::Process::Kind::Clocked : process.kind;
    process.assignments = std::move(state_);
    netlist_.processes.push_back(std::move(process));
}

} // namespace comet2::sim::vhdl
