// `comet2 grade` finds the students among wrappers and sections. No two share a row, and none is
// split, without a word.
#include "tests/support/catch.hpp"
#include "tests/tools/course/archives.hpp"
#include "tests/tools/course/layouts.hpp"

namespace comet2::test {
namespace {

TEST_CASE("the students are found inside wrappers and sections") {
    check_layouts({
        {"kadai/sato.cas|kadai/suzuki.cas", "sato|suzuki"},
        {"kadai/01.cas|kadai/02.cas", "01|02"},
        {"hoge/sato/p.cas|hoge/ito/p.cas", "ito|sato"},
        {"情報/2026/第3回課題/佐藤/sum.cas|情報/2026/第3回課題/新井/sum.cas", "佐藤|新井"},
        {"a/b/2612001/sum.cas|a/b/2612002/sum.cas|notes.pdf", "2612001|2612002"},
        {"week 1/sato/src/sum.cas", "sato"},
        {"A/sato/p.cas|B/ito/p.cas|B/abe/p.cas", "A/sato|B/abe|B/ito"},
        {"A/2612001/p.cas|B/2612002/p.cas", "A/2612001|B/2612002"},
        {"A/sato.cas|A/ito.cas|B/sato.cas|B/ito.cas", "A/ito|A/sato|B/ito|B/sato"},
        {"１組/佐藤.cas|月曜2限/伊藤/課題1/sum.cas", "月曜2限/伊藤|１組/佐藤"},
        {"A/sato/p.cas|A/ito/report.pdf|!B/abe.cas|B/kato.cas", "A/ito!|A/sato|B/abe!|B/kato"},
        {"mori/sato/p.cas|mori/ito/p.cas|ueda/sato/p.cas|ueda/abe/p.cas|wada/kato/p.cas",
         "mori/ito|mori/sato|ueda/abe|ueda/sato|wada/kato"},
        {"mori/2612001.cas|mori/2612002.cas|ueda/2612003.cas",
         "mori/2612001|mori/2612002|ueda/2612003"},
        {"mori/sato.cas|mori/ito.cas|mori/abe.cas|ueda/sato.cas|ueda/kato.cas|ueda/wada.cas",
         "mori/abe|mori/ito|mori/sato|ueda/kato|ueda/sato|ueda/wada"},
        {"電気/abe.cas|電気/ito.cas|電気/kato.cas|電気/sato.cas|機械/wada.cas",
         "機械/wada|電気/abe|電気/ito|電気/kato|電気/sato"},
        {"g1/abe.cas|g1/ito.cas|g2/abe.cas|g2/ito.cas|g2/kato.cas|g2/sato.cas|g2/wada.cas",
         "g1/abe|g1/ito|g2/abe|g2/ito|g2/kato|g2/sato|g2/wada"},
        {"sato/sum.cas|ito/sum.cas|late/abe/sum.cas", "ito|sato|late/abe"},
        {"A/sum - 山田 太郎.cas|A/sum - 能登 花.cas|B/sum - 山田 太郎.cas",
         "A/山田 太郎|A/能登 花|B/山田 太郎"},
    });
    CHECK_THAT(graded(answers_at("A/sato.cas|B/ito.cas")).errors,
               Contains("A, B") && Contains("--depth"));
}

TEST_CASE("a student's own folders and files are not taken for students") {
    check_layouts({
        {"sato/p.cas|sato/old/p.cas|ito/src/p.cas|abe/kadai1/p.cas|!abe/kadai2/p.cas",
         "abe|ito|sato"},
        {"佐藤/提出用/sum.cas|佐藤/旧/sum.cas|佐藤/sum - コピー.cas", "佐藤"},
        {"sato/sato1.cas|sato/sato2.cas|ito/ito_v1.cas|ito/ito_final.cas", "ito|sato"},
        {"sato/goukei.cas|!sato/hanoi.cas|ito/tashizan.cas|!ito/echo.cas", "ito|sato"},
        {"2612001/foo.cas|2612001/bar.cas|2612002/sum.cas", "2612001|2612002"},
        {"sato/2612001.cas|sato/2612001.pdf", "sato"},
        {"A/sum.cas|B/sum.cas|1組_佐藤/goukei.cas", "1組_佐藤|A|B"},
        {"sato/goukei.cas|late/2612001.cas|late/2612002.cas", "sato|late/2612001|late/2612002"},
    });
    const Files linked{{"A/sato/hoge.cas", "SUM START\n JUMP PART\n END\n"},
                       {"A/sato/fuga.cas", replaced(right_sum, "SUM", "PART")}};
    CHECK(graded(linked).rows == "sato");
    CHECK(graded({{"export.zip", packed(answers_at("sato/sum.cas|sato/old/sum.cas"))}}).rows ==
          "sato");
}

TEST_CASE("a section may be an archive, or a platform's export") {
    const std::string own = packed(answers_at("work/sum.cas"));
    const Files sections{
        {"A/sato.zip", own},
        {"A/ito.zip", own},
        {"B.zip", packed({{"abe.zip", own}})},
        {"CS-Week 1-123456.zip", packed(answers_at("Pat_17_assignsubmission_file/sum.cas"))}};
    CHECK(graded({{"export.zip", packed(prefixed("2026/", sections))}}).rows ==
          "A/ito|A/sato|B/abe|CS-Week 1-123456/Pat_17_assignsubmission_file");
    CHECK(graded({{"export.zip", packed(answers_at("hoge/sum.cas|hoge/sum(1).cas"))}}).rows ==
          "sum|sum(1)");
}

TEST_CASE("a folder that may be one student's or several has no mark until the instructor says") {
    check_layouts({
        {"mori/sato/p.cas|ueda/ito/p.cas|ueda/abe/p.cas", "mori?|ueda?"},
        {"sato/20261201/p.cas|sato/20261208/p.cas|ito/p.cas", "ito|sato?"},
        {"sato/src/foo.cas|sato/test/bar.cas|ito/examples/hoge.cas|ito/fuga.cas", "ito?|sato?"},
        {"kadai/sato.cas|!kadai/ito.cas", "kadai?"},
        {"kadai/sum.cas|kadai/sum(1).cas", "kadai?"},
    });
    Files exercises = answers_at("sato/hanoi.cas|sato/echo.cas|ito/gcd.cas|ito/hello.cas");
    exercises["any.toml"] = "[[case]]\nname = 'ends'\nexpect = { GR0 = 0 }\n";
    CHECK(graded(exercises, {"--cases", "class/any.toml"}).rows == "ito?|sato?");

    const Files files = answers_at("sato/sum.cas|ito/sum.cas|hoge/abe.cas|hoge/kato.cas");
    const auto with = [&](const char* option) {
        return graded(files, {"--cases", "sum.toml", option});
    };
    CHECK(graded(files).rows == "hoge?|ito|sato");
    CHECK_THAT(graded(files).errors, Contains("--split hoge") && Contains("hoge=abe.cas"));
    CHECK(with("--split=hoge").rows == "ito|sato|hoge/abe|hoge/kato");
    CHECK(with("--choose=hoge=abe.cas").rows == "hoge|ito|sato");
    CHECK(with("--depth=1").rows == "hoge|ito|sato");
    CHECK(with("--depth=2").rows == "hoge/abe|hoge/kato|ito/sum|sato/sum");
    CHECK_THAT(with("--split=nobody").errors, Contains("no row 'nobody'"));
}

TEST_CASE("two students with one name do not share a row") {
    check_layouts({
        {"sum - Pat Lee.cas|sum - Pat Lee(1).cas|sum - Kim Ray.cas",
         "Kim Ray|sum - Pat Lee(1).cas|sum - Pat Lee.cas"},
        {"Pat Lee - sum.cas|Pat Lee - sum (1).cas|Kim Ray - sum.cas",
         "Kim Ray|Pat Lee - sum (1).cas|Pat Lee - sum.cas"},
        {"sum - Pat Lee.cas|kadai - Pat Lee.cas|sum - Kim Ray.cas", "Kim Ray|Pat Lee?"},
        {"sum - Pat Lee.cas|sum - Pat Lee.pdf|sum - Kim Ray.cas", "Kim Ray|Pat Lee"},
    });
    const Files files = answers_at("sum - Pat Lee.cas|kadai - Pat Lee.cas|sum - Kim Ray.cas");
    CHECK(graded(files, {"--cases", "sum.toml", "--split", "Pat Lee"}).rows ==
          "Kim Ray|kadai - Pat Lee.cas|sum - Pat Lee.cas");
    CHECK_THAT(graded(answers_at("sum - Pat Lee.cas|sum - Pat Lee(1).cas")).errors,
               Contains("two students may be called Pat Lee"));
}

TEST_CASE("cores are found in sections, also under a hidden .txt") {
    const std::string cpu = small_core().at("cpu.v");
    Files files = prefixed("mori/sato/rtl/", small_core());
    files["mori/sato/hoge/fuga.v"] = "module fuga; cpu u(); endmodule";
    files.merge(prefixed("mori/ito/", small_core()));
    files["mori/ito/cpu.v"] = files_in("tools/course/starter").at("my_core.v");
    files["mori/ito/cpu.v.txt"] = cpu;
    files.merge(prefixed("ueda/abe/", small_core()));
    files["ueda/abe/cpu.v.txt"] = replaced(cpu, "endmodule", "put aside endmodule");
    files["ueda/kato.v.txt"] = small_core_with("`include \"/no/such.vh\"").at("wrapper.v") + cpu;
    CHECK(graded(files, {"--stage", "load-store"}).rows ==
          "mori/ito|mori/sato|ueda/abe|ueda/kato!");
}

TEST_CASE("a source with a hidden .txt is marked, or else the note names the cause") {
    const Workspace workspace;
    workspace.write("hi.toml", "[[case]]\nname = 'greets'\noutput = \"hi\\n\"\n");
    const std::string hi = "#include <stdio.h>\nint main(void) { puts(\"hi\"); }";
    write_all(
        workspace, "class",
        {{"sato.c.txt", hi}, {"ito/hi.c.txt", hi}, {"ito/hi.c", replaced(hi, "hi\"", "ho\"")}});
    const auto rows = marks_of(workspace, {"class", "--cases", "hi.toml"});
    CHECK(rows.at("sato").at("result") == "passed");
    CHECK_THAT(rows.at("ito").at("note"), Contains("hi.c.txt was not used") && Contains("hide"));
}

} // namespace
} // namespace comet2::test
