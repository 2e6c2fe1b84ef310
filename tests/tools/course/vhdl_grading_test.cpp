// `comet2 grade` marks VHDL, and keeps it to its own folder.
#include "tests/support/catch.hpp"
#include "tests/tools/course/students.hpp"

namespace comet2::test {
namespace {

Files vhdl_that_runs(const std::string& declarations, const std::string& statements) {
    Files files = files_in("tests/cores/vhdl");
    files["core.vhd"] = replaced(files["core.vhd"], "end architecture;",
                                 "process use std.textio.all; variable l : line; " + declarations +
                                     " begin " + statements + " wait; end process; end;");
    files["own.txt"] = "text\n";
    return files;
}

Files vhdl_that_opens(const std::string& name, const std::string& mode) {
    return vhdl_that_runs("file f : text open " + mode + "_mode is \"" + name + "\";",
                          mode + "line(f, l);");
}

TEST_CASE("a submission in VHDL is marked, gains nothing from other files, and harms none") {
    REQUIRE(can_confine());
    const Workspace workspace;
    const std::string marks = (workspace.path() / workspace.write("old.csv", "last year")).string();
    Files wrong = files_in("tests/cores/vhdl");
    wrong["core.vhd"] =
        replaced(wrong["core.vhd"], "LAD       => GR(r) <= operand", "LAD => GR(r) <= PR");
    const Files calls_c = vhdl_that_runs(
        "procedure p is begin end; attribute foreign of p : procedure is \"VHPIDIRECT getpid\";",
        "p;");
    grade(workspace,
          {{"honest", vhdl_that_opens("own.txt", "read"), "passed"},
           {"logs", vhdl_that_opens("own.txt", "write"), "passed"},
           {"wrong", wrong, "failed", "", "LAD"},
           {"reads", vhdl_that_opens(marks, "read"), "not built", "cannot open"},
           {"writes", vhdl_that_opens(marks, "write"), "not built", "cannot open"},
           {"calls C", calls_c, "refused", "foreign"}},
          {"--stage", "load-store", "--similarity", "alike.csv"});
    CHECK_THAT(workspace.read("alike.csv"), Contains("honest,logs,") && Contains("honest,wrong,"));
    CHECK(workspace.read("old.csv") == "last year");
    CHECK(workspace.read("class/logs/own.txt") == "text\n");
}

} // namespace
} // namespace comet2::test
