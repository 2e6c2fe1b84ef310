// Reads the export as the options say, and says which options would settle what is unclear in it.
#include "apps/cli/options/submissions.hpp"

#include "apps/cli/terminal/console.hpp"
#include "apps/cli/terminal/signals.hpp"
#include "base/host/process.hpp"
#include "comet2/base/encoding.hpp"
#include "comet2/base/errors.hpp"
#include "comet2/base/files.hpp"
#include "comet2/base/text.hpp"
#include "comet2/base/translate.hpp"
#include "sim/hdl/interface_file.hpp"
#include "sim/hdl/user_core.hpp"
#include "tools/course/programs/program_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace comet2::cli {
namespace {

namespace fs = std::filesystem;

void warn_of(const course::ClassExport& work, const GradeOptions& options) {
    for (const std::string& warning : work.warnings) {
        say(tr("comet2: warning: {}", warning));
    }
    if (!work.likely_sections.empty()) {
        say(tr("comet2: taken as folders of students, and not as one student each: {}; if that is "
               "wrong, give --depth",
               course::summary(fmt::format("{}", fmt::join(work.likely_sections, ", ")))));
    }
    const auto is_readable = [](auto& one) { return is_utf8(one.student.label); };
    if (options.load.encoding.empty() && !std::ranges::all_of(work.hand_ins, is_readable)) {
        say(tr("comet2: warning: some names are not UTF-8; if they are from Japanese Windows, add "
               "--encoding cp932"));
    }
}

/// A name and a file may both have "=" in them, so each is tried.
void settle(course::ClassExport& work, const std::string& choice) {
    std::string mistake = tr("--choose takes WHO=FILE, not '{}'", choice);
    for (auto at = choice.rfind('='); at != choice.npos && at > 0; at = choice.rfind('=', at - 1)) {
        try {
            choose(work.find(choice.substr(0, at)), choice.substr(at + 1));
            return;
        } catch (const UsageError& error) {
            mistake = error.what();
        }
    }
    throw UsageError(mistake);
}

/// Programs that were marked as cores would all get 0.
void require_cases_for_programs(const course::ClassExport& work) {
    bool has_program = false;
    for (const course::HandIn& hand_in : work.hand_ins) {
        const course::Unpacked unpacked(hand_in);
        for (const fs::path& file : course::files_below(unpacked.folder())) {
            if (sim::is_verilog(file) || sim::is_vhdl(file)) {
                return;
            }
            has_program = has_program || course::program_in(unpacked.folder() / file);
        }
    }
    if (has_program) {
        throw UsageError(tr("the submissions are programs, with no Verilog or VHDL; name a file of "
                            "cases for them with --cases"));
    }
}

SourceFile interface_among(const std::vector<fs::path>& folders) {
    SourceFile found;
    for (const fs::path& folder : folders) {
        const SourceFile file = sim::interface_file_beside({folder});
        if (found.name.empty()) {
            found = file;
        } else if (!file.name.empty() && file.text != found.text) {
            throw UsageError(tr("{0} and {1} differ; name the one for the class with --interface, "
                                "or mark each section by itself",
                                found.name, file.name));
        }
    }
    return found;
}

std::string advice_on(const course::HandIn& hand_in) {
    const std::string label = legible(hand_in.student.label);
    const auto choice = [&](auto& what) { return shell_word(label + '=' + legible(what)); };
    if (!hand_in.versions.empty()) {
        return tr("comet2: {0} has no mark, since it seems to be handed in more than once. Say "
                  "which counts, as with --choose {1}. If they are different students, add "
                  "--split {2}",
                  label, choice(hand_in.maybe_students.back()), shell_word(label));
    }
    return tr("comet2: {0} has no mark, since it may hold several students. If it does, add "
              "--split {1}. If it is one student's, add --choose {2}",
              label, shell_word(label), choice(hand_in.maybe_students[0]));
}

} // namespace

course::ClassExport read_submissions(const GradeOptions& options, course::ExportSettings settings) {
    settings.encoding = options.load.encoding;
    settings.instructors = {options.csv,        options.junit, options.feedback,
                            options.similarity, options.cases, options.interface};
    for (const auto* paths : {&options.starters, &options.load.libraries}) {
        settings.instructors.insert(settings.instructors.end(), paths->begin(), paths->end());
    }
    settings.depth = options.depth;
    settings.splits = options.splits;
    settings.interrupt = &catch_interrupts(); // So that what has been unpacked is removed.
    course::ClassExport work = read_export(options.location, settings);
    warn_of(work, options);
    if (options.cases.empty()) {
        require_cases_for_programs(work);
    }
    for (const std::string& choice : options.choices) {
        settle(work, choice);
    }
    return work;
}

void require_feedback_elsewhere(const fs::path& feedback, const course::ClassExport& work) {
    bool is_among_them = std::ranges::any_of(work.folders, [&](const fs::path& folder) {
        return is_within(feedback, folder) && is_within(folder, feedback);
    });
    for (const course::HandIn& hand_in : work.hand_ins) {
        for (const course::HandIn::Item& item : hand_in.items) {
            is_among_them |= is_within(feedback / hand_in.student.label, item.path);
        }
    }
    if (is_among_them) {
        throw UsageError(tr("--feedback needs a folder other than that of the submissions"));
    }
}

std::optional<SourceFile> class_interface(const GradeOptions& options,
                                          const course::ClassExport& work, Outputs& outputs) {
    SourceFile file =
        options.interface.empty() ? interface_among(work.folders) : read_source(options.interface);
    if (file.name.empty()) {
        return std::nullopt;
    }
    sim::read_interface(file);
    outputs.protect(file.name);
    say(tr("comet2: the ports of every core are described by {}", file.name));
    file.name = fs::path(file.name).filename().string(); // It shows in the feedback.
    return file;
}

void advise_on_ambiguity(const course::MarkSheet& sheet, const course::ClassExport& work) {
    constexpr std::size_t most_examples = 10;
    std::set<std::string> unclear;
    for (const course::HandIn& hand_in : work.hand_ins) {
        if (!hand_in.maybe_students.empty()) {
            unclear.insert(hand_in.student.label);
            if (unclear.size() <= most_examples) {
                say(advice_on(hand_in));
            }
        }
    }
    if (unclear.size() > 1) {
        say(tr("comet2: {} rows are in doubt in this way. If all the students lie at one depth, "
               "--depth settles the folders at once",
               unclear.size()));
    }
    for (const course::Submission& submission : sheet.submissions) {
        if (!submission.candidates.empty() && !unclear.contains(submission.student.label)) {
            say(tr("comet2: an ambiguous submission has no mark until you choose, as with: "
                   "--choose {}",
                   shell_word(legible(submission.student.label) + '=' + submission.candidates[0])));
            return;
        }
    }
}

} // namespace comet2::cli
