// `comet2 grade` takes each platform's export as it comes, and gives every student the right row.
#include "tests/support/catch.hpp"
#include "tests/tools/course/archives.hpp"
#include "tests/tools/course/students.hpp"
#include "tools/course/exports/archive.hpp"

#include <fmt/core.h>

namespace comet2::test {
namespace {

struct Person {
    std::string name;
    std::string cp932;
    std::string number;
    std::string login;
};

const std::array<Person, 3> people{{
    {"山田 太郎", "\x8E\x52\x93\x63 \x91\xBE\x98\x59", "2612001", "taro-y"},
    {"能登 花", "\x94\x5C\x93\x6F \x89\xD4", "2612002", "hana"}, // One byte is a backslash.
    {"Pat O'Neil", "Pat O'Neil", "2612003", "pat"},
}};

/// In the patterns, {0} is the name, {1} the same in Shift_JIS, {2} the number and {3} the login.
/// {4} and {5} are the stem and the extension of a file.
struct Layout {
    const char* file;
    const char* name;
    const char* id;
    std::optional<Packing> packing;
};

const std::vector<Layout> layouts{
    {"{0}_{2}_assignsubmission_file/{4}{5}", "{0}", "{2}", Packing::Utf8Zip},
    {"{1}_{2}_assignsubmission_file_/{4}{5}", "{0}", "{2}", Packing::Zip},
    {"{0}_{2}_assignsubmission_file_{4}{5}", "{0}", "{2}", Packing::Utf8Zip},
    {"report-1-2/{2}@{3}/{4}{5}", "{0}", "{2}", Packing::Zip},
    {"report-1-2/{3}@{2}@{4}{5}", "{0}", "{2}", std::nullopt},
    {"課題 1/{4} - {2} {0}{5}", "{0}", "{2}", Packing::Utf8Zip},
    {"課題 1/{0} - {4}{5}", "{0}", "", Packing::Utf8Zip},
    {"week-1-submissions/week-1-{3}/{4}{5}", "{3}", "{3}", std::nullopt},
    {"class/{0}/{4}{5}", "{0}", "", Packing::TarGz},
};

std::string filled(const char* pattern, const Person& person, const std::filesystem::path& file) {
    return fmt::format(fmt::runtime(pattern), person.name, person.cp932, person.number,
                       person.login, file.stem().string(), file.extension().string());
}

std::string manaba_list() {
    std::string rows = R"(<row><c r="A1" t="inlineStr"><is><t># コース名</t></is></c></row>)";
    std::string strings;
    unsigned count = 0;
    const auto add_row = [&](const std::array<std::string, 4>& cells) {
        rows += "<row>";
        for (char column = 'E'; const std::string& cell : cells) {
            strings += "<si><t>" + cell + "</t><rPh><t>ヨミ</t></rPh></si>";
            rows += fmt::format(R"(<c r="{}9" t="s"><v>{}</v></c>)", column++, count++);
        }
        rows += "</row>";
    };
    add_row({"# ユーザID", "# 学籍番号", "# 氏名", "# 氏名（英語）"});
    for (const Person& person : people) {
        add_row({person.login, person.number, person.name, "in English"});
    }
    return packed({{"xl/sharedStrings.xml", "<sst>" + strings + "</sst>"},
                   {"xl/worksheets/sheet1.xml",
                    "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"}});
}

/// A zip states a file's size in its directory, and again before the file.
std::string zip_too_large() {
    std::string zip = packed({{"sum.cas", right_sum}});
    zip[zip.find("PK\1\2") + 27] = zip[25] = 0x70;
    return zip;
}

/// The first student's work is right, the second's is there twice, and the third's is refused.
void check_every_layout(const std::array<Files, 3>& work, const std::vector<std::string>& options,
                        const Files& beside = {}) {
    for (const Layout& layout : layouts) {
        INFO(layout.file);
        const Workspace workspace;
        write_all(workspace, ".", beside);
        Files files{{"__MACOSX/._x", "fork"}, {".DS_Store", ""}};
        for (std::size_t n = 0; n < people.size(); ++n) {
            for (const auto& [name, text] : work.at(n)) {
                files[filled(layout.file, people.at(n), name)] = text;
            }
        }
        if (std::string_view(layout.file).starts_with("report")) {
            files["report-1-2/reportlist.xlsx"] = manaba_list();
        }
        if (layout.packing) {
            workspace.write("export", packed(files, *layout.packing));
        } else {
            write_all(workspace, "export", files);
        }
        std::vector<std::string> command{"export", "--encoding", "cp932"};
        command.insert(command.end(), options.begin(), options.end());
        const std::map<std::string, Row> rows = marks_of(workspace, command);
        REQUIRE(rows.size() == people.size());
        const std::array results{"passed", "ambiguous", "refused"};
        const std::array marks{"100.0", "", "0.0"};
        for (std::size_t n = 0; n < people.size(); ++n) {
            const Row& row = rows.at(filled(layout.name, people.at(n), {}));
            INFO(row.at("note"));
            CHECK(row.at("id") == filled(layout.id, people.at(n), {}));
            CHECK(row.at("result") == results.at(n));
            CHECK(row.at("mark") == marks.at(n));
        }
    }
}

TEST_CASE("programs get their rows in every layout") {
    check_every_layout({{{{"sum.CAS", right_sum}, {"report.pdf", "%PDF"}, {"memo.txt", "START!"}},
                         {{"sum.txt", right_sum}, {"old.zip", packed({{"sum.casl", wrong_sum}})}},
                         {{"sum.zip", zip_too_large()}}}},
                       {"--cases", "sum.toml"}, {{"sum.toml", sum_cases}});
}

TEST_CASE("cores get their rows in every layout") {
    Files right = prefixed("lab/", small_core());
    right["lab/my_core.v"] = files_in("tools/course/starter").at("my_core.v");
    right["lab/bench.v"] = "`include \"C:/lab/defs.vh\"\nmodule bench; endmodule";
    right["__MACOSX/lab/._cpu.v"] = std::string(9, '\0');
    Files twice = small_core();
    twice["cpu - \x83\x52\x83\x73\x81\x5B.v"] = replaced(twice["cpu.v"], "16'd1", "16'd2");
    // The path is the same each time, so the core is built only once.
    check_every_layout({{{{"lab.zip", packed(right)}, {"report.pdf", "%PDF"}},
                         {{"lab.zip", packed(twice)}},
                         {{"lab.zip", zip_too_large()}}}},
                       {"--stage", "load-store"});
}

TEST_CASE("a bare file or an archive is a student's, and the instructor's files are nobody's") {
    const Workspace workspace;
    write_all(workspace, "class",
              {{"2612001_ヤマタ\u3099.zip",
                packed({{"a\\b.tgz", packed({{"s", right_sum}}, Packing::TarGz)}})},
               {"2612002_sum.cas", right_sum},
               {"2612002_sum.pdf", ""},
               {"2612003_sum.cas", wrong_sum},
               {"sum.cas", right_sum},
               {"sum(1).cas", wrong_sum},
               {"photo.jpg", ""},
               {"roster.csv", "name,id"},
               {"Thumbs.db", ""},
               {"sum.toml", sum_cases}});
    std::string sheet;
    for (const auto& [name, row] : marks_of(workspace, {"class", "--cases", "class/sum.toml"})) {
        sheet += fmt::format("{}|{}|{}\n", name, row.at("id"), row.at("result"));
    }
    CHECK(sheet == "2612002_sum|2612002|passed\n2612003_sum|2612003|failed\nphoto||not built\n"
                   "sum||passed\nsum(1)||failed\nヤマダ|2612001|passed\n");
}

/// Grades a class of right answers with these names. Gives the rows' names, and any warnings.
std::string rows_and_warnings(const std::vector<std::string>& files) {
    const Workspace workspace;
    workspace.write("sum.toml", sum_cases);
    for (const std::string& file : files) {
        write_all(workspace, "class", {{file, file.ends_with(".cas") ? right_sum : "text"}});
    }
    const Finished finished =
        workspace.comet2({"grade", "class", "--cases", "sum.toml", "--csv", "marks.csv"});
    std::string text;
    for (const auto& [name, row] : rows_of(workspace.read("marks.csv"))) {
        text += name + '|';
    }
    return text + finished.errors;
}

TEST_CASE("one file with a space or Japanese in its name does not make the files the students") {
    CHECK(rows_and_warnings({"2612001 - 合計.cas", "2612002 - sum.cas", "2612003 - sum.cas"}) ==
          "2612001|2612002|2612003|");
    CHECK(rows_and_warnings({"sum - hana.cas", "my sum - ken.cas", "sum - taro.cas"}) ==
          "hana|ken|taro|");
    CHECK(rows_and_warnings({"山田 - 2612001_a.cas", "山田 - 2612001_b.cas",
                             "能登 - 2612002.cas"}) == "山田|能登|");
}

TEST_CASE("every ID gets a row, and one that gets two is pointed out") {
    CHECK(rows_and_warnings({"2612001/sum.cas", "2612002.pdf"}) == "2612001|2612002|");
    CHECK_THAT(rows_and_warnings({"20261201_abe.cas", "20261201_ito.cas", "2612002.cas"}),
               Contains("20261201_abe, 20261201_ito have the same ID"));
}

TEST_CASE("an archive writes only plain files below its folder, and loses none of them") {
    const Workspace workspace;
    const std::string outside = workspace.path() / "outside";
    const Files files{
        {"../up", "1"}, {"a", "-> .."}, {"a/through", "2"}, {outside, "3"}, {"up", "4"}};
    for (const Packing packing : {Packing::Zip, Packing::TarGz}) {
        std::filesystem::remove_all(workspace.path() / "in");
        workspace.write("archive", packed(files, packing));
        course::Allowance allowance{100, 100};
        course::unpack(workspace.path() / "archive", workspace.path() / "in", "", allowance);
        CHECK_FALSE((workspace.has("up") || workspace.has("through") || workspace.has("outside")));
        CHECK(workspace.read("in/up") + workspace.read("in/a/through") +
                  workspace.read("in" + outside) + workspace.read("in/up-2") ==
              "1234");
    }
    course::Allowance small{3, 100};
    CHECK_THROWS_AS(
        course::unpack(workspace.path() / "archive", workspace.path() / "small", "", small),
        course::ArchiveTooLarge);
    CHECK_FALSE(workspace.has("small"));
}

TEST_CASE("an archive that is too large or damaged costs only its own row") {
    const Workspace workspace;
    workspace.write("sum.toml", sum_cases);
    const std::string whole = packed({{"sum.cas", right_sum}});
    write_all(workspace, "class",
              {{"huge.zip", zip_too_large()},
               {"cut.zip", whole.substr(0, 70)},
               {"spare/sum.cas", right_sum},
               {"spare/backup.zip", zip_too_large()}});
    const auto rows = marks_of(workspace, {"class", "--cases", "sum.toml"});
    CHECK(rows.at("huge").at("result") == "refused");
    CHECK_THAT(rows.at("huge").at("note"), Contains("more than 512 MiB"));
    CHECK(rows.at("cut").at("result") == "not built");
    CHECK_THAT(rows.at("cut").at("note"), Contains("cannot unpack cut.zip"));
    CHECK(rows.at("spare").at("result") == "passed");
    CHECK(workspace.comet2({"grade", "class/cut.zip", "--cases", "sum.toml"}).status == 1);
}

} // namespace
} // namespace comet2::test
