// One question for a solver: can this bit be 1? It holds only the gates that matter to that.
#pragma once

#include "sim/prove/logic/logic.hpp"

#include <memory>
#include <optional>
#include <string>

namespace comet2::prove {

class Question {
public:
    /// Where `goal` is `a & b`, the rest of it is simplified with `a` and `b` as 1. So a question
    /// about one opcode loses the logic of all the others.
    Question(const Logic& logic, Bit goal);

    /// If it is a constant, no solver is needed.
    Bit goal() const { return goal_; }
    std::size_t input_count() const { return inputs_.size(); }

    /// The binary AIGER format, with the goal as the one output.
    std::string aiger() const;
    /// SMT-LIB, which asks for the values of the inputs as one bit vector, the last input first.
    std::string smt() const;

    /// From a value for each input, in order. Nothing if they do not make the goal 1.
    std::optional<Solution> solution(const std::vector<bool>& values) const;

private:
    void rebuild(const Logic& from, bool uses_premises);

    const Logic& source_;
    Bit source_goal_;
    std::unique_ptr<Logic> logic_; ///< Its inputs come first.
    Bit goal_;
    std::vector<std::size_t> inputs_; ///< Their nodes in `source_`.
};

} // namespace comet2::prove
