// What C allows but a student seldom means gets a warning, and then runs as it does on a PC.
#include "tests/support/catch.hpp"
#include "tests/tools/cc/compiled.hpp"

using namespace comet2::test;

namespace {

std::string complaints_in_function(const std::string& body) {
    return complaints("#include <assert.h>\n#include <stdlib.h>\nvoid die(void) { exit(1); }\n"
                      "int f(int a, long b, char *p) {\n" +
                      body + "\n}\nint main(void) { }\n");
}

} // namespace

TEST_CASE("an assignment in place of a comparison is pointed out, but not one that fetches") {
    for (const std::string slip :
         {"if (a = 2) ;", "if (a) ; else if (b = a + 1) ;", "while (a = b) ;", "for (; a = 9;) ;",
          "do ; while (*p = 'y');"}) {
        CAPTURE(slip);
        CHECK_THAT(complaints_in_function(slip + " return 0;"),
                   Contains("warning: this assigns") && Contains("fix: write =="));
    }
    for (const std::string meant :
         {"if ((a = 2)) ;", "if (p = malloc(1)) ;", "if (a -= 2) ;", "while (*p = p[1]) p++;",
          "if ((a = 2) != 0) ;", "if (++a) ;"}) {
        CAPTURE(meant);
        CHECK(complaints_in_function(meant + " return 0;").empty());
    }
}

TEST_CASE("a function that can end without its value is pointed out") {
    for (const char* body :
         {"a++;", "if (a) return 1;", "if (a) return 1; else if (b) return 2;",
          "while (a) return 1;", "for (;;) if (a) break;", "switch (a) { case 1: return 1; }",
          "switch (a) { case 1: break; default: return 1; }", "if (a) goto end; return 1; end: ;",
          "do { if (a) continue; return 1; } while (0);", "assert(a);"}) {
        CAPTURE(body);
        CHECK_THAT(complaints_in_function(body), Contains("6:1: warning: 'f' can end here"));
    }
    for (const char* body :
         {"if (a) return 1; else return 2;", "while (1) if (a) return 1;", "for (;;) ;",
          "do return 1; while (a);", "switch (a) { case 1: a++; default: return 1; }",
          "while (1) switch (a) { case 1: break; }", "again: if (a) return 1; goto again;",
          "if (a) return 1; exit(1);", "assert(0);", "die();", "return 1; a++;",
          "if (1) return 1;"}) {
        CAPTURE(body);
        CHECK(complaints_in_function(body).empty());
    }
    CHECK_THAT(complaints_in_function("return oops;"), !Contains("warning"));
}

TEST_CASE("a stray percent sign is printed, and a trigraph stays as it is written") {
    CHECK(output_of(R"(#include <stdio.h>
        int main(void) {
            int n = 0;
            printf("%d ", sscanf("7%", "%d%\n", &n));
            printf("100%\n%d%です (%d%) %5y %d%", n, 8, 100000);
            puts(" what?)"
                    R"(?!");
        })") == "1 100%\n7%です (8%) %5y 100000% what?"
                "?!\n");
}
