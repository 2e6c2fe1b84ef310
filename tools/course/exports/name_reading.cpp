// Takes the words that nobody is called out of a name, and looks at what is left.
#include "tools/course/exports/name_reading.hpp"

#include "comet2/base/text.hpp"
#include "tools/course/exports/platforms.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <memory>
#include <regex>

namespace comet2::course {
namespace {

using NameKind = NameReading::Kind;

constexpr std::string_view work_words =
    "ANS ANSWER ANSWERS ASM ASSIGNMENT ASSIGNMENTS BENCH BUILD CACHE CAS CASL CHECK CODE COMET "
    "COMMON CORE CORES CPU DESIGN DOC DOCS DOWNLOAD DOWNLOADS ENSHU EX EXAMPLE EXAMPLES EXERCISE "
    "EXERCISES EXPORT FILE FILES FOLDER FPGA HDL HOMEWORK HW II IMPORTS INCLUDE IP JIKKEN KADAI "
    "KAITOU LAB LABS LIB LICENSE MAIN MAKEFILE MONDAI MY NO OF OUT OUTPUT PART PROBLEM PROG "
    "PROGRAM PROGRAMS PROJECT Q QUARTUS README REPORT REPORTS RESPONSES RTL RUNS SAMPLE SAMPLES "
    "SIM SIMULATION SOLUTION SOURCE SOURCES SRC SRCS STARTER STUDENTS SUB SUBMISSION SUBMISSIONS "
    "SUBMIT SYNTH TASK TB TEISHUTSU TEMPLATE TEST TESTBENCH TESTS TOP UNTITLED VERILOG VHDL "
    "VIVADO WEEK WORK";
constexpr std::string_view version_words =
    "ARCHIVE BACKUP BAK COPY DEBUG DRAFT FINAL FIRST FIX FIXED LAST LATEST NEW NEWER OLD OLDER "
    "ORIG ORIGINAL PREV PREVIOUS REV SECOND TEMP TMP TRY V VER VERSION";
constexpr std::string_view section_words =
    "CLASS CLASSES COURSE KUMI LATE ROOM SEC SECTION SECTIONS MORNING AFTERNOON EVENING AM PM MON "
    "TUE WED THU FRI MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY";

/// Japanese has no spaces, so these are found inside words. A single kanji may be a part of a
/// name, as in 新井, so it counts only where it stands alone.
struct JapaneseWords {
    const char* stands_for;
    std::regex inside;
    std::string_view alone;
};

const std::vector<JapaneseWords>& japanese_words() {
    static const std::vector<JapaneseWords> all{
        {" CLASS ",
         std::regex("クラス|コース|年度|前期|後期|午前|午後|再履修|(遅れ|遅延|再)提出|遅れ|遅延|"
                    "(月|火|水|木|金|土)曜(日)?|時限|限目"),
         "組 年 限 月 火 水 木 金"},
        {" OLD ", std::regex("コピー|バックアップ|修正|最終|最新|完成|下書き|古い|新しい|改良"),
         "旧 新 改 版 前"},
        {" WORK ",
         std::regex("課題|提出(物|用)?|演習|実験|宿題|問題|解答|回答|レポート|プログラム|ソース|"
                    "コード|テスト|フォルダ(ー)?|ファイル|サンプル|無題|学生"),
         "第 回 週 問 の"},
    };
    return all;
}

/// Upper case and half width, in runs of letters, of digits, and of anything beyond ASCII.
std::vector<std::string> words_of_name(const std::string& name) {
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> narrow(
        utf8proc_NFKC(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str())), std::free);
    std::string text =
        to_upper(without_copy_number(narrow ? reinterpret_cast<const char*>(narrow.get()) : name));
    for (const JapaneseWords& japanese : japanese_words()) {
        text = std::regex_replace(text, japanese.inside, japanese.stands_for);
    }
    static const std::regex run(R"([A-Z]+|\d+|[^\x01-\x7F]+)");
    return {std::sregex_token_iterator(text.begin(), text.end(), run), {}};
}

NameKind kind_of_word(const std::string& word, const NameWords& known) {
    const auto is_among = [&](std::string_view words) {
        return (' ' + std::string(words) + ' ').find(' ' + word + ' ') != std::string::npos;
    };
    if (is_among(section_words) || is_among(japanese_words()[0].alone)) {
        return NameKind::Section;
    }
    if (is_among(version_words) || is_among(japanese_words()[1].alone)) {
        return NameKind::Version;
    }
    return is_among(work_words) || is_among(japanese_words()[2].alone) || known.contains(word)
               ? NameKind::Work
               : NameKind::Person;
}

/// Without the words for a version, and without the number in "v2".
std::vector<std::string> words_but_version(const std::string& name) {
    constexpr std::size_t longest_number = 2;
    std::vector<std::string> words;
    bool follows_version = false;
    for (const std::string& word : words_of_name(name)) {
        const bool is_its_number =
            follows_version && is_digit(word[0]) && word.size() <= longest_number;
        follows_version = kind_of_word(word, {}) == NameKind::Version;
        if (!follows_version && !is_its_number) {
            words.push_back(word);
        }
    }
    return words;
}

} // namespace

