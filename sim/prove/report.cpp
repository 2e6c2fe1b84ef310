// Puts a verdict into words.
#include "sim/prove/report.hpp"

#include "sim/prove/window.hpp"
#include "sim/suite/json_failure.hpp"

namespace comet2::prove {
namespace {

using Verdict = Result::Verdict;
using Lines = std::vector<std::string>;

Lines promises(const Result& result) {
    Lines lines;
    if (result.proved_stalls) {
        lines = {result.verdict == Verdict::Proved
                     ? tr("reset from any state, the first instruction and every later one are "
                          "right, for all values")
                     : tr("runs of any length are right (stalls allowed in an instruction: {})",
                          *result.proved_stalls),
                 tr("each opcode can retire, and with no stalls it does within {} cycles",
                    result.cycles)};
    }
    for (const auto& [stalls, depth] : result.depths) {
        if (!result.proved_stalls || stalls > *result.proved_stalls) {
            lines.push_back(tr("from any values in the registers and in memory, no fault up to "
                               "instruction {0} and cycle {1} (stalls allowed: {2})",
                               depth.instructions, depth.cycles, stalls));
        }
    }
    if (result.ignores_stalls) {
        lines.push_back(tr("any number of stalls changes nothing but time"));
    }
    if (result.has_passed_suite) {
        lines.push_back(tr("every program of 'comet2 check' passes"));
    }
    return lines;
}

Lines left_out(const Result& result, const check::Harness& harness) {
    Lines lines;
    if (result.verdict == Verdict::Bounded) {
        const std::string obstacle = check::text_of({result.obstacle});
        lines.push_back(result.depths.empty() && !result.proved_stalls
                            ? tr("all else: the depth is 0, since no search was finished in time. "
                                 "There is no proof: {}",
                                 obstacle)
                            : tr("every other run. There is no proof: {}", obstacle));
    } else if (!result.ignores_stalls) {
        lines.push_back(tr("more stalls in one instruction than {}", result.proved_stalls.value()));
    }
    if (result.has_unconfirmed_fault && result.verdict == Verdict::Bounded) {
        lines.push_back(
            tr("a fault that the solver found in the circuit, and that no run in lockstep showed"));
    }
    if (!harness.core.is_ours) {
        lines.push_back(tr("programs that read a register or a flag before they write it"));
    }
    lines.push_back(harness.exact
                        ? tr("what the core does more than {} cycles after an illegal instruction",
                             Window::cycles_of_stillness)
                        : tr("the points that IPA leaves open: illegal words, unused fields, OF "
                             "after a shift by 0, and GR and FR after SVC"));
    if (!harness.core.has_svc_ports) {
        lines.push_back(tr("SVC, since the core has no svc_ ports"));
    }
    return lines;
}

std::string section(const std::string& title, const Lines& lines) {
    std::string text = lines.empty() ? "" : title + '\n';
    for (const std::string& line : lines) {
        text += "  - " + line + '\n';
    }
    return text;
}

check::Json json_of(const Depth& depth) {
    return {
        {"instructions", depth.instructions}, {"cycles", depth.cycles}, {"stalls", depth.stalls}};
}

} // namespace

std::string_view name_of(Verdict verdict) {
    return verdict == Verdict::Proved    ? "proved"
           : verdict == Verdict::Bounded ? "bounded"
                                         : "failed";
}

std::string summary(const Result& result, const check::Harness& harness) {
    const std::string verdict = fmt::format("{}: {}\n", harness.core.name, name_of(result.verdict));
    if (!result.failure) {
        return section(tr("Shown:"), promises(result)) +
               section(tr("Left out:"), left_out(result, harness)) + verdict;
    }
    const check::Failure& failure = *result.failure;
    const std::string hint = check::text_of(failure.hint);
    return (failure.cause.empty()
                ? tr("{} is wrong", check::name_of(failure.culprit)) +
                      (hint.empty() ? "" : ": " + hint)
                : tr("Fix this first, since it makes correct instructions fail: {}", hint)) +
           '\n' + verdict;
}

std::string json_report(const Result& result, const check::Harness& harness) {
    const InEnglish english;
    check::Json report = check::report_head(harness, name_of(result.verdict).data());
    if (result.failure) {
        report["failures"].push_back(check::json_of(*result.failure, harness));
        report["blamed"] = {result.failure->blamed()};
        return check::json_text(report);
    }
    report["shown"] = promises(result);
    report["left_out"] = left_out(result, harness);
    if (result.verdict == Verdict::Proved) {
        report["most_stalls"] =
            result.ignores_stalls ? check::Json() : check::Json(result.proved_stalls.value());
    } else {
        report["depths"] = check::Json::array();
        for (const auto& [stalls, depth] : result.depths) {
            report["depths"].push_back(json_of(depth));
        }
    }
    return check::json_text(report);
}

} // namespace comet2::prove
