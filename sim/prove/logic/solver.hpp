// Puts questions to a SAT solver, which runs as a program of its own.
#pragma once

#include "sim/prove/logic/question.hpp"

#include <atomic>

namespace comet2::prove {

class Solver {
public:
    /// Throws InputError if ABC is not installed.
    explicit Solver(const std::atomic<bool>& stop);

    /// From now on Bitwuzla takes over a question on which ABC has had so many conflicts. Gives
    /// false if it is installed neither as a command nor as a Python module.
    bool use_bitwuzla_after(unsigned conflicts);

    /// Values for the inputs that make `goal` 1, or nothing if there are none. Throws Interrupted
    /// once `stop` is set, and InputError if the solver gives no answer.
    std::optional<Solution> solve(const Logic& logic, Bit goal) const;

    /// The same, but it gives up soon. So nothing is no proof of anything.
    std::optional<Solution> try_briefly(const Logic& logic, Bit goal) const;

private:
    struct Answer {
        bool is_decided = false;
        std::optional<Solution> solution;
    };

    Answer ask_abc(const Question& question, const std::string& script) const;
    Answer ask_bitwuzla(const Question& question) const;

    const std::atomic<bool>* stop_;
    std::string abc_;
    unsigned most_conflicts_ = 0;       ///< For ABC. 0 is no limit.
    std::vector<std::string> bitwuzla_; ///< Its command, if it is to be used.
};

} // namespace comet2::prove
