// `comet2 grade`: marks a class's programs or cores.
#include "apps/cli/options/cases.hpp"
#include "apps/cli/options/grading.hpp"
#include "apps/cli/options/submissions.hpp"
#include "apps/cli/output/file_kinds.hpp"
#include "apps/cli/subcommands.hpp"
#include "apps/cli/terminal/console.hpp"
#include "apps/cli/terminal/signals.hpp"
#include "comet2/base/errors.hpp"
#include "comet2/base/files.hpp"
#include "comet2/base/text.hpp"
#include "comet2/base/translate.hpp"
#include "sim/hdl/scan/source_files.hpp"
#include "tools/course/cases/exercises.hpp"
#include "tools/course/cores/blank_lab.hpp"
#include "tools/course/cores/grade_cores.hpp"
#include "tools/course/cores/hdl_outline.hpp"
#include "tools/course/feedback.hpp"
#include "tools/course/programs/grade_programs.hpp"
#include "tools/course/programs/program_files.hpp"
#include "tools/course/similarity/matches.hpp"
#include "tools/course/starter.hpp"

#include <algorithm>

namespace comet2::cli {
namespace {

namespace fs = std::filesystem;

/// One run of the command.
struct Grading {
    GradeOptions options;
    Outputs outputs;
    course::MarkSheet sheet;
    std::vector<SourceFile> handed_out; ///< What is no student's work.

