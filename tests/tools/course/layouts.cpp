// Writes such an export, and marks it.
#include "tests/tools/course/layouts.hpp"

#include "tests/support/catch.hpp"

#include <sstream>

namespace comet2::test {

Files answers_at(const std::string& paths) {
    const std::map<char, std::string> programs{{'!', replaced(right_sum, "SUM", "ELSE")},
                                               {'>', "SUM START\n JUMP ELSE\n END\n"},
                                               {'_', "SUM START\n RET\n END\n"}};
    Files files;
    std::istringstream list(paths);
    for (std::string path; std::getline(list, path, '|');) {
        if (programs.contains(path[0])) {
            files[path.substr(1)] = programs.at(path[0]);
        } else {
            files[path] = path.ends_with(".pdf") || path.ends_with(".xlsx") ? "text" : right_sum;
        }
    }
    return files;
}

Graded graded(const Files& files, std::vector<std::string> options) {
    const Workspace workspace;
    workspace.write("sum.toml", sum_cases);
    write_all(workspace, "class", files);
    const bool is_packed = files.contains("export.zip");
    options.insert(options.begin(),
                   {"grade", is_packed ? "class/export.zip" : "class", "--csv", "marks.csv"});
    Graded result{.errors = workspace.comet2(options).errors};
    if (workspace.has("marks.csv")) {
        for (const Row& row : all_rows_of(workspace.read("marks.csv"))) {
            result.rows += (result.rows.empty() ? "" : "|") + row.at("submission");
            result.rows += row.at("mark").empty() ? "?" : row.at("mark") == "0.0" ? "!" : "";
        }
    }
    return result;
}

void check_layouts(const std::vector<std::pair<const char*, const char*>>& layouts) {
    for (const auto& [paths, rows] : layouts) {
        INFO(paths);
        CHECK(graded(answers_at(paths)).rows == rows);
    }
}

} // namespace comet2::test
