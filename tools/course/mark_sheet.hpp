// A class's results, as CSV, as JUnit XML and as a table for the terminal.
#pragma once

#include "tools/course/submission.hpp"

namespace comet2::course {

struct MarkSheet {
    enum class Work : std::uint8_t { Cores, Programs };

    /// A stage of the suite, or a case.
    struct Part {
        std::string name;
        double weight = 1;
    };

    Work work = Work::Cores;
    bool has_proofs = false;
    std::vector<Part> parts;
    std::vector<Submission> submissions;

    /// Out of 100: the weighted mean of the parts that apply. A core that does nothing passes
    /// `hardware`, so that stage is worth only as much as the core earned in the others.
    double mark(const Submission& submission) const;

    std::string csv() const;
    /// A suite for each submission, and in it a test for each part.
    std::string junit() const;
    /// A line for each submission, and then the class's most common failures.
    std::string table() const;
};

} // namespace comet2::course