    bool has_cores() const { return options.cases.empty(); }
};

void read_starters(Grading& grading) {
    for (const fs::path starter : grading.options.starters) {
        if (!fs::is_directory(starter)) {
            grading.handed_out.push_back(read_source(starter));
            grading.outputs.protect(starter);
            continue;
        }
        for (const fs::path& file : course::files_below(starter)) {
            if (grading.has_cores() ? sim::is_verilog(file) || sim::is_vhdl(file)
                                    : course::program_in(starter / file).has_value()) {
                grading.handed_out.push_back(read_source(starter / file));
            }
        }
    }
}

void confine(course::GradingRules& rules, const GradeOptions& options,
             const course::ClassExport& work) {
    std::vector<fs::path> hidden{options.location, options.feedback, options.csv, options.junit,
                                 options.similarity};
    for (const course::HandIn& hand_in : work.hand_ins) {
        hidden.push_back(hand_in.items.front().path); // It may be a link to somewhere else.
    }
    rules.confinement = course::grading_confinement(hidden);
    if (!rules.confinement) {
        say(tr(
            "comet2: warning: this system cannot confine a submission, which takes Landlock and "
            "seccomp; one that writes a file, or names one outside its folder, will be refused"));
    }
}

std::vector<std::string> blanks_of(const course::ClassExport& work, const GradeOptions& options) {
    if (!options.blank.empty()) {
        std::vector<std::string> blanks(work.hand_ins.size(),
                                        options.blank == "none" ? "" : options.blank);
        return blanks;
    }
    std::vector<std::string> blanks = recognise_blanks(work.hand_ins, options.jobs);
    for (const std::string& unit : course::blank_units()) {
        if (const auto count = std::ranges::count(blanks, unit); count > 0) {
            say(tr("comet2: {0} of the {1} submissions are marked on the {2} alone, as a lab of "
                   "'new --blank'; '--blank none' marks whole cores",
                   count, blanks.size(), unit));
        }
    }
    return blanks;
}

void mark_cores(Grading& grading, course::GradingRules rules, const course::ClassExport& work) {
    const GradeOptions& options = grading.options;
    rules.interface_file = class_interface(options, work, grading.outputs);
    rules.interrupt = &catch_interrupts();
    confine(rules, options, work);
    const std::vector<std::string> blanks = blanks_of(work, options);
    for (const std::string& unit : std::set(blanks.begin(), blanks.end())) {
        const std::string file = unit.empty() ? "my_core.v" : course::file_of_unit(unit);
        grading.handed_out.push_back({file, course::starter_files(unit).at(file)});
    }
    grading.handed_out.push_back({"my_core.vhd", course::empty_cores().back()});
    std::atomic<std::size_t> done = 0;
    grading.sheet.submissions =
        grade_cores(work.hand_ins, blanks, rules, options.jobs, [&](const course::Submission& one) {
            say(fmt::format("[{}/{}] {}", ++done, blanks.size(), legible(one.student.name)));
        });
}

course::ProgramRules program_rules(Grading& grading) {
    const GradeOptions& options = grading.options;
    course::ProgramRules rules{.load = load_settings(options.load),
                               .writes_feedback = !options.feedback.empty(),
                               .takes_fingerprints = !options.similarity.empty(),
                               .interrupt = &catch_interrupts()};
    rules.cases = load_cases(options.cases, rules.load.assembler.dialect, grading.outputs);
    grading.sheet.work = course::MarkSheet::Work::Programs;
    for (const cases::Case& one : rules.cases.cases) {
        grading.sheet.parts.push_back({one.name, one.points});
    }
    for (const cases::Exercise& exercise :
         cases::exercises_in(share_directory() / cases::exercises_folder)) {
        grading.handed_out.push_back(read_source(exercise.starter()));
    }
    rules.handed_out = grading.handed_out;
    return rules;
}

void report_similarity(const Grading& grading, const Output& report) {
    std::vector<course::Specimen> submissions;
    for (const course::Submission& submission : grading.sheet.submissions) {
        submissions.push_back({submission.student.label, submission.fingerprint});
    }
    const std::vector<course::Match> matches =
        find_matches(std::move(submissions),
                     grading.has_cores() ? course::shipped_units() : course::shipped_answers(),
                     grading.handed_out);
    report.write(matches_csv(matches));
    say(tr("comet2: pairs that are alike, in {0}: {1}", report.path().string(), matches.size()));
}

void hand_back(const course::MarkSheet& sheet, const fs::path& feedback, const Outputs& outputs) {
    for (const course::Submission& submission : sheet.submissions) {
        for (const fs::path& moved :
             write_feedback(submission, feedback / submission.student.label, outputs)) {
            say(tr("comet2: warning: a file that grade did not write was in the way, and is now {}",
                   legible(moved.string())));
        }
    }
}

} // namespace

Status grade_main(CommandLine& line) {
    Grading grading{parse_grade_options(line)};
    const GradeOptions& options = grading.options;
    Outputs& outputs = grading.outputs;
    read_starters(grading);
    course::GradingRules for_cores;
    course::ProgramRules for_programs;
    course::ExportSettings kind_of_work;
    if (grading.has_cores()) {
        grading.sheet.parts = weighted_stages(options);
        grading.sheet.has_proofs = options.prove;
        for_cores = core_rules(options, grading.sheet.parts);
        for (const SourceFile& file : grading.handed_out) {
            for_cores.handed_out.push_back(file.text);
        }
        kind_of_work = {.outline_of = hdl_outliner(for_cores), .titles = {options.top}};
    } else {
        for_programs = program_rules(grading);
        kind_of_work = export_of_programs(for_programs);
    }

    outputs.protect(options.location);
    const course::ClassExport work = read_submissions(options, kind_of_work);
    outputs.claim_folder(options.feedback);
    if (!options.feedback.empty()) {
        require_feedback_elsewhere(options.feedback, work);
        make_folder(options.feedback); // The other outputs may go into it.
    }
    const Output csv = outputs.claim(options.csv, kinds::mark_sheet);
    const Output junit = outputs.claim(options.junit, kinds::junit_report);
    const Output similarity = outputs.claim(options.similarity, kinds::similarity_report);

    if (grading.has_cores()) {
        mark_cores(grading, for_cores, work);
    } else {
        grading.sheet.submissions = grade_programs(work.hand_ins, for_programs, options.jobs);
    }
    if (csv) {
        csv.write(grading.sheet.csv());
    }
    if (junit) {
        junit.write(grading.sheet.junit());
    }
    if (!options.feedback.empty()) {
        hand_back(grading.sheet, options.feedback, outputs);
    }
    print(grading.sheet.table());
    flush_output();
    if (similarity) {
        report_similarity(grading, similarity);
    }
    advise_on_ambiguity(grading.sheet, work);
    return Status::Success;
}

} // namespace comet2::cli
