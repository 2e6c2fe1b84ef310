// `comet2 test`, and the ways in which run, sim and debug start a subroutine.
#include "tests/support/command.hpp"

#include "tests/support/catch.hpp"

#include <nlohmann/json.hpp>

using namespace comet2;

namespace {

struct Homework : test::Workspace {
    Homework() {
        write("my sum.cas", "MAIN START\n RET\n END\n"
                            "SUM START\n IN B,N\n LD GR0,0,GR1\n ADDA GR0,N\n RET\nB DS 9\nN DS 1\n"
                            " END\n");
        write("c.toml", R"(entry = "SUM"
keeps = ["GR3"]
set = { GR1 = "T" }
[[case]]
name = "right"
data = { T = [5] }
input = "ab"
expect = { GR0 = 7 }
[[case]]
name = "it's <wrong> & $HOME"
points = 3
data = { T = [40, 41] }
input = "abc"
expect = { GR0 = 1 }
)");
    }

    /// Gives `commands` to the debugger that a failure has suggested.
    std::string debug_as_told(const Finished& run, const std::string& commands) const {
        const std::size_t first = run.errors.find("comet2 debug ") + 6;
        const std::string words = run.errors.substr(first, run.errors.find('\n', first) - first);
        return run_process(
                   command({"sh", "-c", "\"$0\"" + words, test::comet2_executable()}, commands))
            .errors;
    }
};

} // namespace

TEST_CASE("the debug command of a failure starts at that case, with its tables and input") {
    const Homework here;
    std::vector<std::vector<std::string>> machines{{"--origin", "256"}};
#if COMET2_HAVE_CORES
    machines.push_back({"--core", "fast", "--stalls"});
#endif
    for (std::vector<std::string> arguments : machines) {
        arguments.insert(arguments.begin(), {"test", "my sum.cas", "--cases", "c.toml"});
        const Finished run = here.comet2(arguments);
        CHECK(run.status == 3);
        CHECK_THAT(run.errors, Contains("1 of 2 cases passed, for a mark of 25."));
        CHECK_THAT(here.debug_as_told(run, "print T/2, GR3\ncontinue\nrun\nprint GR0\n"),
                   Contains("IN B,N") && Contains("signed 41") && Contains("GR3 = #5A53") &&
                       Contains("GR0 = #002B"));
    }
}

TEST_CASE("the reports hold each case, and its name stays text") {
    const Homework here;
    here.comet2(
        {"test", "my sum.cas", "--cases", "c.toml", "--report", "r.json", "--junit", "r.xml"});
    const auto report = nlohmann::json::parse(here.read("r.json"));
    CHECK(report["mark"] == 25);
    CHECK(report["words"] == 28);
    CHECK(report["cases"][0]["instructions"] == 10);
    CHECK(report["cases"][1]["result"] == "wrong");
    CHECK(report["cases"][1]["differences"][0]["line"] == 7);
    CHECK_THAT(here.read("r.xml"),
               !Contains("<wrong") && Contains("$HOME") && Contains("failures=\"1\""));
    CHECK(here.comet2({"test", "my sum.cas", "--cases", "c.toml", "--case", "1"}).status == 0);
    CHECK(here.comet2({"test", "my sum.cas", "--cases", "c.toml", "--report", "c.toml"}).status ==
          2);
}

TEST_CASE("after a recording the model answer passes") {
    const Homework here;
    CHECK_THAT(here.comet2({"test", "my sum.cas", "--cases", "c.toml", "--record"}).errors,
               Contains("GR0 = 43, in place of 1"));
    CHECK(here.comet2({"test", "my sum.cas", "--cases", "c.toml"}).status == 0);
}

