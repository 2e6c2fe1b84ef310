// Mistakes, C outside the subset and input past a limit each get a message that says where.
#include "tests/support/catch.hpp"
#include "tests/tools/cc/compiled.hpp"
#include "tools/cc/limits.hpp"

#include <fmt/core.h>

#include <random>

using namespace comet2;
using test::complaints;

namespace {

std::string repeated(const std::string& text, std::size_t times) {
    std::string all;
    for (std::size_t i = 0; i < times; ++i) {
        all += fmt::format(fmt::runtime(text), i, i + 1);
    }
    return all;
}

std::string complaints_in_main(const std::string& statements) {
    return complaints("#include <stdio.h>\nint a, *p; int main(void) {\n" + statements + "\n}",
                      {.is_whole = true});
}

using Row = std::pair<std::string, std::string>;

} // namespace

TEST_CASE("what lies outside the subset is refused by name") {
    for (const auto& [source, name] : std::vector<Row>{
             {"unsigned long long x;", "'long long'"},
             {"a = 1LL;", "'long long'"},
             {"double _Complex z;", "'_Complex'"},
             {"int f(void) { }", "a function inside a function"},
             {"printf(\"%5lld\", a);", "'%5lld' in printf"},
             {"fopen(\"x\", \"r\");", "'fopen'"},
             {"printf(\"%jd\", a);", "'%j' in printf"},
             {"a = erf(1);", "'erf'"},
             {"uint8_t x;", "'uint8_t'"},
             {"#include <complex.h>", "<complex.h>"},
         }) {
        CAPTURE(source);
        CHECK_THAT(complaints_in_main(source),
                   Contains("test.c:3:") &&
                       Contains("error: " + name + " is outside this compiler's subset"));
    }
}

TEST_CASE("a mistake is named where it is") {
    for (const auto& [source, message] : std::vector<Row>{
             {"a = 1\na = 2;", "3:5: error: expected ';'"},
             {"a = b;", "3:5: error: 'b' is not declared"},
             {"f();", "3:1: error: 'f' is never defined"},
             {"1 = a;", "3:3: error: '=' needs a variable"},
             {"*a = 1;", "3:1: error: '*' needs a pointer"},
             {"p * 2;", "3:3: error: '*' cannot be applied to 'int *' and 'int'"},
             {"puts();", "3:1: error: 'puts' takes 1 argument(s), not 0"},
             {"break;", "3:1: error: 'break' is not inside a loop"},
             {"if (a) a++; a++; else a--;", "3:18: error: this 'else' has no 'if'"},
             {"struct s { int x; }; s v;", "fix: the name of the type is 'struct s'"},
             {"f(); } void f(void) {", "fix: that call declared it"},
             {R"(double d; scanf("%.2lf", &d);)", "fix: a precision is only for printing"},
             {"goto x;", "3:6: error: there is no label 'x'"},
             {"switch (a) { case 1: case 1:; }", "3:22: error: the same label"},
             {"int v[1] = {1, 2};", "3:16: error: there are more values"},
             {"a = 2147483648;", "3:5: error: 2147483648 does not fit in a long"},
             {"a = 300 * 300;", "3:9: warning: the result does not fit"},
             {"a = 1；", "3:6: error: character U+FF1B"},
             {"a = 'ｱ';", "3:5: error: single quotes hold exactly one character"},
             {"puts(\"\x8A\xBF\");", "--encoding"},
         }) {
        CAPTURE(source);
        CHECK_THAT(complaints_in_main(source), Contains(message));
    }
    CHECK_THAT(complaints("char *s = \"漢\";", {.stands_alone = true}),
               Contains("1:11: error: this has a character that COMET II lacks"));
    CHECK_THAT(complaints("a[i] = 1;", {.is_bare = true}), Contains("such as int a[10];"));
    CHECK_THAT(complaints("", {.is_whole = true}), Contains("there is no function 'main'"));
}

