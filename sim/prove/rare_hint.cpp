// Changes the program a little, in many ways, and sees which changes make it pass.
#include "sim/prove/rare_hint.hpp"

#include "comet2/base/translate.hpp"

#include <fmt/format.h>

#include <set>

namespace comet2::prove {
namespace {

using check::Line;

/// Whether the changed program passes, though it runs as far as the failing instruction.
bool is_cured(const check::TestCase& changed, const check::TestRun& failing,
              const check::Harness& harness) {
    if (!changed.program.fits()) {
        return false;
    }
    const check::TestRun run = harness.run(changed);
    return !run.disagreement && run.dry_run.steps.size() > failing.failing_step();
}

bool is_plain_value(const Line& line) {
    const bool is_loaded = line.kind == Line::Kind::Code && line.opcode == Opcode::LAD;
    return (is_loaded || line.kind == Line::Kind::Constant) && line.value.label == check::no_label;
}

std::set<std::string> exact_values(const check::TestRun& failing, const check::Harness& harness) {
    std::set<std::string> values;
    for (std::size_t n = 0; n < failing.program.lines.size(); ++n) {
        const Line& line = failing.program.lines[n];
        bool is_exact = is_plain_value(line) && line.value.offset != 0;
        for (unsigned bit = 0; is_exact && bit < 16; ++bit) {
            check::TestCase changed = failing;
            changed.program.lines[n].value.offset ^= 1U << bit;
            is_exact = is_cured(changed, failing, harness);
        }
        if (is_exact) {
            values.insert(hex(line.value.offset));
        }
    }
    return values;
}

/// NOPs also move the instruction, so as a control they are put at the start instead.
bool needs_neighbour(const check::TestRun& failing, const check::Harness& harness) {
    const std::size_t step = failing.failing_step();
    if (step == 0 || failing.line_of(step) == nullptr) {
        return false;
    }
    const std::ptrdiff_t line = failing.line_of(step) - failing.program.lines.data();
    const auto with_nops_at = [&](std::ptrdiff_t place) {
        check::TestCase changed = failing;
        std::vector<Line>& lines = changed.program.lines;
        lines.insert(lines.begin() + place, check::spacing, Line{});
        changed.program.most_steps *= check::spacing + 1;
        return changed;
    };
    const check::TestCase moved = with_nops_at(0);
    return is_cured(with_nops_at(line), failing, harness) && moved.program.fits() &&
           harness.run(moved).disagreement;
}

} // namespace

check::Hint rare_hint(const check::TestRun& failing, const check::Harness& harness) {
    check::Hint hint;
    if (failing.stalls || failing.reset_at) { // Any change would move those too.
        return hint;
    }
    if (failing.failing_step() == 0) {
        hint.push_back({tr_later("this is the first instruction after reset, so the bug may be in "
                                 "the reset, or need this boot_pr or boot_sp")});
    }
    if (const std::set<std::string> values = exact_values(failing, harness); !values.empty()) {
        hint.push_back({tr_later("the bug needs particular values: the program passes if any one "
                                 "bit of {} is changed"),
                        {fmt::format("{}", fmt::join(values, ", "))}});
    }
    if (needs_neighbour(failing, harness)) {
        const Step& before = failing.dry_run.steps[failing.failing_step() - 1];
        hint.push_back({tr_later("the bug needs a sequence: the program passes with NOPs after {}"),
                        {to_string(before.instruction)}});
    }
    return hint;
}

} // namespace comet2::prove