TEST_CASE("a function of C is called by its name, with no main, and blamed by its line") {
    const test::Workspace here;
    here.write("f.c", "#include <stdio.h>\n#include <string.h>\nint call_count;\n"
                      "int text_length(char *s) {\n    call_count++;\n    printf(\"%s!\\n\", s);\n"
                      "    return strlen(s);\n}\n");
    const std::string keys = "entry = 'text_length'\n[[case]]\nname = 'a'\ndata = { S = 'abc' }\n"
                             "set = { GR1 = 'S', call_count = 4 }\n";
    here.write("right.toml", keys + "output = 'abc!'\nexpect = { GR0 = 3, call_count = 5 }");
    here.write("wrong.toml", keys + "output = 'abc?'");
    CHECK(here.comet2({"test", "f.c", "--cases", "right.toml"}).status == 0);
    CHECK_THAT(here.comet2({"test", "f.c", "--cases", "wrong.toml"}).errors,
               Contains("written by f.c:6: printf"));
    CHECK_THAT(here.comet2({"run", "f.c", "--entry", "text_length", "--data", "S='it''s, ok'",
                            "--set", "GR1=S+1"})
                   .output,
               Contains("t's, ok!\n"));
}

TEST_CASE("C may write a katakana as its byte of JIS X 0201, or in UTF-8") {
    const test::Workspace here;
    here.write("f.c", "#include <stdio.h>\nint main(void) { putchar(0xB1); puts(\"ｲ\"); }");
    here.write("right.toml", "[[case]]\nname = 'a'\noutput = 'ｱｲ'\n");
    here.write("wrong.toml", "[[case]]\nname = 'a'\noutput = 'ｲｲ'\n");
    CHECK(here.comet2({"test", "f.c", "--cases", "right.toml"}).status == 0);
    CHECK(here.comet2({"test", "f.c", "--cases", "wrong.toml"}).status != 0);
    CHECK(here.comet2({"test", "f.c", "--cases", "wrong.toml", "--record"}).status == 0);
    CHECK_THAT(here.read("wrong.toml"), Contains("\"ｱｲ\\n\""));
}

TEST_CASE("run and sim take an entry, tables and lists of words") {
    const Homework here;
    std::vector<std::string> commands{"run"};
#if COMET2_HAVE_CORES
    commands.emplace_back("sim");
#endif
    for (const std::string& command : commands) {
        CHECK_THAT(here.comet2({command, "my sum.cas", "--entry", "SUM", "--data", "T=7,-1,U=T",
                                "--set", "B='xy',3,GR1=T", "--print", "GR0,T,U,B/3"})
                       .errors,
                   Contains("GR0=#0006 (6)\nT=#0007 (7), #FFFF (-1)\nU=#3000 (12288)\n"
                            "B=#0078 (120), #0079 (121), #0003 (3)\n"));
    }
    for (const char* wrong : {"--entry=SUN", "--set=N=1,2", "--set=GR1=1,2", "--data=GR1=1",
                              "--data=S=ABC", "--data=S='ABC", "--data=5"}) {
        CAPTURE(wrong);
        CHECK(here.comet2({"run", "my sum.cas", wrong}).status == 2);
    }
}

TEST_CASE("a transcript has the lines of the Kyoto course's expected files") {
    const test::Workspace here;
    here.write("p.cas", "P START\n OUT A,=2\n IN B,N\n OUT B,=0\n IN B,N\n IN B,N\n DIVA GR1,GR2\n"
                        " SVC 2\nA DC 97,10\nB DS 9\nN DS 1\n END\n");
    CHECK(here.comet2({"run", "p.cas", "--dialect", "kit", "--transcript"}, "+1\r\n\r\n").output ==
          "OUT> a\nIN> +1\nOUT> \nIN> \nError: Division by zero in DIVA.\nProgram finished (SVC "
          "2)\n");
    here.write("p.c",
               "#include <stdio.h>\nint main(void) { int n; printf(\"n? \"); "
               "scanf(\"%d\", &n); printf(\"%d\\n\", n); putchar('x'); puts(\"y\\nz\"); }\n");
    CHECK(here.comet2({"run", "p.c", "--transcript"}, "12\n").output ==
          "OUT> n? \nIN> 12\nOUT> 12\nOUT> xy\nOUT> z\n");
}
