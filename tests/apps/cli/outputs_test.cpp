// No output of any command replaces a file that the user would miss.
#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"

#include <map>
#include <regex>
#include <set>
#include <sstream>

using namespace comet2;

namespace {

using Words = std::vector<std::string>;

/// A folder with a file of each kind that people write by hand.
struct Coursework : test::Workspace {
    Coursework() {
        write("main.cas", "MAIN START\n CALL LIB\n RET\n END\n");
        write("lib.cas", "LIB START\n RET\n END\n");
        write("answer.txt", "OTHER START\n RET\n END\n");
        write("main.c", "#include \"sizes.h\"\nint main(void) { return SIZE; }\n");
        write("sizes.h", "#define SIZE 3\n");
        write("cases.toml", "[[case]]\nname = \"quiet\"\noutput = \"\"\n");
        comet2({"new", "class/lab"});
        std::filesystem::create_symlink("main.cas", path() / "link.json");
    }

    std::map<std::string, std::string> snapshot() const {
        std::map<std::string, std::string> files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(path())) {
            if (entry.is_regular_file()) {
                files[entry.path()] = read(entry.path());
            }
        }
        return files;
    }
};

struct Writer {
    Words command;
    Words options; ///< Those that name an output.
};

const std::vector<Writer> writers{
    {{"asm", "main.c"}, {"--output"}},
    {{"disasm", "main.c"}, {"--output"}},
    {{"cc", "main.c"}, {"--output"}},
    {{"standalone", "main.c"}, {"--output"}},
    {{"run", "main.c"}, {"--report"}},
    {{"test", "main.c", "--cases", "cases.toml"}, {"--report", "--junit"}},
#if COMET2_HAVE_CORES
    {{"sim", "main.c"}, {"--report", "--wave", "--html", "--kanata"}},
    {{"check", "--core", "class/lab"}, {"--out", "--report", "--junit"}},
    {{"fuzz", "--core", "class/lab"}, {"--out", "--report"}},
    {{"prove", "--core", "class/lab"}, {"--out", "--report"}},
    {{"flatten", "--core", "class/lab"}, {"--output"}},
    {{"grade", "class"}, {"--csv", "--junit", "--feedback", "--similarity"}},
#endif
#if COMET2_HAVE_BOARD
    {{"board"}, {"--link", "--wave"}},
#endif
};

Words with(Words command, const Words& more) {
    command.insert(command.end(), more.begin(), more.end());
    return command;
}

} // namespace

TEST_CASE("no output option replaces a source, a header or a file of a core") {
    const Coursework here;
    const auto before = here.snapshot();
    for (const Writer& writer : writers) {
        for (const std::string& option : writer.options) {
            for (const char* name : {"main.cas", "answer.txt", "main.c", "sizes.h", "link.json",
                                     "class/lab/my_core.v"}) {
                const Finished run = here.comet2(with(writer.command, {option, name}));
                CAPTURE(writer.command, option, name, run.errors);
                CHECK(run.status == (option == "--link" ? 1 : 2));
                REQUIRE(here.snapshot() == before);
            }
        }
    }
}

TEST_CASE("no two outputs share a name") {
    const Coursework here;
    const auto before = here.snapshot();
    for (const Writer& writer : writers) {
        for (const std::string& one : writer.options) {
            for (const std::string& other : writer.options) {
                if (one >= other) {
                    continue;
                }
                const Finished run =
                    here.comet2(with(writer.command, {one, "out.fst", other, "class/../out.fst"}));
                CAPTURE(writer.command, one, other);
                CHECK(run.status == 2);
                CHECK_THAT(run.errors, Contains("two outputs"));
                REQUIRE(here.snapshot() == before);
                std::filesystem::remove(here.path() / "out.fst"); // An empty folder, at most.
            }
        }
    }
}

TEST_CASE("an output never replaces an input, even one with an output's extension") {
    const Coursework here;
    here.write("table.hex", "1, 2\n");
    here.write("table.c", "int t[] = {\n#include \"table.hex\"\n};\nint main(void) {}\n");
    here.write("lines.json", "[1]\n");
    const auto before = here.snapshot();
    CHECK(here.comet2({"asm", "table.c", "-o", "table.hex"}).status == 2);
    CHECK(run_process(here.command({"sh", "-c", "\"$0\" run lib.cas --report $1 <$1",
                                    test::comet2_executable(), "lines.json"}))
              .status == 2);
    CHECK(here.snapshot() == before);
}

TEST_CASE("neither a dash nor the next option is taken for an output's name") {
    const Coursework here;
    const auto before = here.snapshot();
    CHECK(here.comet2({"run", "lib.cas", "--report", "-"}).output.starts_with("{\"gr\":"));
    CHECK(here.comet2({"run", "lib.cas", "--report", "--trace"}).status == 2);
    CHECK(here.snapshot() == before);
}

