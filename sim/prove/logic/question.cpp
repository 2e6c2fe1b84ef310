// Cuts a question out of the graph, and writes it in the solvers' formats.
#include "sim/prove/logic/question.hpp"

#include <fmt/format.h>

#include <map>

namespace comet2::prove {
namespace {

/// For each node, whether `goal` depends on it.
std::vector<bool> cone_of(const Logic& logic, Literal goal) {
    std::vector<bool> is_used(goal / 2 + 1);
    is_used.back() = true;
    for (std::size_t n = is_used.size(); n-- > 1;) {
        if (const Logic::Node node = logic.nodes()[n]; is_used[n] && !node.is_input()) {
            is_used[node.left / 2] = is_used[node.right / 2] = true;
        }
    }
    return is_used;
}

/// The nodes whose values follow at once from `goal` being 1.
std::map<std::size_t, bool> premises_of(const Logic& logic, Literal goal) {
    std::map<std::size_t, bool> values;
    for (std::vector<Literal> todo{goal}; !todo.empty();) {
        const Literal literal = todo.back();
        todo.pop_back();
        const Logic::Node node = logic.nodes()[literal / 2];
        const bool is_new = values.emplace(literal / 2, literal % 2 == 0).second;
        if (is_new && literal % 2 == 0 && !node.is_input()) {
            todo.insert(todo.end(), {node.left, node.right});
        }
    }
    return values;
}

void append_delta(std::string& bytes, Literal delta) {
    for (; delta >= 0x80; delta >>= 7) {
        bytes += static_cast<char>(delta | 0x80);
    }
    bytes += static_cast<char>(delta);
}

} // namespace

Question::Question(const Logic& logic, Bit goal) : source_(logic), source_goal_(goal), goal_(goal) {
    // Each pass can uncover more premises. The last only drops the gates that are left unused.
    constexpr unsigned passes = 4;
    rebuild(logic, true);
    for (unsigned pass = 2; pass <= passes; ++pass) {
        rebuild(*logic_, pass < passes);
    }
}

void Question::rebuild(const Logic& from, bool uses_premises) {
    auto to = std::make_unique<Logic>();
    const std::vector<bool> is_used = cone_of(from, goal_.literal);
    Bits copies(is_used.size());
    std::vector<std::size_t> inputs;
    for (std::size_t n = 1; n < is_used.size(); ++n) {
        if (is_used[n] && from.nodes()[n].is_input()) {
            copies[n] = to->input();
            inputs.push_back(&from == &source_ ? n : inputs_[n - 1]);
        }
    }

    const auto copy_of = [&](Literal literal) {
        return literal % 2 == 0 ? copies[literal / 2] : !copies[literal / 2];
    };
    const auto premises =
        uses_premises ? premises_of(from, goal_.literal) : std::map<std::size_t, bool>();
    Bit required = true;
    auto premise = premises.upper_bound(0);
    for (std::size_t n = 1; n < is_used.size(); ++n) {
        if (const Logic::Node node = from.nodes()[n]; is_used[n] && !node.is_input()) {
            copies[n] = copy_of(node.left) & copy_of(node.right);
        }
        if (premise != premises.end() && premise->first == n) {
            required &= premise->second ? copies[n] : !copies[n];
            copies[n] = premise->second;
            ++premise;
        }
    }
    goal_ = required & copy_of(goal_.literal);
    inputs_ = std::move(inputs);
    logic_ = std::move(to);
}

std::string Question::aiger() const {
    const std::vector<Logic::Node>& nodes = logic_->nodes();
    std::string bytes = fmt::format("aig {} {} 0 1 {}\n{}\n", nodes.size() - 1, inputs_.size(),
                                    nodes.size() - 1 - inputs_.size(), goal_.literal);
    for (std::size_t n = inputs_.size() + 1; n < nodes.size(); ++n) {
        append_delta(bytes, static_cast<Literal>(2 * n) - nodes[n].right);
        append_delta(bytes, nodes[n].right - nodes[n].left);
    }
    return bytes;
}

std::string Question::smt() const {
    const auto term = [](Literal literal) {
        return literal % 2 == 0 ? fmt::format("n{}", literal / 2)
                                : fmt::format("(not n{})", literal / 2);
    };
    std::string text = fmt::format("(set-option :produce-models true)\n(set-logic QF_BV)\n"
                                   "(declare-const inputs (_ BitVec {}))\n",
                                   inputs_.size());
    for (std::size_t n = 1; n < logic_->nodes().size(); ++n) {
        const Logic::Node node = logic_->nodes()[n];
        text += fmt::format("(define-fun n{} () Bool {})\n", n,
                            node.is_input()
                                ? fmt::format("(= ((_ extract {0} {0}) inputs) #b1)", n - 1)
                                : fmt::format("(and {} {})", term(node.left), term(node.right)));
    }
    return text +
           fmt::format("(assert {})\n(check-sat)\n(get-value (inputs))\n", term(goal_.literal));
}

std::optional<Solution> Question::solution(const std::vector<bool>& values) const {
    if (values.size() != inputs_.size()) {
        return std::nullopt;
    }
    std::vector<bool> by_node(source_.nodes().size());
    for (std::size_t n = 0; n < inputs_.size(); ++n) {
        by_node[inputs_[n]] = values[n];
    }
    const Solution solution(source_, std::move(by_node));
    return solution[source_goal_] ? std::optional(solution) : std::nullopt;
}

} // namespace comet2::prove
