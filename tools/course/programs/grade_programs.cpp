// A program runs only on the model, for a limited number of steps, so it needs no confinement.
#include "tools/course/programs/grade_programs.hpp"

#include "comet2/base/text.hpp"
#include "comet2/base/translate.hpp"
#include "sim/hdl/scan/rivals.hpp"
#include "tools/course/cases/report.hpp"
#include "tools/course/exports/archive.hpp"
#include "tools/course/in_parallel.hpp"
#include "tools/course/programs/link_files.hpp"

#include <fmt/format.h>

namespace comet2::course {
namespace {

constexpr std::size_t most_programs = 1000;

WantedProgram program_wanted_by(const ProgramRules& rules) {
    WantedProgram wanted;
    for (const cases::Case& one : rules.cases.cases) {
        wanted.runs_first_program |= one.preset.entry.empty();
        if (!one.preset.entry.empty()) {
            wanted.entries.insert(to_upper(one.preset.entry));
        }
    }
    for (const SourceFile& starter : rules.handed_out) {
        wanted.handed_out.insert(describe_program(starter.name, starter.text).code);
    }
    return wanted;
}

Outliner program_outliner(const ProgramRules& rules) {
    const cases::Case& first = rules.cases.cases.front();
    return [wanted = program_wanted_by(rules), entry = to_upper(first.preset.entry),
            must_write = !first.output.value_or("").empty()](const std::filesystem::path& path) {
        std::optional<SourceOutline> outline;
        if (const std::optional<ProgramFile> file = program_in(path)) {
            outline = {.defines = {file->entries.begin(), file->entries.end()},
                       .needs = file->needs,
                       .is_starter = is_starter(*file, wanted)};
            const std::string name = entry.empty() && file->is_c ? "MAIN" : entry;
            const bool may_write = file->writes || !file->needs.empty() || outline->is_starter;
            outline->is_answer =
                !file->is_doubtful &&
                (name.empty() ? may_write || !must_write : outline->defines.contains(name));
        }
        return outline;
    };
}

class ProgramGrader {
public:
    ProgramGrader(const HandIn& hand_in, const ProgramRules& rules)
        : hand_in_(hand_in), rules_(rules), submission_{.student = hand_in.student},
          settings_{.dialect = rules.load.assembler.dialect, .interrupt = rules.interrupt} {
        const InEnglish english;
        unpacked_.emplace(hand_in);
    }

    Submission grade(WantedProgram wanted) {
        const std::vector<ProgramFile> all = programs_below(unpacked_->folder());
        wanted.chosen = hand_in_.chosen;
        wanted.could_be_meant = [&](const ProgramFiles& files) { return could_be_meant(files); };
        ProgramFiles files;
        {
            const InEnglish english;
            files = files_to_link(all, wanted);
        }
        if (!files.empty()) {
            link_and_run(files);
            remark_on_starter(all, files, wanted);
        }
        submission_.add_problems_of(*unpacked_);
        submission_.feedback = shown(submission_.feedback);
        return std::move(submission_);
    }

private:
    using Result = Submission::Result;

    std::string shown(std::string text) const {
        for (const std::filesystem::path& library : rules_.load.assembler.libraries) {
            text = without_path(text, std::filesystem::canonical(library), "");
        }
        return without_path(text, unpacked_->folder(), submission_.student.label);
    }

    std::string name_of(const std::filesystem::path& file) const {
        return legible(readable_name(file, hand_in_.encoding));
    }

    /// None, if that ends the submission.
    ProgramFiles files_to_link(const std::vector<ProgramFile>& all, const WantedProgram& wanted) {
        if (all.empty()) {
            std::vector<std::string> names;
            for (const std::filesystem::path& file : files_below(unpacked_->folder())) {
                names.push_back(name_of(file));
            }
            submission_.end_as(Result::NotBuilt,
                               names.empty() ? tr("there is no file")
                                             : tr("there is no CASL II or C program among: {}",
                                                  fmt::join(names, ", ")));
        } else if (all.size() > most_programs) {
            submission_.end_as(Result::Refused, tr("it has more than {} programs", most_programs));
        } else {
            try {
                return choose_files(all, wanted);
            } catch (const sim::Ambiguous& error) {
                submission_.end_as_ambiguous(error.candidates, hand_in_.encoding);
            }
        }
        return {};
    }

    Linked link(const ProgramFiles& files) const {
        return link_files(files, unpacked_->folder(), rules_);
    }

    bool could_be_meant(const ProgramFiles& files) {
        const Linked linked = link(files);
        if (!linked.program) {
            broken_.emplace(files[0], shown(linked.first_error));
            return false;
        }
        const bool may_write = std::ranges::any_of(files, &ProgramFile::writes) ||
                               linked.program->map.files().size() > files.size();
        return std::ranges::any_of(rules_.cases.cases, [&](const cases::Case& one) {
            try {
                cases::prepare(one, *linked.program, settings_);
            } catch (const std::runtime_error&) {
                return false;
            }
            return may_write || one.output.value_or("").empty();
        });
    }