TEST_CASE("what C forbids is refused") {
    for (const auto& [source, message] : std::vector<Row>{
             {"static extern int a;", "two storage classes"},
             {"int f(int a, int a);", "'a' is declared twice"},
             {"int f(a, a) { }", "'a' is declared twice"},
             {"int f(a) int b; { }", "'b' is not a parameter"},
             {"int f(int); int f(a) long a; { }", "not those of 'int f(int)'"},
             {"int f(static int a);", "no storage class but 'register'"},
             {"unsigned float x;", "two types"},
             {"short char x;", "two types"},
             {"struct s { int a; } int main(void) { }", "a ';' must follow"},
             {"register int a;", "cannot be 'register' here"},
             {"int a; static int a;", "both with and without 'static'"},
             {"int a; const int a;", "was declared as 'int'"},
             {"void f(void) { extern int a = 1; }", "cannot be 'extern' here"},
             {"void f(register int a) { &a; }", "has no address"},
             {"struct s { int a; union { int a; }; };", "'a' is declared twice"},
             {"struct s { struct s inner; };", "'struct s' has no size"},
             {"struct s { int a; }; struct s { int a; };", "defined twice"},
             {"struct s { int a; }; union s *p;", "is the tag of a struct"},
             {"struct s { int a : 17; };", "1 to 16 bits"},
             {"struct s { int a : 2; } s; int *p = &s.a;", "a bit-field has no address"},
             {"struct s { const int a; } s, t; void f(void) { s = t; }", "this is const"},
             {"struct s { int a; } s; int f(void) { return s; }", "cannot be converted"},
             {"struct s { int a; } s; int f(void) { return !s; }", "a number or a pointer"},
             {"struct s { int a; } *p; int f(void) { return p.a; }", "fix: write ->"},
             {"struct s { int a; } s = {.b = 1};", "has no member 'b'"},
             {"int a[2] = {[2] = 1};", "outside 'int [2]'"},
             {"int a = 1.5 % 2;", "'%' cannot be applied to 'double'"},
             {"int *p = (int *)1.0;", "cannot be converted"},
             {"int n, a[n];", "must be a local variable"},
             {"void f(int n) { int a[n] = {0}; }", "cannot have an initialiser"},
             {"void f(int n) { goto in; { int a[n]; in:; } }", "jumps into the scope"},
             {"void f(int n) { switch (n) { int a[n]; case 1:; } }", "jumps into the scope"},
             {"#define M(x) #y", "must follow '#'"},
             {"#define M(a, b) a##b\nint M(+, x);", "makes '+x', which is not one token"},
             {"#if 0\n#else\n#else\n#endif", "comes after #else"},
         }) {
        CAPTURE(source);
        CHECK_THAT(complaints(source), Contains("error: ") && Contains(message));
    }
}

TEST_CASE("a format that does not match its arguments is pointed out") {
    for (const auto& [source, message] : std::vector<Row>{
             {R"(scanf("%d", a);)", "fix: write & before it"},
             {R"(scanf("%ld", &a);)", "'%ld' takes 'long *', but this is 'int *'"},
             {R"(double d; scanf("%f", &d);)", "'%f' takes 'float *', but this is 'double *'"},
             {R"(float f; scanf("%lf", &f);)", "'%lf' takes 'double *', but this is 'float *'"},
             {R"(printf("%lu", sizeof a);)", "'%lu' takes 'unsigned long'"},
             {R"(sscanf("", "%lf", p);)", "'%lf' takes 'double *'"},
             {R"(printf("%d", 1.5);)", "'%d' takes 'int', but this is 'double'"},
             {R"(fprintf(stderr, "%s", a);)", "'%s' takes 'char *'"},
             {R"(printf("%*d", a);)", "takes 2 argument(s), not 1"},
             {R"(printf("100%\n");)", "'%' is not a conversion of printf"},
             {R"(printf("%d%です", a);)", "fix: write %%"},
         }) {
        CAPTURE(source);
        CHECK_THAT(complaints_in_main(source),
                   Contains("3:") && Contains("warning: ") && Contains(message));
    }
}

TEST_CASE("all the mistakes of a file are reported in one run") {
    CHECK_THAT(complaints_in_main("a = ;\nx = 1;\nif (a) { a = ); }\nlong long f;"),
               Contains("test.c:3:") && Contains("test.c:4:") && Contains("test.c:5:") &&
                   Contains("test.c:6:"));
}

TEST_CASE("a file as people save it means the same") {
    const std::string source =
        GENERATE("\xEF\xBB\xBF#include <stdio.h>\r\nint main(void) {\r\n puts(\"ｱa\"); }\r\n\x1A",
                 "#include <stdio.h>\rint main(void) { // note\r\tputs(\"ｱa\"); }",
                 "#include <stdio.h>\nint main(void) { // \x95\x5C\n　puts(\"ｱ\\\na\"); }");
    CHECK(test::output_of(source) == "ｱa\n");
}

