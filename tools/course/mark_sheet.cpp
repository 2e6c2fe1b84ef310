// A class's results, as CSV, as JUnit XML and as a table for the terminal.
#include "tools/course/mark_sheet.hpp"

#include "comet2/base/text.hpp"
#include "comet2/base/translate.hpp"
#include "sim/suite/junit.hpp"
#include "sim/suite/test_plan.hpp"
#include "tools/course/csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace comet2::course {
namespace {

using Tally = std::map<std::string, unsigned>;

constexpr std::size_t most_failures_listed = 10;
constexpr std::size_t most_hints_listed = 3;

const char* word_for(Submission::Result result) {
    constexpr std::array words{
        tr_later("passed"),    tr_later("not applicable"), tr_later("incomplete"),
        tr_later("failed"),    tr_later("ambiguous"),      tr_later("refused"),
        tr_later("not built"), tr_later("timed out"),      tr_later("out of memory"),
        tr_later("crashed"),
    };
    return words.at(static_cast<std::size_t>(result));
}

Submission::Score score_in(const Submission& submission, const std::string& part) {
    const auto found = submission.scores.find(part);
    return found == submission.scores.end() ? Submission::Score{} : found->second;
}

bool has_mark(const Submission& submission) {
    return submission.result != Submission::Result::Ambiguous;
}

/// Rounded down, so that 100.0 means that nothing failed.
std::string one_decimal(double percent) {
    return fmt::format("{:.1f}", std::floor(percent * 10 + 1e-6) / 10);
}

std::string cpi_of(const Submission& submission) {
    return submission.cpi ? fmt::format("{:.2f}", *submission.cpi) : "";
}

template <typename Number>
std::string cell_of(const std::optional<Number>& number) {
    return number ? std::to_string(*number) : "";
}

std::string joined(const std::vector<std::string>& words, const char* separator) {
    return fmt::format("{}", fmt::join(words, separator));
}

std::string name_and_id(const Student& student) {
    const bool shows_id = student.name.find(student.id) != std::string::npos;
    return legible(student.section + student.name + (shows_id ? "" : ' ' + student.id));
}

/// The columns after those of the parts.
std::vector<std::pair<std::string, std::string>> last_cells(const Submission& submission,
                                                            const MarkSheet& sheet) {
    const Student& student = submission.student;
    if (sheet.work == MarkSheet::Work::Programs) {
        return {{"words", cell_of(submission.words)},
                {"instructions", cell_of(submission.instructions)},
                {"note", submission.note},
                {"files", joined(submission.files, "; ")},
                {"id", student.id},
                {"submission", student.label}};
    }
    std::vector<std::pair<std::string, std::string>> cells{
        {"cpi", cpi_of(submission)}, {"blamed", joined(submission.blamed, " ")},
        {"note", submission.note},   {"own_interface", submission.own_interface},
        {"id", student.id},          {"submission", student.label}};
    if (sheet.has_proofs) {
        cells.emplace_back("proof", submission.proof);
    }
    return cells;
}

std::string table_row(const std::string& mark, const std::string& figure, const std::string& result,
                      const std::string& rest) {
    return fmt::format("{}  {}  {}  {}\n", right_aligned(mark, 5), right_aligned(figure, 6),
                       left_aligned(result, 14), rest);
}

std::vector<std::pair<std::string, unsigned>> most_common_first(const Tally& tally,
                                                                std::size_t most) {
    std::vector<std::pair<std::string, unsigned>> ranked(tally.begin(), tally.end());
    std::ranges::stable_sort(ranked, [](auto& a, auto& b) { return a.second > b.second; });
    ranked.resize(std::min(ranked.size(), most));
    return ranked;
}

std::string common_failures(const std::vector<Submission>& submissions) {
    Tally failures;
    std::map<std::string, Tally> hints;
    for (const Submission& submission : submissions) {
        if (submission.result > Submission::Result::Failed) {
            ++failures[tr(word_for(submission.result))];
        }
        for (const std::string& mnemonic : submission.blamed) {
            ++failures[mnemonic];
        }
        for (const auto& [mnemonic, hint] : submission.hints) {
            ++hints[mnemonic][hint];
        }
    }
    std::string text = failures.empty() ? "" : tr("\nMost common failures:\n");
    for (const auto& [failure, count] : most_common_first(failures, most_failures_listed)) {
        text += fmt::format("{:5}  {}\n", count, legible(failure));
        for (const auto& [hint, times] : most_common_first(hints[failure], most_hints_listed)) {
            text += fmt::format("{:10}  {}\n", times, legible(hint));
        }
    }
    return text;
}

std::string own_interfaces(const std::vector<Submission>& submissions) {
    std::string text;
    for (const Submission& submission : submissions) {
        if (!submission.own_interface.empty()) {
            text += fmt::format("  {}: {}\n", name_and_id(submission.student),
                                submission.own_interface);
        }
    }
    return text.empty() ? ""
                        : tr("\nMarked by a comet2.toml of their own, which declares:\n") + text;
}

check::JunitCase junit_case(const Submission& submission, const std::string& part,
                            MarkSheet::Work work) {
    using enum check::JunitCase::Outcome;
    if (!has_mark(submission)) {
        return {part, Skipped, "", submission.note};
    }
    if (submission.not_applicable.contains(part)) {
        return {part, Skipped, "", "not applicable: " + submission.not_applicable.at(part)};
    }
    const double share = score_in(submission, part).share;
    if (share == 1) {
        return {part};
    }
    if (work == MarkSheet::Work::Programs) {
        return {part, Failed, word_for(submission.result),
                submission.hints.contains(part) ? submission.hints.at(part) : submission.note};
    }
    return {part, Failed, word_for(submission.result), one_decimal(100 * share) + "% passed",
            submission.note};
}

} // namespace

