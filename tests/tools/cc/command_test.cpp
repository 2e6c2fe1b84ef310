// `comet2 cc`, and C files given to the other commands.
#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"

using namespace comet2;

namespace {

const std::string greeting = "#include <stdio.h>\n"
                             "int main(void) {\n"
                             "    printf(\"hi %d\\n!\", 6 * 7);\n"
                             "}\n";

} // namespace

TEST_CASE("cc prints a stage of bare statements") {
    const test::Workspace here;
    CHECK(here.comet2({"cc", "-e", "a=b+1;", "--emit", "optimised"}).output == "(+, b, 1, a)\n");
    CHECK_THAT(here.comet2({"cc", "-O0", "-e", "a=b+1;", "--emit", "quads"}).output,
               Contains("(=, b, , T2)\n"));
    CHECK(here.comet2({"cc", "-e", "a=;"}).status == 1);
    CHECK(here.comet2({"cc"}).status == 2);
}

TEST_CASE("at -Og each optimised quadruple is a load, an operation and a store") {
    const test::Workspace here;
    CHECK_THAT(here.comet2({"cc", "-Og", "-e", "X=Y+1; Z=X+Y-2;"}).output,
               Contains("         LD    GR0,Y              ; (+, Y, 1, X)\n"
                        "         ADDA  GR0,=1\n"
                        "         ST    GR0,X\n"
                        "         LD    GR0,X              ; (+, X, Y, T1)\n"
                        "         ADDA  GR0,Y\n"
                        "         ST    GR0,T1\n"
                        "         LD    GR0,T1             ; (-, T1, 2, Z)\n"
                        "         SUBA  GR0,=2\n"
                        "         ST    GR0,Z\n"));
}

TEST_CASE("-D defines a macro, and -I names a folder of headers") {
    const test::Workspace here;
    here.write("inc/b.h", "#define B 20\n");
    here.write("a.c", "#include <stdio.h>\n#include <b.h>\n#include \"b.h\"\n"
                      "int main(void) { printf(\"%d %s\", A + B + F(3), __FILE__); }");
    CHECK(here.comet2({"run", "-DA", "-D", "F(x)=x*100", "-Iinc", "a.c"}).output == "321 a.c");
}

TEST_CASE("explain shows a float's fields") {
    const test::Workspace here;
    const std::string shown = here.comet2({"explain", "-3.5"}).output;
    CHECK_THAT(shown, Contains("#C060 #0000") && Contains("negative") &&
                          Contains("128 - 127 = 1") && Contains("-1.11 x 2^1 = -3.5\n"));
    CHECK(here.comet2({"explain", "float", "C060", "0000"}).output == shown);
    CHECK(here.comet2({"explain", "-35e-1"}).output == shown);
    CHECK_THAT(here.comet2({"explain", "1e10"}).output,
               Contains("is read as the word #1E10") && Contains("float 1e10"));
    CHECK(here.comet2({"explain", "float", "1e10"}).output ==
          here.comet2({"explain", "1.0e10"}).output);
    CHECK_THAT(here.comet2({"explain", "0.1"}).output, Contains("= 0.100000001490116119384765625"));
}

TEST_CASE("the runtime's C is linked with CASL II, and can be taken to another simulator") {
    const test::Workspace here;
    here.write("a.c", "#include <stdio.h>\n"
                      "int main(void) { float x; scanf(\"%f\", &x); printf(\"%g\\n\", x * x); }");
    for (const std::string option : {"--strict", "--with-runtime"}) {
        REQUIRE(here.comet2({"cc", "a.c", option, "-o", "a.cas"}).status == 0);
        CHECK(here.comet2({"run", "--strict", "a.cas"}, "1.5\n").output == "2.25\n");
    }
    here.write("b.c", "#include <stdio.h>\nint sqrt(int); long twice(long);\n"
                      "int main(void) { printf(\"%d %lx\", sqrt(9), twice(0x10002)); }");
    here.write("b.cas",
               "SQRT START\n LAD GR0,3\n RET\n END\n"
               "TWICE START\n SLL GR1,1\n ST GR1,CRESULT\n LD GR0,GR2\n SLL GR0,1\n RET\n END\n");
    CHECK(here.comet2({"run", "b.c", "b.cas"}).output == "3 20004");
}