    void link_and_run(const ProgramFiles& files) {
        for (const ProgramFile* file : files) {
            submission_.files.push_back(name_of(file->path));
            broken_.erase(file);
            if (rules_.takes_fingerprints) {
                add_to_fingerprint(submission_.fingerprint, file->path, file->text);
            }
        }
        const Linked linked = link(files);
        submission_.feedback =
            tr("The program is in {}.\n", fmt::join(submission_.files, ", ")) + linked.messages;
        if (!linked.program) {
            const InEnglish english;
            submission_.result = linked.leaves_folder ? Result::Refused : Result::NotBuilt;
            submission_.note = summary(shown(link(files).first_error));
            return;
        }
        const cases::Results results = run_cases(rules_.cases, *linked.program, settings_);
        if (rules_.writes_feedback) {
            submission_.feedback += '\n';
            for (std::size_t n = 0; n < results.cases.size(); ++n) {
                submission_.feedback +=
                    case_text(rules_.cases.cases[n], results.cases[n], *linked.program);
            }
            submission_.feedback += total_text(results);
        }
        score(results);
    }

    /// The real answer may be in another file, under the wrong entry name.
    void remark_on_starter(const std::vector<ProgramFile>& all, const ProgramFiles& linked,
                           const WantedProgram& wanted) {
        std::vector<std::string> unused;
        for (const ProgramFile& file : all) {
            if (!is_starter(file, wanted)) {
                if (std::ranges::count(linked, &file) > 0) {
                    return;
                }
                unused.push_back(name_of(file.path));
            }
        }
        if (submission_.result != Result::Failed || unused.empty()) {
            return;
        }
        const auto remark = [&] {
            return tr("the program that was marked is empty or as it was handed out; not used: {}",
                      fmt::join(unused, ", "));
        };
        submission_.feedback += remark() + '\n';
        const InEnglish english;
        submission_.note += "; " + summary(remark());
    }

    void score(const cases::Results& results) {
        const InEnglish english;
        submission_.result = results.all_passed() ? Result::Passed : Result::Failed;
        submission_.mark = results.mark();
        submission_.words = results.words;
        std::uint64_t instructions = 0;
        for (std::size_t n = 0; n < results.cases.size(); ++n) {
            const cases::Case& one = rules_.cases.cases[n];
            const cases::CaseResult& result = results.cases[n];
            instructions += result.outcome.instructions;
            submission_.scores[one.name] = {result.passed() ? 1.0 : 0.0};
            if (!result.passed()) {
                submission_.blamed.push_back(one.name);
                submission_.hints[one.name] = summary(shown(failure_summary(one, result)));
            }
        }
        submission_.instructions = instructions;
        if (results.all_passed()) {
            return;
        }
        const std::string& first = submission_.blamed.front();
        submission_.note = first + ": " + submission_.hints.at(first);
        // It may have been the real answer.
        for (const auto& [file, error] : broken_) {
            const std::string remark = summary(tr("not used: {}", error));
            submission_.note += file == broken_.begin()->first ? "; " + remark : "";
            submission_.feedback += remark + '\n';
        }
    }

    const HandIn& hand_in_;
    const ProgramRules& rules_;
    Submission submission_;
    cases::Settings settings_;
    std::optional<Unpacked> unpacked_;
    std::map<const ProgramFile*, std::string> broken_; ///< Passed over, with their first errors.
};

} // namespace

ExportSettings export_of_programs(const ProgramRules& rules) {
    ExportSettings settings{.outline_of = program_outliner(rules),
                            .any_program_may_answer = rules.cases.cases[0].preset.entry.empty()};
    for (const cases::Case& one : rules.cases.cases) {
        settings.titles.push_back(one.preset.entry);
    }
    return settings;
}

std::vector<Submission> grade_programs(const std::vector<HandIn>& hand_ins,
                                       const ProgramRules& rules, std::size_t jobs) {
    const WantedProgram wanted = program_wanted_by(rules);
    std::vector<Submission> submissions(hand_ins.size());
    in_parallel(hand_ins.size(), jobs, [&](std::size_t n) {
        try {
            submissions[n] = hand_ins[n].maybe_students.empty()
                                 ? ProgramGrader(hand_ins[n], rules).grade(wanted)
                                 : unclear_submission(hand_ins[n]);
        } catch (const std::runtime_error& error) {
            throw_machine_fault(hand_ins[n], error);
        }
    });
    return submissions;
}

} // namespace comet2::course
