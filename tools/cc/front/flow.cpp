// Joins the statements into a graph, and searches it from the function's start.
#include "tools/cc/front/flow.hpp"

#include "tools/cc/front/typing.hpp"

#include <set>

namespace comet2::cc {
namespace {

bool never_finishes(const Node& expression) {
    switch (expression.kind) {
    case Node::Kind::Call: {
        const Object* callee = callee_of(expression);
        return callee && (callee->is_from_library() ? callee->library->ends_the_run()
                                                    : callee->never_returns);
    }
    case Node::Kind::Cast: return never_finishes(expression[0]);
    case Node::Kind::Comma: return never_finishes(expression[0]) || never_finishes(expression[1]);
    case Node::Kind::Conditional: // As in assert(0).
        return expression[0].constant &&
               never_finishes(expression[*expression[0].constant != 0 ? 1 : 2]);
    default: return false;
    }
}

/// Its points are the function's labels, by their numbers, and then the places between statements.
class FlowGraph {
public:
    explicit FlowGraph(const Object& function)
        : next_(static_cast<std::size_t>(function.labels) + 1), start_(new_point()),
          returned_(new_point()), end_(follow(*function.body, start_)) {}

    Endings endings() const {
        std::set<int> reached{start_};
        for (std::vector<int> waiting{start_}; !waiting.empty();) {
            const auto point = static_cast<std::size_t>(waiting.back());
            waiting.pop_back();
            std::ranges::copy_if(next_[point], std::back_inserter(waiting),
                                 [&](int next) { return reached.insert(next).second; });
        }
        return {reached.contains(returned_), reached.contains(end_)};
    }

private:
    int new_point() {
        next_.emplace_back();
        return static_cast<int>(next_.size()) - 1;
    }

    int join(int from, int to) {
        next_[static_cast<std::size_t>(from)].push_back(to);
        return to;
    }

    /// Where the run is if `test` comes out so. Nothing leads there if it cannot.
    int branch(int from, const Node& test, bool outcome) {
        return test.constant && (*test.constant != 0) != outcome ? new_point() : from;
    }

    /// Gives the point after the statement.
    int follow(const Node& node, int at) {
        switch (node.kind) {
        case Node::Kind::Block:
            for (const NodePtr& statement : node.children) {
                at = follow(*statement, at);
            }
            return at;
        case Node::Kind::If: return follow_if(node, at);
        case Node::Kind::While: return follow_loop(node, node[0], node[1], at);
        case Node::Kind::For: return follow_loop(node, node[1], node[3], at);
        case Node::Kind::Do: return follow_loop(node, node[1], node[0], at);
        case Node::Kind::Switch:
            for (const auto& [value, label] : node.cases) {
                join(at, label);
            }
            join(at, node.continue_label);
            return join(follow(node[1], new_point()), node.label);
        case Node::Kind::Label: return join(at, node.label);
        case Node::Kind::Goto: join(at, node.label); return new_point();
        case Node::Kind::Return: join(at, returned_); return new_point();
        default: return never_finishes(node) ? new_point() : at;
        }
    }

    int follow_if(const Node& node, int at) {
        const int after = new_point();
        std::size_t n = 0;
        for (; n + 1 < node.children.size(); n += 2) {
            join(follow(node[n + 1], branch(at, node[n], true)), after);
            at = branch(at, node[n], false);
        }
        return join(n < node.children.size() ? follow(node[n], at) : at, after);
    }

    int follow_loop(const Node& loop, const Node& test, const Node& body, int at) {
        const int top = new_point();
        join(at, loop.kind == Node::Kind::Do ? top : loop.continue_label);
        join(follow(body, top), loop.continue_label);
        join(branch(loop.continue_label, test, true), top);
        return join(branch(loop.continue_label, test, false), loop.label);
    }

    std::vector<std::vector<int>> next_;
    int start_;
    int returned_;
    int end_;
};

} // namespace

Endings endings_of(const Object& function) {
    return FlowGraph(function).endings();
}

} // namespace comet2::cc
