// Runs the answer twice for each case, the second time at other addresses. A value that moves with
// a table or a label is an address, and is recorded by name, so that it holds for any program.
#include "tools/course/cases/record.hpp"

#include "comet2/base/text.hpp"
#include "comet2/base/translate.hpp"
#include "tools/course/cases/case_editor.hpp"
#include "tools/course/cases/case_run.hpp"
#include "tools/course/cases/notation.hpp"
#include "tools/course/cases/results_to_record.hpp"

#include <algorithm>

namespace comet2::cases {
namespace {

/// Far enough to move the tables too, and by another distance than theirs.
constexpr Word relocation = 0x3011;

/// The program as it is, if there is no room to move it or no way to.
casl::Program relocated(casl::Program program) {
    Image& image = program.image;
    if (image.is_address.empty() || image.origin + image.words.size() > 0x8000) {
        return program;
    }
    image.origin += relocation;
    image.entry += relocation;
    for (std::size_t n = 0; n < image.words.size(); ++n) {
        image.words[n] += image.is_address[n] ? relocation : 0;
    }
    std::vector<casl::Section> sections = program.map.sections();
    std::vector<casl::Symbol> symbols = program.map.symbols();
    std::ranges::for_each(sections, [](casl::Section& one) { one.address += relocation; });
    std::ranges::for_each(symbols, [](casl::Symbol& one) { one.address += relocation; });
    program.map = {std::move(sections), std::move(symbols)};
    return program;
}

/// A line of the output is a line of the file, unless an editor might spoil it there.
std::string output_text(std::string_view output) {
    const std::size_t first_end = output.find('\n');
    if (first_end == std::string_view::npos || first_end + 1 == output.size()) {
        return in_quotes(output);
    }
    std::string text = "\"\"\"\n";
    while (!output.empty()) {
        const std::string_view line = output.substr(0, output.find('\n'));
        const std::string escaped = in_quotes(line);
        text += escaped.substr(1, escaped.size() - 2);
        text += line.size() == output.size() ? "" : line.ends_with(' ') ? "\\n\\\n" : "\n";
        output.remove_prefix(std::min(line.size() + 1, output.size()));
        if (line.ends_with(' ') && (output.starts_with(' ') || output.starts_with('\n'))) {
            text += output.starts_with(' ') ? "\\u0020" : "\\n"; // A final \ would swallow it.
            output.remove_prefix(1);
        }
    }
    return text + R"(""")";
}

/// One case, run both ways.
class Recorder {
public:
    Recorder(const Case& one, const casl::Program& answer, const casl::Program& moved,
             const Settings& settings)
        : case_(one), answer_(answer), dialect_(settings.dialect), here_(one, answer, settings) {
        here_.finish();
        try {
            there_.emplace(one, moved, settings);
        } catch (const run::Mismatch&) {
            return; // The tables fit only as they were.
        }
        if (there_->finish().stop != Stop::Exited) {
            there_.reset();
        }
    }

    const std::string& output() const { return here_.terminal().output(); }

    std::string value_of(const Result& result) const {
        const Difference place = here_.look_at(result.name, result.count);
        const std::vector<Word>& words = place.actual;
        if (place.kind == Difference::Kind::Flag) {
            return result.name == "FR" ? fmt::format("\"{:03b}\"", words[0])
                                       : std::to_string(words[0]);
        }
        const std::vector<Word> moved =
            there_ ? there_->look_at(result.name, result.count).actual : words;
        if (const std::optional<std::string> text = as_text(words, dialect_.characters_are_utf16);
            text && words == moved && is_given_as_text(case_.preset.data, result.name)) {
            return in_quotes(*text);
        } else if (text && words == moved && is_given_as_text(case_.expect, result.name)) {
            return in_quotes('\'' + *text + '\'');
        }
        std::string list;
        for (std::size_t n = 0; n < words.size(); ++n) {
            list += (n == 0 ? "" : ", ") + (words[n] == moved[n]
                                                ? std::to_string(as_signed(words[n]))
                                                : address_text(result.name, words[n], moved[n]));
        }
        const bool is_table =
            std::ranges::count(here_.names().tables(), result.name, &run::Area::name) > 0;
        const bool is_bare = place.kind == Difference::Kind::Register ||
                             (words.size() == 1 && !is_table && words == moved);
        return is_bare ? list : '[' + list + ']';
    }

private:
    static bool is_given_as_text(const std::vector<run::Assignment>& all, const std::string& name) {
        const auto found = std::ranges::find(all, name, &run::Assignment::name);
        return found != all.end() && found->value.is_text;
    }