TEST_CASE("a command replaces what it wrote before, under any name") {
    const Coursework here;
    here.write("silent.c", "int main(void) {\n    return 0;\n}\n");
    here.write("data.c", "int table[] = {1, 2};\n");
    std::vector<Words> commands{{"standalone", "main.c", "-o"},
                                {"standalone", "main.c", "--preload", "4096,256", "-o"},
                                {"disasm", "main.c", "-o"},
                                {"disasm", "lib.cas", "--origin", "9", "-o"},
                                {"cc", "data.c", "-o"},
                                {"cc", "silent.c", "-o"},
                                {"cc", "main.c", "--with-runtime", "-o"},
                                {"cc", "-e", "a=b+1;", "-o"},
                                {"test", "main.c", "--cases", "cases.toml", "--report"},
                                {"test", "main.c", "--cases", "cases.toml", "--junit"},
                                {"run", "main.c", "--report"}};
    for (const char* format : {"com", "hex", "mif", "coe", "ihex"}) {
        commands.push_back({"asm", "lib.cas", "-f", format, "-o"});
    }
    for (const char* stage : {"tokens", "tree", "dot", "quads", "optimised", "casl"}) {
        for (const Words& input : {Words{"main.c"}, Words{"data.c"}, Words{"-e", "a=1;"}}) {
            commands.push_back(with(with({"cc"}, input), {"--emit", stage, "-o"}));
        }
    }
#if COMET2_HAVE_CORES
    for (const char* option : {"--report", "--html", "--kanata"}) {
        commands.push_back({"sim", "lib.cas", option});
    }
    for (const char* option : {"--report", "--junit"}) {
        commands.push_back({"check", "--stage", "load-store", option});
    }
    commands.push_back({"fuzz", "--instructions", "1", "--report"});
    commands.push_back({"flatten", "--core", "class/lab", "-o"});
    commands.push_back({"grade", "class", "--stage", "load-store", "--csv"});
    commands.push_back({"grade", "class", "--stage", "load-store", "--junit"});
#endif
    for (const Words& command : commands) {
        for (const int round : {1, 2}) {
            const Finished run = here.comet2(with(command, {"result"}));
            CAPTURE(command, round, run.errors);
            CHECK(run.status == 0);
        }
        std::filesystem::remove(here.path() / "result");
    }
}

#if COMET2_HAVE_CORES && COMET2_HAVE_BOARD

TEST_CASE("the table of writers has every option whose help shows an output") {
    const test::Workspace here;
    std::set<std::string> known;
    for (const Writer& writer : writers) {
        for (const std::string& option : writer.options) {
            known.insert(writer.command[0] + ' ' + option);
        }
    }
    std::set<std::string> found;
    const std::regex output(R"((--output|--out|--feedback|--link|--[a-z]+(?= OUT)) )");
    std::istringstream overview(here.comet2({"--help"}).output);
    for (std::string line; std::getline(overview, line);) {
        if (line.starts_with("  ")) {
            const std::string name = line.substr(2, line.find(' ', 2) - 2);
            const std::string help = here.comet2({name, "--help"}).output;
            for (std::sregex_iterator at(help.begin(), help.end(), output), end; at != end; ++at) {
                found.insert(name + ' ' + at->str(1));
            }
        }
    }
    CHECK(found == known);
}

#endif
#if COMET2_HAVE_CORES

TEST_CASE("a failure replaces its own earlier files, and none that the user has saved") {
    const Coursework here;
    const Words fail{"sim", "lib.cas", "--core", "class/lab"};
    CHECK_THAT(here.comet2(fail).errors, Contains("gtkwave lib.gtkw"));
    CHECK_THAT(here.comet2(fail).errors, Contains("gtkwave lib.gtkw"));

    here.write("lib.gtkw", "[*] my own layout\n");
    const std::string waveform = here.read("lib.fst");
    CHECK_THAT(here.comet2(with(fail, {"--stalls"})).errors, Contains("gtkwave lib-2.gtkw"));
    CHECK(here.read("lib.gtkw") == "[*] my own layout\n");
    CHECK(here.read("lib.fst") == waveform);
}

TEST_CASE("a failure keeps a waveform that was asked for by name") {
    const Coursework here;
    REQUIRE(here.comet2({"sim", "lib.cas", "--wave", "lib.fst"}).status == 0);
    const std::string waveform = here.read("lib.fst");
    CHECK(here.comet2({"sim", "lib.cas", "--core", "class/lab"}).status == 4);
    CHECK(here.read("lib.fst") == waveform);
}

TEST_CASE("a named waveform keeps the layout that the user saved beside it") {
    const Coursework here;
    const Words simulate{"sim", "lib.cas", "--wave", "run.fst"};
    here.comet2(simulate);
    CHECK_THAT(here.comet2(simulate).errors, Contains("gtkwave run.gtkw"));
    const std::string saved = here.read("run.gtkw").insert(0, "[*] saved\n");
    here.write("run.gtkw", saved);
    CHECK_THAT(here.comet2(simulate).errors, Contains("gtkwave run.fst run.gtkw"));
    CHECK(here.read("run.gtkw") == saved);
    CHECK(here.comet2(with(simulate, {"--report", "run.gtkw"})).status == 2);
}

TEST_CASE("check keeps a failing program that the user has edited") {
    const Coursework here;
    const Words check{"check", "--core", "class/lab", "--through", "arithmetic", "--show", "1"};
    std::smatch again;
    const std::string first = here.comet2(check).errors;
    REQUIRE(std::regex_search(first, again, std::regex(R"(comet2 sim (\S+)\.cas)")));
    CHECK(here.comet2(check).errors == first);

    const std::string edited = here.read(again.str(1) + ".cas") + "; my notes\n";
    here.write(again.str(1) + ".cas", edited);
    CHECK_THAT(here.comet2(check).errors, Contains(again.str(1) + "-2.cas"));
    CHECK(here.read(again.str(1) + ".cas") == edited);
}

#endif
