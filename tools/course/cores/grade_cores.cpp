// A submission that cannot be built or run may have been let down by the machine, or crowded out by
// another. So it is tried again alone, and its zero stands only if a core of ours then still works.
#include "tools/course/cores/grade_cores.hpp"

#include "base/host/temporary_directory.hpp"
#include "comet2/base/errors.hpp"
#include "comet2/base/files.hpp"
#include "comet2/base/text.hpp"
#include "comet2/base/translate.hpp"
#include "tools/course/cores/blank_lab.hpp"
#include "tools/course/cores/core_grader.hpp"
#include "tools/course/in_parallel.hpp"
#include "tools/course/starter.hpp"

#include <algorithm>

namespace comet2::course {
namespace {

using Result = Submission::Result;

bool is_in_doubt(const Submission& submission) {
    return submission.result == Result::NotBuilt || submission.result == Result::OutOfMemory ||
           submission.result == Result::Crashed;
}

/// Throws InputError, with the name of the submission.
Submission grade_named(const HandIn& hand_in, const std::string& blank, const GradingRules& rules) {
    try {
        return hand_in.maybe_students.empty() ? grade_core(hand_in, blank, rules)
                                              : unclear_submission(hand_in);
    } catch (const Interrupted&) {
        throw;
    } catch (const std::exception& error) {
        throw_machine_fault(hand_in, error);
    }
}

/// Builds and runs what `comet2 new` hands out, which should not pass.
Submission grade_starter(const std::string& blank, GradingRules rules) {
    rules.top.clear();
    rules.interface_file.reset();
    rules.timeout = std::chrono::hours(1);
    rules.keeps_failures = false;
    rules.proof_time.reset();
    std::string problem;
    try {
        const TemporaryDirectory folder;
        write_starter(folder.path(), blank);
        Submission starter = grade_core({.items = {{folder.path()}}}, blank, rules);
        if (starter.result <= Result::Failed) {
            return starter;
        }
        problem = starter.feedback;
    } catch (const InputError& error) {
        problem = error.what();
    }
    throw InputError(
        tr("no marks were given, because this machine cannot build and run a core:\n{}", problem));
}

void require_working_machine(GradingRules rules, bool uses_cache) {
    rules.check_options = {"--fail-fast", "--no-shrink"};
    rules.uses_cache = uses_cache;
    grade_starter("", rules);
}

/// How each lab does before a student has touched it, by its unit.
std::map<std::string, Submission> untouched_labs(const std::vector<std::string>& blanks,
                                                 GradingRules rules) {
    rules.check_options.emplace_back("--no-shrink");
    std::map<std::string, Submission> labs;
    for (const std::string& unit : blanks) {
        if (unit.empty() || labs.contains(unit)) {
            continue;
        }
        labs[unit] = grade_starter(unit, rules);
        if (labs[unit].result != Result::Failed) {
            throw InputError(
                tr("no marks were given, because no test of these stages depends on the {}", unit));
        }
    }
    return labs;
}

/// A name that is wrong for everyone is the instructor's mistake.
void require_one_that_fits(const std::vector<Submission>& submissions) {
    using enum Submission::Fit;
    const auto misfit = std::ranges::find(submissions, DoesNotFit, &Submission::fit);
    if (misfit != submissions.end() &&
        std::ranges::count(submissions, Fits, &Submission::fit) == 0) {
        throw InputError(tr("no marks were given, because no submission has the top module or the "
                            "ports that were named for the class. For {0}: {1}",
                            legible(misfit->student.label),
                            misfit->feedback.substr(0, misfit->feedback.size() - 1)));
    }
}

} // namespace

std::vector<Submission> grade_cores(const std::vector<HandIn>& hand_ins,
                                    const std::vector<std::string>& blanks,
                                    const GradingRules& rules, std::size_t jobs,
                                    const std::function<void(const Submission&)>& on_done) {
    const std::map<std::string, Submission> labs = untouched_labs(blanks, rules);
    if (labs.empty()) {
        require_working_machine(rules, true);
    }
    std::vector<Submission> submissions(hand_ins.size()); // Each is in doubt at first.
    in_parallel(hand_ins.size(), jobs, [&](std::size_t n) {
        try {
            submissions[n] = grade_named(hand_ins[n], blanks[n], rules);
        } catch (const InputError&) {
            return;
        }
        if (!is_in_doubt(submissions[n])) {
            on_done(submissions[n]);
        }
    });
    for (std::size_t n = 0; n < hand_ins.size(); ++n) {
        if (is_in_doubt(submissions[n])) {
            submissions[n] = grade_named(hand_ins[n], blanks[n], rules);
            on_done(submissions[n]);
        }
        if (!blanks[n].empty()) {
            score_only_the_unit(submissions[n], labs.at(blanks[n]), blanks[n]);
        }
    }
    require_one_that_fits(submissions);
    if (std::ranges::any_of(submissions, is_in_doubt)) {
        require_working_machine(rules, false);
    }
    return submissions;
}

} // namespace comet2::course
