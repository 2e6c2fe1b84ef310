// Judges a case by the model's run, and adds up the points.
#include "tools/course/cases/runner.hpp"

#include "tools/course/cases/case_run.hpp"
#include "tools/course/cases/notation.hpp"

#include <algorithm>
#include <cmath>

namespace comet2::cases {
namespace {

using Kind = Difference::Kind;

bool is_compiled(const casl::Program& program, Word address) {
    const casl::Section* section = run::section_of(program, address);
    return section != nullptr && section->file->generated_from;
}

/// Each place with its `expected`. Kept values are read before the run.
std::vector<Difference> checks_for(const Case& one, const CaseRun& run,
                                   const casl::Program& program) {
    // In C, the compiler chooses the registers, and the caller saves those that it needs.
    const bool keeps_registers = !is_compiled(program, run.names().entry());
    std::vector<Difference> checks;
    for (const auto& [name, value] : one.expect) {
        Difference& check = checks.emplace_back(run.look_at(name, 0));
        check.expected = run.names().words(value);
        check.is_text = run.names().is_text(value);
    }
    for (const std::string& name : one.keeps) {
        // SP is for `check_return`, since the last RET raises it.
        if (name == "SP" || (!keeps_registers && run::register_named(name)) ||
            std::ranges::count(one.expect, name, &run::Assignment::name) > 0) {
            continue;
        }
        const auto table = std::ranges::find(one.preset.data, name, &run::Assignment::name);
        Difference& check = checks.emplace_back(
            run.look_at(name, run::register_named(name) ? 1 : run.names().area(name).size));
        check.expected = check.actual;
        check.is_kept = true;
        check.is_text = table != one.preset.data.end() && table->value.is_text;
    }
    return checks;
}

/// What a byte is in JIS X 0201, which has a yen sign and an overline where a run shows a backslash
/// and a tilde. C can also write its katakana as single bytes.
std::string as_jis(std::string_view byte) {
    return byte == "\\" ? "\u00A5" : byte == "~" ? "\u203E" : with_katakana(byte);
}

std::size_t matching_bytes(std::string_view& expected, std::string_view actual) {
    std::size_t count = 0;
    for (; count < actual.size() && !expected.empty(); ++count) {
        if (expected.front() == actual[count]) {
            expected.remove_prefix(1);
        } else if (const std::string other = as_jis(actual.substr(count, 1));
                   expected.starts_with(other)) {
            expected.remove_prefix(other.size());
        } else {
            break;
        }
    }
    return count;
}

std::optional<Difference> check_output(const Case& one, std::string_view actual) {
    if (!one.output) {
        return std::nullopt;
    }
    std::string_view unmatched = *one.output;
    const std::size_t same = matching_bytes(unmatched, actual);
    // OUT always ends its line, so a case may leave the last line end out.
    const bool has_open_line = !one.output->empty() && !one.output->ends_with('\n');
    if (unmatched.empty() &&
        (same == actual.size() || (has_open_line && actual.substr(same) == "\n"))) {
        return std::nullopt;
    }
    return Difference{.kind = Kind::Output, .name = "output", .first = same};
}

/// A whole program may end by SVC from any depth, and in one dialect by RET with words left on the
/// stack. A subroutine may not.
std::optional<Difference> check_return(const Case& one, CaseRun& run, const Image& image,
                                       Word first_sp) {
    const bool is_subroutine =
        !one.keeps.empty() || (!one.preset.entry.empty() && !(one.output && one.expect.empty()));
    const Registers& now = run.model().state();
    const bool has_returned = !image.contains(now.pr);
    if (!has_returned && !is_subroutine) {
        return std::nullopt;
    }
    if (!has_returned && run.model().next_service_call()) {
        return Difference{.kind = Kind::NoReturn, .name = "RET", .written_at = now.pr};
    }
    const auto balanced = static_cast<Word>(first_sp + (has_returned ? 1 : 0));
    if (now.sp() == balanced) {
        return std::nullopt;
    }
    return Difference{
        .kind = Kind::Stack, .name = "SP", .expected = {balanced}, .actual = {now.sp()}};
}

Verdict verdict_of_stop(Stop stop) {
    switch (stop) {
    case Stop::Exited: return Verdict::Passed;
    case Stop::Paused: return Verdict::Limit;
    case Stop::Interrupted: return Verdict::Flood;
    default: return Verdict::Fault;
    }
}

CaseResult run_on_model(const Case& one, const casl::Program& program, const Settings& settings) {
    CaseRun run(one, program, settings);
    std::vector<Difference> checks = checks_for(one, run, program);
    const Word first_sp = run.model().state().sp();

    CaseResult result{.outcome = run.finish(), .tables = run.names().tables()};
    const bool has_ended = result.outcome.stop == Stop::Exited;
    const bool has_returned = has_ended && !program.image.contains(result.outcome.pr);
    const bool has_extra_returns = run.model().stack_notes().call_depth < (has_returned ? -1 : 0);
    if (has_extra_returns) {
        result.outcome = find_forgotten_push(one, program, settings).value_or(result.outcome);
    }
    result.verdict = verdict_of_stop(result.outcome.stop);
    result.output = run.terminal().output();

    std::vector<Difference>& differences = result.differences;
    if (result.passed() || result.verdict == Verdict::Flood) {
        if (std::optional<Difference> wrong = check_output(one, result.output)) {
            differences.push_back(*wrong);
        }
    }
    if (result.passed()) {
        for (Difference& check : checks) {
            check.actual = run.words_at(check, check.expected.size());
            const auto wrong = std::ranges::mismatch(check.expected, check.actual).in1;
            if (wrong != check.expected.end()) {
                check.first = static_cast<std::size_t>(wrong - check.expected.begin());
                differences.push_back(std::move(check));
            }
        }
        if (std::optional<Difference> wrong = check_return(one, run, program.image, first_sp)) {
            differences.push_back(*wrong);
        }
        result.verdict = differences.empty() ? Verdict::Passed : Verdict::Wrong;
    }
    if (!differences.empty()) {
        find_writers(differences, one, program, settings);
    }
    if (!has_ended) { // A class of endless programs would fill memory.
        result.output = result.output.substr(0, one.output.value_or("").size() + most_extra_output);
        result.output.shrink_to_fit();
    }
    return result;
}

} // namespace

CaseResult run_case(const Case& one, const casl::Program& program, const Settings& settings) try {
    CaseResult result = run_on_model(one, program, settings);
    if (settings.core != nullptr) {
        run_on_core(result, one, program, settings);
    }
    return result;
} catch (const run::Mismatch& mismatch) {
    return {.verdict = Verdict::NotStarted, .complaint = mismatch.complaint};
} catch (const InputError& error) {
    return {.verdict = Verdict::NotStarted, .complaint = {"{0}", {error.what()}}};
}

Results run_cases(const CaseFile& file, const casl::Program& program, const Settings& settings) {
    Results results{.words = program.image.words.size()};
    for (const Case& one : file.cases) {
        results.add(one, run_case(one, program, settings));
    }
    return results;
}

void Results::add(const Case& one, CaseResult result) {
    passed += result.passed() ? 1 : 0;
    points += result.passed() ? one.points : 0;
    most_points += one.points;
    cases.push_back(std::move(result));
}

double Results::mark() const {
    if (points >= most_points) {
        return all_passed() || points > 0 ? 100 : 0;
    }
    return std::min(std::round(1000 * points / most_points) / 10, 99.9);
}

} // namespace comet2::cases
