// A class of submissions, and the rows that `comet2 grade` must give them.
#pragma once

#include "tests/support/user_cores.hpp"

#include <thread>

namespace comet2::test {

using Row = std::map<std::string, std::string>;

struct Student {
    std::string name;
    Files files;
    std::string result;
    std::string note;   ///< A part of it.
    std::string blamed; ///< Empty if that is open.
    std::string cell;   ///< The name as the spreadsheet must show it, if that differs.
};

std::vector<Row> all_rows_of(const std::string& csv);
/// By name.
std::map<std::string, Row> rows_of(const std::string& csv);

/// Runs `comet2 grade` with these arguments, and gives the rows of its "marks.csv".
std::map<std::string, Row> marks_of(const Workspace& workspace, std::vector<std::string> arguments);

/// An exercise, worth four points, with a right answer and one that earns one point.
inline const std::string sum_cases = R"(entry = "SUM"
max_steps = 1000
[[case]]
name = "of three"
points = 3
data = { TABLE = [1, 2, 3] }
set = { GR1 = "TABLE", GR2 = 3 }
expect = { GR0 = 6 }
[[case]]
name = "of none"
set = { GR0 = 9, GR2 = 0 }
expect = { GR0 = 0 }
)";
inline const std::string right_sum = "SUM START\n LAD GR0,0\nLOOP LD GR2,GR2\n JZE DONE\n"
                                     " SUBL GR2,=1\n ADDA GR0,0,GR1\n LAD GR1,1,GR1\n JUMP LOOP\n"
                                     "DONE RET\n END\n";
inline const std::string wrong_sum = replaced(right_sum, "ADDA", "SUBA");

/// Grades the folder "class" into "marks.csv", and checks every row. Gives what `grade` printed.
std::string grade(const Workspace& workspace, const std::vector<Student>& students,
                  std::vector<std::string> options);

/// A right core that takes hours over the suite.
Files slow_core();

/// Until it goes, signals up to `times` simulations of that student's core.
std::jthread signal_simulation(const Workspace& workspace, const std::string& student, int signal,
                               std::size_t times);

} // namespace comet2::test
