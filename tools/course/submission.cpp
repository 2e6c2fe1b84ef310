// Puts what went wrong with a submission into words.
#include "tools/course/submission.hpp"

#include "comet2/base/text.hpp"
#include "comet2/base/translate.hpp"
#include "tools/course/exports/archive.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace comet2::course {

namespace fs = std::filesystem;

void Submission::end_as(Result end, const std::string& message) {
    result = end;
    note = summary(message);
    feedback += message + "\n";
}

void Submission::end_as_ambiguous(const std::vector<std::string>& rivals,
                                  const std::string& encoding) {
    for (const std::string& rival : rivals) {
        candidates.push_back(legible(readable_name(rival, encoding)));
    }
    const std::string message =
        tr("it is not clear which of these is meant: {}", fmt::join(candidates, ", "));
    end_as(Result::Ambiguous, message);
    constexpr std::size_t fits_a_cell = 30'000;
    note = head(message, fits_a_cell);
}

void Submission::add_problems_of(const Unpacked& unpacked) {
    if (unpacked.problems.empty() || result == Result::Passed) {
        return;
    }
    if (result == Result::NotBuilt && unpacked.is_too_large) {
        result = Result::Refused;
    }
    note = fmt::format("{}; {}", summary(unpacked.problems.front()), note);
    feedback.insert(0, fmt::format("{}\n", fmt::join(unpacked.problems, "\n")));
}

Submission unclear_submission(const HandIn& hand_in) {
    const InEnglish english;
    Submission submission{.student = hand_in.student};
    submission.end_as_ambiguous(hand_in.maybe_students, hand_in.encoding);
    submission.note = hand_in.versions.empty()
                          ? tr("this may be the work of several students; {}", submission.note)
                          : tr("this seems to be handed in more than once; {}", submission.note);
    submission.feedback = submission.note + '\n';
    return submission;
}

void throw_machine_fault(const HandIn& hand_in, const std::exception& cause) {
    throw InputError(tr("no marks were given, because this machine could not test {0}: {1}",
                        legible(hand_in.student.label), cause.what()));
}

std::string summary(std::string_view message) {
    constexpr std::size_t longest = 300;
    std::string line;
    for (int lines = 0; lines < 2 && !message.empty(); ++lines) {
        message.remove_prefix(std::min(message.find_first_not_of(" \n"), message.size()));
        const std::string_view part = message.substr(0, message.find('\n'));
        message.remove_prefix(part.size());
        line += fmt::format("{}{}", line.empty() || part.empty() ? "" : " ", part);
    }
    return line.size() > longest ? std::string(head(line, longest)) + "..." : line;
}

std::string without_path(std::string text, const fs::path& folder, const std::string& name) {
    const std::string path = folder.string();
    for (auto at = text.find(path); at != text.npos; at = text.find(path, at)) {
        const bool goes_on = text[at + path.size()] == '/';
        text.replace(at, path.size() + (goes_on ? 1 : 0), goes_on ? "" : name);
        at += goes_on ? 0 : name.size();
    }
    return text;
}

} // namespace comet2::course