double MarkSheet::mark(const Submission& submission) const {
    if (work == Work::Programs) {
        return submission.mark;
    }
    double earned = 0;
    double total = 0;
    double hardware_share = 0;
    double hardware_weight = 0;
    for (const Part& part : parts) {
        const Submission::Score score = score_in(submission, part.name);
        const double weight =
            submission.not_applicable.contains(part.name) ? 0 : part.weight * score.size;
        if (part.name == check::hardware_stage) {
            hardware_share = weight > 0 ? score.share : 0;
            hardware_weight = weight;
        } else {
            earned += weight * score.share;
            total += weight;
        }
    }
    if (total == 0) {
        return 100 * hardware_share;
    }
    return 100 * (earned + (hardware_weight * hardware_share * earned / total)) /
           (total + hardware_weight);
}

std::string MarkSheet::csv() const {
    std::vector<std::string> headings{"name", "result", "mark"};
    for (const auto& [heading, cell] : last_cells({}, *this)) {
        headings.push_back(heading);
    }
    const std::set<std::string> taken(headings.begin(), headings.end());
    for (std::ptrdiff_t at = 3; const Part& part : parts) {
        headings.insert(headings.begin() + at++,
                        taken.contains(part.name) ? "case " + part.name : part.name);
    }
    std::vector<std::vector<std::string>> rows{headings};
    for (const Submission& submission : submissions) {
        const auto figure = [&](double percent) {
            return has_mark(submission) ? one_decimal(percent) : "";
        };
        std::vector<std::string>& row = rows.emplace_back();
        row = {submission.student.name, word_for(submission.result), figure(mark(submission))};
        for (const Part& part : parts) {
            row.push_back(submission.not_applicable.contains(part.name)
                              ? "n/a"
                              : figure(100 * score_in(submission, part.name).share));
        }
        for (const auto& [heading, cell] : last_cells(submission, *this)) {
            row.push_back(cell);
        }
    }
    return csv_text(rows);
}

std::string MarkSheet::junit() const {
    std::vector<check::JunitSuite> suites;
    for (const Submission& submission : submissions) {
        check::JunitSuite& suite =
            suites.emplace_back(check::JunitSuite{name_and_id(submission.student)});
        for (const Part& part : parts) {
            suite.cases.push_back(junit_case(submission, part.name, work));
        }
    }
    return check::junit_xml("", suites);
}

std::string MarkSheet::table() const {
    const bool are_cores = work == Work::Cores;
    const auto proof_cell = [&](const std::string& proof) {
        return has_proofs ? left_aligned(proof, 9) : "";
    };
    std::string text = table_row(tr("mark"), are_cores ? "CPI" : tr("words"), tr("result"),
                                 proof_cell(tr("proof")) + tr("name"));
    for (const Submission& submission : submissions) {
        const std::string remark = !has_mark(submission)
                                       ? summary(joined(submission.candidates, ", "))
                                   : are_cores ? joined(submission.blamed, " ")
                                               : "";
        text += table_row(has_mark(submission) ? one_decimal(mark(submission)) : "",
                          are_cores ? cpi_of(submission) : cell_of(submission.words),
                          tr(word_for(submission.result)),
                          proof_cell(submission.proof) + name_and_id(submission.student) +
                              (remark.empty() ? "" : "  (" + remark + ")"));
    }
    return text + own_interfaces(submissions) + common_failures(submissions);
}

} // namespace comet2::course