TEST_CASE("with no main, the first function is not at address 0 either") {
    const test::Workspace here;
    here.write("a.c", "int f(void) { int (*volatile p)(void) = f; return p != 0; }");
    const Finished run = here.comet2({"run", "a.c", "--entry", "F", "--print", "GR0"});
    CHECK_THAT(run.output + run.errors, Contains("GR0=#0001"));
}

TEST_CASE("cc's output runs under --strict, and can stand without our runtime") {
    const test::Workspace here;
    here.write("挨 拶.c", greeting);
    REQUIRE(here.comet2({"cc", "挨 拶.c", "-o", "a.cas"}).status == 0);
    CHECK_THAT(here.read("a.cas"), Contains("; 3: printf(") && !Contains("PRINTF   START"));
    CHECK(here.comet2({"run", "--strict", "a.cas"}).output == "hi 42\n!");

    REQUIRE(here.comet2({"cc", "挨 拶.c", "--with-runtime", "-o", "b.cas"}).status == 0);
    CHECK_THAT(here.read("b.cas"),
               Contains("PRINTF   START") && !Contains("MALLOC") && !Contains("Links with"));
    CHECK(here.comet2({"run", "--strict", "b.cas"}).output == "hi 42\n!\n");
}

TEST_CASE("for another simulator C uses only IN and OUT, and stops where IN would lose input") {
    const test::Workspace here;
    here.write("a.c", "#include <stdio.h>\n#include <stdlib.h>\n"
                      "int main(void) { int n, sum = 0; printf(\"ｱ?\");\n"
                      "while (scanf(\"%d\", &n) == 1) sum += n;\n"
                      "printf(\"%d\", sum); if (sum == 13) abort(); }\n");
    const std::string dialect = GENERATE("standard", "kit", "osaka");
    REQUIRE(
        here.comet2({"cc", "a.c", "--with-runtime", "--dialect", dialect, "-o", "a.cas"}).status ==
        0);
    CHECK_THAT(here.read("a.cas"), !Contains("SVC   #"));
    const auto run = [&](const std::string& input) {
        return here.comet2({"run", "a.cas", "--dialect", dialect}, input);
    };
    CHECK(run("1\n" + std::string(254, ' ') + "2\n").output == "ｱ?\n3\n");
    CHECK(run("13\n").output == "ｱ?\n13\n");
    const Finished cut = run(std::string(255, ' ') + "12\n");
    CHECK(cut.status == 3);
    CHECK_THAT(cut.output, Contains("too long for IN"));
}

TEST_CASE("in Shift_JIS a backslash is a backslash") {
    const test::Workspace here;
    here.write("a.c", "#include <stdio.h>\nint main(void) { printf(\"\x95\x5C\\t~\"); }\n");
    CHECK(here.comet2({"run", "a.c", "--encoding", "shift_jis"}).output == "表\t~");
}

TEST_CASE("a label that two names of C would share serves neither") {
    const test::Workspace here;
    here.write("a.c",
               "int calculate_sum(void) { return 1; } int calculate_mean(void) { return 2; }");
    here.write("b.cas", "B START\n JUMP CALCULAT\n END\n");
    CHECK_THAT(here.comet2({"run", "b.cas", "a.c"}).errors, Contains("CALCULAT is not defined"));
}

TEST_CASE("a mistyped label does not bind to the runtime, which CASL II must ask for") {
    const test::Workspace here;
    here.write("a.cas", "A START\n LAD GR1,TEXT\n JUMP PUTS\nTEXT DC 'ok',0\n END\n");
    const auto refused = here.comet2({"run", "a.cas"});
    CHECK(refused.status == 1);
    CHECK_THAT(refused.errors, Contains("PUTS is not defined") && Contains("--with-runtime"));
    CHECK(here.comet2({"run", "a.cas", "--with-runtime"}).output == "ok\n");
}

TEST_CASE("a user's entry names serve the user's calls, and never the compiler's") {
    const test::Workspace here;
    here.write("a.c", "#include <stdio.h>\nint mul16(void), abs(int), a = 6, b = 7;\n"
                      "int main(void) { printf(\"%d %d %d\\n\", a * b, mul16(), abs(1)); }\n");
    std::string mine;
    for (const std::string name : {"MUL16", "UDIV16", "PRINTF", "PUTCHAR", "CFLUSH", "CABS"}) {
        mine += name + " START\n LAD GR0,5\n RET\n END\n";
    }
    here.write("lib/mine.cas", mine);
    REQUIRE(here.comet2({"cc", "a.c", "-o", "a.cas"}).status == 0);
    for (const std::string file : {"a.c", "a.cas"}) {
        CHECK(here.comet2({"run", "--strict", file, "-L", "lib"}).output == "42 5 5\n");
        CHECK(here.comet2({"run", file, "lib/mine.cas"}).output == "42 5 5\n");
    }
}

