// What came of marking one student's core or program.
#pragma once

#include "tools/course/exports/hand_in.hpp"
#include "tools/course/similarity/fingerprint.hpp"

#include <map>

namespace comet2::course {

struct Submission {
    enum class Result : std::uint8_t {
        Passed,
        NotApplicable, ///< None of the chosen tests applies to this core.
        Incomplete,    ///< Nothing failed, but tests were skipped for want of ports.
        Failed,
        Ambiguous, ///< It has no mark until the instructor chooses among `candidates`.
        Refused,
        NotBuilt,
        TimedOut,
        OutOfMemory,
        Crashed,
    };

    /// Whether it has the top module and the ports that the rules name for the whole class.
    enum class Fit : std::uint8_t { Unknown, Fits, DoesNotFit };

    /// Of one stage of the suite, or of one case.
    struct Score {
        double share = 0; ///< Of its tests that apply, those that passed.
        double size = 1;  ///< The stage's weight is multiplied by this.
    };

    Student student;
    Result result = Result::Crashed;
    std::map<std::string, Score> scores;
    std::map<std::string, std::string> not_applicable; ///< The stages with no test, and why.
    std::vector<std::string> blamed;                   ///< Mnemonics, or the cases that failed.
    std::map<std::string, std::string> hints;          ///< For those.
    std::vector<std::string> candidates;
    std::string note;                            ///< The first thing that went wrong, on one line.
    std::string feedback;                        ///< All that the student would have seen.
    std::map<std::string, std::string> failures; ///< The files that `feedback` speaks of, by name.
    Fingerprint fingerprint; ///< Of the files that were marked, if it is wanted.

    // Of a core.
    Fit fit = Fit::Unknown;
    /// Whether each test that applies passed, by stage and by name.
    std::map<std::string, std::map<std::string, bool>> tests;
    /// What its own comet2.toml spared it, in English. Empty if it was not checked by one.
    std::string own_interface;
    std::optional<double> cpi;
    std::string proof; ///< What `prove` said, or "n/a". Empty if it did not come to that.

    // Of a program.
    double mark = 0;                ///< As `comet2 test` gives it.
    std::vector<std::string> files; ///< Those that were linked.
    std::optional<std::size_t> words;
    std::optional<std::uint64_t> instructions; ///< In all the cases together.

    /// Gives it this result, and the message as its note and at the end of its feedback.
    void end_as(Result end, const std::string& message);
    void end_as_ambiguous(const std::vector<std::string>& rivals, const std::string& encoding);
    /// Unless it passed, a file that could not be used may be the cause.
    void add_problems_of(const Unpacked& unpacked);
};

/// The row of a hand-in that has `maybe_students`.
Submission unclear_submission(const HandIn& hand_in);

/// Ends the run: `cause` is the machine's, and must not become this student's mark.
[[noreturn]] void throw_machine_fault(const HandIn& hand_in, const std::exception& cause);

/// The first lines of a message, as one line that fits a spreadsheet's cell.
std::string summary(std::string_view message);

/// `text` with paths that start from `folder`, which itself is called `name`.
std::string without_path(std::string text, const std::filesystem::path& folder,
                         const std::string& name);

} // namespace comet2::course