    /// The nearest name that has moved as far as the word has. Those that the case uses come first,
    /// since every student's program has them.
    std::string address_text(const std::string& holder, Word word, Word moved) const {
        std::vector<std::string> in_case;
        for (const run::Area& table : here_.names().tables()) {
            in_case.push_back(table.name);
        }
        for (const auto& [name, value] : case_.preset.set) {
            in_case.push_back(name);
            for (const run::Term& term : value.words) {
                in_case.push_back(term.name);
            }
        }
        std::vector<std::string> in_answer;
        for (const casl::Symbol& label : answer_.map.symbols()) {
            in_answer.push_back(label.name);
        }
        for (const auto* names : {&in_case, &in_answer}) {
            std::optional<run::Term> best;
            for (const std::string& name : *names) {
                const std::optional<Word> base =
                    name.empty() ? std::nullopt : here_.names().find(name);
                const auto offset = static_cast<Word>(word - base.value_or(0));
                if (base && there_->names().word({name, offset}) == moved &&
                    (offset <= here_.names().area(name).size || offset == 0xFFFF) &&
                    (!best || offset < best->number)) {
                    best = {name, offset};
                }
            }
            if (best) {
                return in_quotes(term_text(*best));
            }
        }
        throw InputError(tr("in the case '{0}', {1} depends on where the program is loaded, so it "
                            "cannot be recorded",
                            shown(case_.name), holder));
    }

    const Case& case_;
    const casl::Program& answer_;
    Dialect dialect_;
    CaseRun here_;
    std::optional<CaseRun> there_;
};

/// The case with nothing left that a recording could put right.
Case without_expectations(Case one) {
    one.output.reset();
    for (run::Assignment& expected : one.expect) {
        one.keeps.erase(std::remove(one.keeps.begin(), one.keeps.end(), expected.name),
                        one.keeps.end());
    }
    one.expect.clear();
    return one;
}

/// The file is only given back if the answer passes all of it.
void check_recording(const SourceFile& recorded, const casl::Program& answer,
                     const Settings& settings) {
    const ReadResult read = read_cases(recorded, settings.dialect, Purpose::Record);
    if (!read.file) {
        throw InputError(tr("the results cannot be written into {0}: {1}", recorded.name,
                            read.diagnostics.at(0).message));
    }
    for (const Case& one : read.file->cases) {
        if (!run_case(one, answer, settings).passed()) {
            throw InputError(tr("the results of the case '{0}' cannot be written into {1}",
                                shown(one.name), recorded.name));
        }
    }
}

} // namespace

Recording record(const SourceFile& source, const CaseFile& file, const casl::Program& answer,
                 const std::vector<std::string>& wanted, const Settings& settings) {
    Recording recording{.text = source.text};
    bool has_output = false;
    for (std::size_t n = 0; n < file.cases.size(); ++n) {
        CaseResult result = run_case(without_expectations(file.cases[n]), answer, settings);
        has_output |= !result.output.empty();
        if (!result.passed()) {
            recording.failures.emplace_back(n, std::move(result));
        }
    }
    if (!recording.failures.empty()) {
        return recording;
    }

    const ResultsToRecord results = results_to_record(file, answer, wanted, settings);
    recording.has_guessed = results.are_guessed;
    const casl::Program moved = relocated(answer);
    CaseEditor editor(source);
    for (std::size_t n = 0; n < file.cases.size(); ++n) {
        const Case& one = file.cases[n];
        const Recorder recorder(one, answer, moved, settings);
        const CaseResult as_it_is = run_case(one, answer, settings);
        const auto is_wrong = [&](const std::string& name) {
            return std::ranges::count(as_it_is.differences, name, &Difference::name) > 0;
        };
        CaseEditor::Values values;
        if (one.output ? is_wrong("output") : has_output) {
            values.emplace_back("", output_text(with_katakana(recorder.output())));
        }
        for (const Result& result : results.of_case[n]) {
            const auto old = std::ranges::find(one.expect, result.name, &run::Assignment::name);
            const bool is_blank = old == one.expect.end() || old->value.words.empty();
            if (result.count > 0 && (is_blank || is_wrong(result.name))) {
                values.emplace_back(result.name, recorder.value_of(result));
            }
        }
        const std::vector<std::string> old_values = editor.put(n, values);
        for (std::size_t k = 0; k < values.size(); ++k) {
            const auto& [name, value] = values[k];
            recording.changes.push_back(
                {one.name, name.empty() ? "output" : name, value, old_values[k]});
        }
    }
    recording.text = editor.text();
    check_recording({source.name, recording.text}, answer, settings);
    return recording;
}

} // namespace comet2::cases