TEST_CASE("cc overwrites no source, and writes nothing after an error") {
    const test::Workspace here;
    here.write("a.h", "int x;\n");
    here.write("a.c", "#include \"a.h\"\n");
    CHECK(here.comet2({"cc", "a.c", "-o", "a.c"}).status == 2);
    CHECK(here.comet2({"cc", "a.c", "-o", "a.h"}).status == 2);
    CHECK(here.read("a.h") == "int x;\n");
    CHECK(here.comet2({"cc", here.write("bad.c", "int x = ;"), "-o", "bad.cas"}).status == 1);
    CHECK(!here.has("bad.cas"));
}

TEST_CASE("traces and faults name lines of C") {
    const test::Workspace here;
    CHECK_THAT(here.comet2({"run", here.write("a.c", greeting), "--trace"}).errors,
               Contains("a.c:3: printf("));
    here.write("b.c", "#include <assert.h>\nint zero;\nint main(void) {\n assert(zero);\n}\n");
    const Finished failed = here.comet2({"run", "b.c"});
    CHECK(failed.status == 3);
    CHECK(failed.output == "assertion failed\n");
    CHECK_THAT(failed.errors, Contains("b.c:4: error"));
}

TEST_CASE("C runs in every dialect") {
    const test::Workspace here;
    const std::string dialect = GENERATE("kit", "osaka");
    CHECK(here.comet2({"run", here.write("a.c", greeting), "--dialect", dialect}).output ==
          "hi 42\n!\n");
}

TEST_CASE("several C files and CASL II call one another") {
    const test::Workspace here;
    here.write("main.c", "#include <stdio.h>\n#include \"lib/twice.h\"\n"
                         "static int n = 1; int bias = 100; int add_bias(int);\n"
                         "int main(void) { printf(\"%d\\n\", add_bias(n) + n); }\n");
    here.write("lib/twice.h", "int twice(int);\n");
    here.write("lib/twice.c",
               "#include \"twice.h\"\nstatic int n = 2; int twice(int x) { return n * x; }\n");
    here.write("add.cas", "ADDBIAS START\n CALL TWICE\n ADDA GR0,BIAS\n RET\n END\n");
    CHECK(here.comet2({"run", "add.cas", "main.c", "lib/twice.c"}).output == "103\n");

    here.write("top.cas", "TOP START\n LAD GR1,21\n CALL TWICE\n LD GR2,GR0\n LAD GR1,FORMAT\n"
                          " CALL PRINTF\n RET\nFORMAT DC '%5d',10,0\n END\n");
    CHECK(here.comet2({"run", "lib/twice.c", "top.cas"}).output == "   42\n");
    const Finished missing = here.comet2({"run", "main.c", "top.cas"});
    CHECK(missing.status == 1);
    CHECK_THAT(missing.errors, Contains("main.c:4:") && Contains("ADDBIAS"));
}

TEST_CASE("a program may bring a heap of its own size") {
    const test::Workspace here;
    here.write("a.c", "#include <stdio.h>\n#include <stdlib.h>\n"
                      "int main(void) { puts(malloc(30000) ? \"room\" : \"none\"); }");
    here.write("heap.cas", "CHEAP START\n DC 32000\n DS 31999\n END\n");
    CHECK(here.comet2({"run", "a.c"}).output == "none\n");
    CHECK(here.comet2({"run", "a.c", "heap.cas"}).output == "room\n");
}

TEST_CASE("the board's LEDs show in a trace") {
    const test::Workspace here;
    here.write("a.c",
               "#include <comet2.h>\nint main(void) { set_leds(5 + read_buttons()); wait_ms(9); }");
    CHECK_THAT(here.comet2({"run", "a.c", "--trace"}).errors,
               Contains("LEDs=00000101") && Contains("wait=9ms"));
}

#if COMET2_HAVE_CORES
TEST_CASE("sim takes C") {
    const test::Workspace here;
    const std::string core = GENERATE("basic", "fast");
    CHECK(here.comet2({"sim", here.write("a.c", greeting), "--core", core, "--stalls"}).output ==
          "hi 42\n!");
}
#endif