NameReading read_name(const std::string& name, const NameWords& known) {
    const std::string id = to_upper(split_off_id(name).id);
    if (!id.empty() && !known.contains(id) && !looks_like_a_date(id)) {
        return {NameKind::Id, id};
    }
    std::set<NameKind> kinds;
    std::string whole;
    std::string rest;
    bool has_long_word = false;
    for (const std::string& word : words_of_name(name)) {
        const NameKind kind = is_digit(word[0]) ? NameKind::Person : kind_of_word(word, known);
        kinds.insert(kind);
        whole += word;
        rest += kind == NameKind::Person ? word : "";
        has_long_word |= kind == NameKind::Person && !is_digit(word[0]) && word.size() > 1;
    }
    static const std::regex letter(R"([A-Z]|[A-Z][-_]?\d|\d[-_]?[A-Z])");
    if (has_long_word) {
        return {NameKind::Person, rest};
    }
    if (!id.empty()) {
        return known.contains(id) ? NameReading{} : NameReading{NameKind::Date, id};
    }
    if (kinds.contains(NameKind::Version)) {
        return {NameKind::Version, ""};
    }
    if (kinds.contains(NameKind::Section)) {
        return {NameKind::Section, whole};
    }
    if (std::regex_match(name, letter)) {
        return {NameKind::Letter, whole};
    }
    return rest == whole && !rest.empty() ? NameReading{NameKind::Person, rest} : NameReading{};
}

void learn_words(NameWords& known, const std::string& name) {
    std::ranges::copy(words_of_name(name), std::inserter(known, known.end()));
    known.insert(to_upper(split_off_id(name).id));
}

NameWords known_words(const std::vector<std::string>& titles) {
    NameWords known;
    for (const std::string& title : std::set(titles.begin(), titles.end())) {
        learn_words(known, title);
    }
    return known;
}

NameWords owner_words(const std::string& name, const NameWords& known) {
    if (read_name(name, known).key.empty()) {
        return {};
    }
    NameWords words;
    std::size_t numbers = 0; // "1-2" is not "2-1".
    for (const std::string& word : words_but_version(name)) {
        if (is_digit(word[0])) {
            words.insert(word + std::string(numbers++, '\''));
        } else if (kind_of_word(word, known) != NameKind::Work) {
            words.insert(word);
        }
    }
    return words;
}

std::string without_version(const std::string& name) {
    return fmt::format("{}", fmt::join(words_but_version(name), " "));
}

bool names_a_version(const std::string& name) {
    return words_but_version(name) != words_of_name(name);
}

bool names_late_work(const std::string& name) {
    static const std::regex late("(^|[^A-Z])(LATE|RESUB[A-Z]*)($|[^A-Z])|遅|再提出");
    return std::regex_search(to_upper(name), late);
}

bool looks_like_a_date(const std::string& id) {
    static const std::regex date(R"((20)?[1-3]\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(T\w+)?)");
    return std::regex_match(id, date);
}

} // namespace comet2::course
