// Runs `comet2 grade`, and reads its mark sheet.
#include "tests/tools/course/students.hpp"

#include "tests/support/catch.hpp"

#include "comet2/base/text.hpp"

#include <csignal>
#include <fstream>
#include <set>

namespace comet2::test {
namespace {

std::vector<std::string> cells_of(std::string_view line) {
    std::vector<std::string> cells(1);
    bool quoted = false;
    char last = 0;
    for (const char c : line) {
        quoted = quoted != (c == '"');
        if (c == ',' && !quoted) {
            cells.emplace_back();
        } else if (c != '"' || (quoted && last == '"')) {
            cells.back() += c;
        }
        last = c;
    }
    return cells;
}

void check_row(const Student& student, const Row& row) {
    CHECK(row.at("result") == student.result);
    CHECK_THAT(row.at("note"), Contains(student.note));
    CHECK((student.blamed.empty() || row.at("blamed") == student.blamed));
    CHECK((row.at("mark") == "100.0") == (student.result == "passed"));
    if (student.result == "passed" || student.result == "incomplete") {
        CHECK(std::stod(row.at("cpi")) >= 1);
        CHECK(row.at("blamed").empty());
    } else if (student.result != "failed") {
        CHECK(row.at("mark") == "0.0");
    }
}

} // namespace

std::vector<Row> all_rows_of(const std::string& csv) {
    const std::vector<std::string_view> lines = split_lines(body_of(csv));
    const std::vector<std::string> header = cells_of(lines.at(0));
    std::vector<Row> rows;
    for (std::size_t n = 1; n < lines.size(); ++n) {
        const std::vector<std::string> cells = cells_of(lines[n]);
        REQUIRE(cells.size() == header.size());
        Row& row = rows.emplace_back();
        for (std::size_t column = 0; column < cells.size(); ++column) {
            row[header[column]] = cells[column];
        }
    }
    return rows;
}

std::map<std::string, Row> rows_of(const std::string& csv) {
    const std::string first_column = cells_of(split_lines(body_of(csv)).at(0)).at(0);
    std::map<std::string, Row> rows;
    for (const Row& row : all_rows_of(csv)) {
        rows[row.at(first_column)] = row;
    }
    return rows;
}

std::map<std::string, Row> marks_of(const Workspace& workspace,
                                    std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"grade", "--csv", "marks.csv"});
    const Finished finished = workspace.comet2(arguments);
    INFO(finished.errors);
    REQUIRE(finished.status == 0);
    return rows_of(workspace.read("marks.csv"));
}

std::string grade(const Workspace& workspace, const std::vector<Student>& students,
                  std::vector<std::string> options) {
    for (const Student& student : students) {
        write_all(workspace, "class/" + student.name, student.files);
    }
    options.insert(options.begin(),
                   {comet2_executable().string(), "grade", "class", "--csv", "marks.csv"});
    Command command = workspace.command(options);
    command.timeout = std::chrono::hours(1);
    const Finished finished = run_process(command);
    INFO(finished.output << finished.errors);
    REQUIRE(finished.status == 0);

    const std::map<std::string, Row> rows = rows_of(workspace.read("marks.csv"));
    CHECK(rows.size() == students.size());
    for (const Student& student : students) {
        INFO(student.name);
        check_row(student, rows.at(student.cell.empty() ? student.name : student.cell));
    }
    return finished.output;
}

Files slow_core() {
    return small_core_with(R"(
        integer turn;
        always @(posedge clk)
            for (turn = 0; turn < 1000000; turn = turn + 1) if ($random == turn) $write("");)");
}

std::jthread signal_simulation(const Workspace& workspace, const std::string& student, int signal,
                               std::size_t times) {
    const std::string sign =
        "COMET2_GRADED_FOLDER=" + (canonical(workspace.path()) / "class" / student).string();
    return std::jthread([=](const std::stop_token& stop) {
        std::set<pid_t> signalled;
        while (!stop.stop_requested() && signalled.size() < times) {
            for (const auto& process : std::filesystem::directory_iterator("/proc")) {
                const pid_t id = std::atoi(process.path().filename().c_str());
                std::ifstream environment(process.path() / "environ");
                for (std::string variable; id > 1 && std::getline(environment, variable, '\0');) {
                    if (variable == sign && signalled.insert(id).second) {
                        kill(id, signal);
                    }
                }
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
    });
}

} // namespace comet2::test