TEST_CASE("nesting is refused beyond its limit, and works just below it") {
    const auto nestings = [](std::size_t n) {
        return std::vector{"a = " + repeated("(", n) + "1" + repeated(")", n) + ";",
                           "a = " + repeated("- ", n) + "a;",
                           repeated("a = ", n) + "1;",
                           repeated("a ? 1 : ", n) + "1;",
                           repeated("p[", n) + "1" + repeated("]", n) + ";",
                           repeated("putchar(", n) + "1" + repeated(")", n) + ";",
                           repeated("{{", n) + repeated("}}", n),
                           repeated("while (a) ", n) + ";",
                           "int " + repeated("*", n) + "x;",
                           "int " + repeated("(", n) + "x" + repeated(")", n) + ";",
                           "int x" + repeated("[1]", n) + ";",
                           "int x = " + repeated("{{", n) + "1" + repeated("}}", n) + ";",
                           "#define M(x) x\n" + repeated("M(", n) + "a" + repeated(")", n) + ";"};
    };
    for (const std::string& source : nestings(cc::deepest_nesting - 6)) {
        CAPTURE(source.substr(0, 30));
        CHECK_THAT(complaints_in_main(source), IsEmptyText());
    }
    for (const std::string& source : nestings(cc::deepest_nesting + 1)) {
        CAPTURE(source.substr(0, 30));
        CHECK_THAT(complaints_in_main(source), Contains("nested more than 256 levels deep"));
    }
    CHECK_THAT(complaints_in_main("a = a" + repeated("+a", cc::tallest_tree - 10) + ";"),
               IsEmptyText());
    CHECK_THAT(complaints_in_main(repeated("if (a == {0}) a = {1}; else ", 2000) + ";"),
               IsEmptyText());
}

TEST_CASE("a program too big for memory is refused") {
    const std::string too_big = "too big for memory";
    CHECK_THAT(complaints("int a[30000], b[30000];"), IsEmptyText());
    CHECK_THAT(complaints("int a[30000], b[30000];\nint c[30000];"),
               Contains("test.c:2:5: error: ") && Contains(too_big));
    CHECK_THAT(complaints("int a[300][300];"), Contains(too_big));
    CHECK_THAT(complaints("void f(void) { int a[30000], b[30000], c[30000]; }"), Contains(too_big));
    CHECK_THAT(complaints("void f(void) { int a[30000], b[30000], c[30000]; f(); }"),
               Contains(too_big));
    CHECK_THAT(complaints("int a, b;" +
                          repeated("void f{}(void) {{" + repeated("a += b;", 100) + "}}", 200)),
               Contains(too_big));
    // Only the linker knows the size of the runtime.
    CHECK_THROWS_WITH(test::build_c("int a[30000], b[30000]; int main() { malloc(1); }"),
                      Contains("does not fit"));
}

TEST_CASE("every other limit has its message") {
    for (const auto& [source, message] : std::vector<Row>{
             {std::string(cc::largest_file, ' '), "at most 2 MiB"},
             {"a = a" + repeated("+a", 5000) + ";", "more than 1000 levels deep"},
             {repeated("a++;", 11'000), "more than 20000 quadruples"},
             {repeated("int v{};", 1001), "at most 1000 variables"},
             {"union {" + repeated("int v{};", 1024) + "} u;", "at most 1023 members"},
             {"int " + std::string(256, 'x') + ";", "at most 255 characters"},
             {"printf(\"\"" + repeated(", 1", 32) + ");", "at most 32 arguments"},
             {repeated("#define M{0} M{1} M{1}\n", 40) + "M0", "more than 1000000 tokens"},
             {"}" + repeated("void f{}(void) {{}}", 2000) + "{", "at most 2000 functions"},
             {repeated("@;", 100), "stopped after 50 errors"},
         }) {
        CAPTURE(message);
        CHECK_THAT(complaints_in_main(source), Contains(message));
    }
    const auto itself = [](const std::string& name) {
        return SourceFile{name, "#include \"self.h\"\n"};
    };
    CHECK_THAT(complaints(itself("").text, {.read_included = itself}),
               Contains("more than 32 deep"));
}

TEST_CASE("a damaged program gives an error or CASL II") {
    std::mt19937 random(1);
    for (const char* name : {"corners", "calculator", "tables"}) {
        const std::string whole = test::text_of(fmt::format("tests/tools/cc/programs/{}.c", name));
        for (int round = 0; round < 200; ++round) {
            const std::size_t numbers[] = {random() % whole.size(), random() % 8,
                                           random() % whole.size(), random() % 8};
            const std::string damaged =
                std::string(whole).replace(numbers[0], numbers[1], whole, numbers[2], numbers[3]);
            const cc::Result result = cc::compile({{"test.c", damaged}});
            CHECK(has_errors(result.diagnostics) == result.text.empty());
        }
    }
}
