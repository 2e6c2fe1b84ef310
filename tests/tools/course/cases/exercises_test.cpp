// Each exercise's cases tell its model answer from no answer, and from the mistakes in
// mistakes.txt.
#include "tools/course/cases/exercises.hpp"

#include "comet2/base/files.hpp"
#include "comet2/base/text.hpp"
#include "tests/support/command.hpp"
#include "tests/tools/course/cases/testing.hpp"

#include <regex>

using namespace comet2;

namespace {

const std::vector<cases::Exercise>& all_exercises() {
    static const auto all = cases::exercises_in(test::source_directory() / cases::exercises_folder);
    return all;
}

double mark_of(const cases::Exercise& exercise, const std::string& source) {
    const casl::Result assembled = casl::assemble({{"answer.cas", source}}, {.strict = true});
    INFO((assembled.diagnostics.empty() ? "" : render(assembled.diagnostics[0])));
    REQUIRE(assembled.diagnostics.empty());
    return cases::run_cases(test::cases_in(read_file(exercise.cases())), *assembled.program).mark();
}

/// Without comments, and with one blank between words.
std::string bare(const std::string& source) {
    return std::regex_replace(std::regex_replace(source, std::regex(" *;.*"), ""), std::regex(" +"),
                              " ");
}

std::string as_lines(const std::string& text) {
    return std::regex_replace(text, std::regex("/"), "\n");
}

} // namespace

TEST_CASE("every model answer scores 100, and every starter 0") {
    CHECK(all_exercises().size() == 20);
    for (const cases::Exercise& exercise : all_exercises()) {
        CAPTURE(exercise.name);
        CHECK(mark_of(exercise, read_file(exercise.answer())) == 100);
        CHECK(mark_of(exercise, read_file(exercise.starter())) == 0);
    }
}

TEST_CASE("every exercise catches at least two typical mistakes") {
    const std::string list =
        read_file(test::source_directory() / "tests/tools/course/cases/mistakes.txt");
    for (const cases::Exercise& exercise : all_exercises()) {
        const std::regex row("\n" + exercise.name + R"( \| (.*) \| (.*) \| (.*))");
        int count = 0;
        for (std::sregex_iterator mistake(list.begin(), list.end(), row), end; mistake != end;
             ++mistake, ++count) {
            CAPTURE(exercise.name, mistake->str(1));
            std::string source = bare(read_file(exercise.answer()));
            const std::string right = as_lines(mistake->str(2));
            REQUIRE(source.find(right) != std::string::npos);
            source.replace(source.find(right), right.size(), as_lines(mistake->str(3)));
            CHECK(mark_of(exercise, source) < 100);
        }
        CHECK(count >= 2);
    }
}

TEST_CASE("an answer in C must keep the tables, but not the registers") {
    const test::Workspace here;
    REQUIRE(here.comet2({"new", "work", "--exercise", "total"}).status == 0);
    const std::string start = "int total(int *p, int n) { int sum = 0; while (n--) { sum += *p; ";
    here.write("right.c", start + "p++; } return sum; }");
    here.write("wrong.c", start + "*p++ = 0; } return sum; }");
    CHECK(here.comet2({"test", "right.c", "--cases", "work/cases.toml"}).status == 0);
    CHECK_THAT(here.comet2({"test", "wrong.c", "--cases", "work/cases.toml"}).errors,
               Contains("must be kept") && !Contains("GR1 must"));
}

TEST_CASE("an exercise is handed out with both statements and without its answer") {
    const test::Workspace here;
    for (const cases::Exercise& exercise : all_exercises()) {
        const std::string& name = exercise.name;
        REQUIRE(here.comet2({"new", name, "--exercise", name}).status == 0);
        CHECK(std::distance(std::filesystem::directory_iterator(here.path() / name), {}) == 4);
        CHECK(here.read(name + '/' + name + ".cas") == read_file(exercise.starter()));
        const std::string command = "comet2 test " + name + ".cas --cases cases.toml";
        CHECK_THAT(here.read(name + "/README.md"), Contains(command));
        CHECK_THAT(here.read(name + "/README.ja.md"), Contains(command) && Contains("ください"));
    }
    here.write("sum/sum.cas", "my work");
    CHECK(here.comet2({"new", "sum", "--exercise", "sum"}).status == 1);
    CHECK(here.read("sum/sum.cas") == "my work");
    CHECK_THAT(here.comet2({"new", "x", "--exercise", "?"}).errors, Contains("A recursive sort"));
}
