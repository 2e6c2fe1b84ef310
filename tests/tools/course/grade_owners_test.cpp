// Every student gets one row from `comet2 grade`. It has the right mark, or none and a way to one.
#include "tests/support/catch.hpp"
#include "tests/tools/course/archives.hpp"
#include "tests/tools/course/layouts.hpp"

namespace comet2::test {
namespace {

/// The rows with an option, which the first run must have advised.
std::string settled(const std::string& paths, const std::string& option, const std::string& value) {
    const Files files = answers_at(paths);
    std::string advice = graded(files).errors;
    std::erase(advice, '\'');
    CHECK_THAT(advice, Contains(option + ' ' + value));
    return graded(files, {"--cases", "sum.toml", option, value}).rows;
}

TEST_CASE("a student with no usable answer does not vanish into another's row") {
    const char* paths = "noda/sum.cas|oka/sum.cas|post/hara/memo.pdf|post/kubo/sum.cas";
    check_layouts({
        {paths, "noda|oka|post?"},
        {"noda/sum.cas|oka/sum.cas|!post/hara.cas|post/kubo.cas", "noda|oka|post?"},
        {"noda/sum.cas|oka/sum.cas|_post/hara/sum.cas|post/kubo/sum.cas", "noda|oka|post?"},
        {"east/noda/sum.cas|east/oka/a.pdf|west/hara/sum.cas|west/kubo/a.pdf", "east?|west?"},
        {"noda.cas|oka.cas|post/hara.pdf|post/kubo.cas", "noda|oka|post?"},
        {"noda/sum.cas|oka/sum.cas|post/7700101.pdf|post/7700102.cas", "noda|oka|post?"},
        {"kadai/noda/sum.cas|kadai/oka/a.pdf", "noda|oka!"},
    });
    CHECK(settled(paths, "--split", "post") == "noda|oka|post/hara!|post/kubo");
    CHECK(settled(paths, "--choose", "post=kubo") == "noda|oka|post");
}

TEST_CASE("a student's report, pictures and project folders leave no doubt") {
    check_layouts({
        {"noda/sum.cas|oka/sum.cas|hara/goukei.cas|hara/kansou.pdf|hara/zu/a.pdf", "hara|noda|oka"},
        {"noda/goukei/sum.cas|noda/zu/a.pdf|noda/README.pdf|oka/src/sum.cas|oka/zu/a.pdf",
         "noda|oka"},
    });
}

TEST_CASE("a name from Google is read from the end that does not name the work") {
    check_layouts({
        {">野田 光 - sum.cas|!野田 光 - tasu.cas", "野田 光"},
        {"noda - sum.cas|sum - oka.cas|hara - sum.cas|hara - memo.pdf", "hara|noda|oka"},
        {"noda - sum.cas|oka - sum.cas|late/hara - sum.cas", "noda|oka|late/hara"},
        {"A/sum - noda.cas|>B/sum - oka.cas|!B/tasu - oka.cas", "A/noda|B/oka"},
    });
}

TEST_CASE("one student's loose files make one row") {
    check_layouts({
        {">noda_sum.cas|!noda_tasu.cas|>oka_sum.cas|!oka_tasu.cas", "noda_sum|oka_sum"},
        {">7700101_a.cas|!7700101_b.cas|7700102.cas|7700102_memo.pdf", "7700101_a|7700102"},
        {"kadai1_noda.cas|noda_report.pdf|!noda_ken.cas", "kadai1_noda|noda_ken!"},
        {"noda/sum.cas|oka/sum.cas|>late/hara_sum.cas|!late/hara_tasu.cas",
         "noda|oka|late/hara_sum"},
        {"55501_noda.cas|55501_oka.cas|55501_hara.cas", "55501_hara|55501_noda|55501_oka"},
        {"noda_sum.cas|!noda_else.cas|oka_sum.cas|!oka_else.cas", "noda_sum|oka_sum"},
        {">noda.cas|!else.cas|oka.cas", "noda|oka"},
        {"1-2.cas|2-1.cas|noda1.cas|noda2.cas", "1-2|2-1|noda1|noda2"},
    });
    const char* copy = "noda.cas|noda_v2.cas|oka.cas";
    CHECK(graded(answers_at(copy)).rows == "noda?|oka");
    CHECK(settled(copy, "--choose", "noda=noda.cas") == "noda|oka");
    CHECK(settled(copy, "--split", "noda") == "noda|noda_v2|oka");
    CHECK(settled("noda/sum.cas|noda(1)/sum.cas|oka/sum.cas", "--split", "noda+noda(1)") ==
          "noda|noda(1)|oka");
}

TEST_CASE("a resubmission has no mark until the instructor says which counts") {
    const char* paths = "noda/sum.cas|oka/sum.cas|!late/noda/sum.cas";
    check_layouts({
        {paths, "noda+late?|oka"},
        {"A/7700101.cas|A/7700102.cas|B/7700101_noda.cas", "A/7700101+B?|A/7700102"},
        {"A/noda.cas|B/oka.cas|late/oka.cas", "A/noda|B/oka+late?"},
        {"A/noda.cas|B/noda.cas|late/noda.cas", "A/noda|B/noda|late/noda"},
    });
    CHECK(settled(paths, "--choose", "noda+late=late/noda") == "late/noda!|oka");
    CHECK(settled(paths, "--split", "noda+late") == "noda|oka|late/noda!");
}

TEST_CASE("an old version is not marked in place of a current one that is no answer") {
    const char* paths = "!noda/sum.cas|noda/mae/sum.cas|oka/sum.cas|hara/sum.cas";
    check_layouts({
        {paths, "hara|noda?|oka"},
        {"!noda/sum.cas|noda/sum_old.cas|_oka/sum.cas|oka/old/sum.cas", "noda?|oka?"},
        {"noda/sum.cas|!noda/kadai2/sum.cas|oka/sum.cas", "noda|oka"},
        {"_noda/sum.cas|noda/sum_final.cas|oka/sum.cas", "noda|oka"},
    });
    CHECK(settled(paths, "--choose", "noda=mae/sum.cas") == "hara|noda|oka");
    CHECK(graded(answers_at(paths), {"--cases", "sum.toml", "--choose", "noda=sum.cas"}).rows ==
          "hara|noda!|oka");
}

TEST_CASE("a loose document gets a row if it is named as the submissions are") {
    check_layouts({{"noda/sum.cas|oka.pdf|hara.xlsx|noda.pdf", "hara!|noda|oka!"}});
    const Graded numbered =
        graded(answers_at("7700101.cas|7700102.xlsx|meibo.xlsx|marks_12345.xlsx"));
    CHECK(numbered.rows == "7700101|7700102!");
    CHECK_THAT(numbered.errors, Contains("meibo.xlsx seems to be no submission"));
}

TEST_CASE("an archive beside its folder is passed over only if it holds nothing new") {
    Files files = answers_at("noda/sum.cas|oka/sum.cas");
    files["noda.zip"] = packed({{"noda/sum.cas", right_sum}});
    files["oka.zip"] = packed({{"sum.cas", wrong_sum}});
    CHECK(graded(files).rows == "noda|oka+oka.zip?");
    CHECK(graded(files, {"--cases", "sum.toml", "--choose", "oka=oka.zip"}).rows ==
          "noda|oka+oka.zip");

    files = answers_at("A/noda.cas|A/oka.cas");
    files["A.zip"] = packed({{"noda.cas", wrong_sum}, {"oka.cas", right_sum}});
    CHECK_THAT(graded(files).errors, Contains("the folder A differs from the archive"));
}

} // namespace
} // namespace comet2::test
