// Proves the invariants, and then each opcode on its own.
#include "sim/prove/induction.hpp"

#include "sim/prove/window.hpp"

#include <algorithm>
#include <list>

namespace comet2::prove {
namespace {

constexpr std::size_t most_unproved = 10;
constexpr unsigned longest_warm_up = 4;

/// Most cores need no warm-up, and are proved much sooner without one. The opcodes that this leaves
/// unproved are tried again with one. Each attempt proves its own invariants.
class Inducer {
public:
    Inducer(const Subject& subject, unsigned stalls, unsigned cycles,
            const std::function<void(std::size_t)>& show)
        : subject_(subject), stalls_(stalls), cycles_(cycles), show_(show),
          invariants_(subject.netlist), after_first_(subject.netlist),
          opcodes_(subject.specification.opcodes()) {
        // The quickest are the easiest to prove, so a fault in one of them does not have to wait.
        std::ranges::stable_sort(opcodes_, {}, [&](Opcode opcode) {
            return std::pair(opcode == Opcode::Illegal, cycles_of(opcode));
        });
    }

    Induction run() {
        const Habits& habits = subject_.habits;
        const unsigned least = std::max(*habits.lead, 1U) - 1;
        const unsigned most = std::max(least, std::min(habits.earliest_start, longest_warm_up));
        invariants_ = stalls_ == 0 ? habits.at_retirement : habits.at_retirement_with_stalls;
        unsigned warm_up = least;
        while (is_hopeless(warm_up)) {
            if (++warm_up > most) {
                return {.is_complete = false};
            }
        }
        while (weaken_for(first_window(0))) {
        }
        after_first_ = invariants_;
        const Induction quick = attempt(warm_up);
        return quick.holds() || warm_up == most ? quick : attempt(most);
    }

private:
    enum class Answer : std::uint8_t { Right, Slow, Unknown };
    /// Together they cover every case.
    using Windows = std::list<Window>;

    Windows first_window(unsigned warm_up) const {
        Windows windows;
        windows.emplace_back(
            subject_, invariants_,
            Window::Shape{true, subject_.habits.start_delay + cycles_, stalls_, warm_up});
        return windows;
    }

    Windows later_windows(unsigned warm_up) const {
        Windows windows;
        for (const bool is_reading : {false, true}) {
            if (invariants_.when(is_reading).has_samples()) {
                windows.emplace_back(subject_, invariants_,
                                     Window::Shape{false, cycles_, stalls_, warm_up, is_reading});
            }
        }
        return windows;
    }

    /// Weaker invariants cannot help if the two simplest instructions fail with every guess.
    bool is_hopeless(unsigned warm_up) const {
        const Windows windows = later_windows(warm_up);
        return std::ranges::all_of(std::array{Opcode::NOP, Opcode::LD_R}, [&](Opcode opcode) {
            return std::ranges::any_of(windows, [&](const Window& window) {
                return try_out(window, window.effect().is(opcode) & window.is_wrong()).has_value();
            });
        });
    }

    Induction attempt(unsigned warm_up) {
        invariants_ = after_first_;
        while (weaken_for(later_windows(warm_up))) {
        }

        Induction result{.cycles = cycles_};
        std::vector<Opcode> quick = opcodes_;
        std::erase_if(quick, [&](Opcode opcode) {
            return opcode == Opcode::Illegal || cycles_of(opcode) > cycles_;
        });
        Windows first = first_window(warm_up);
        result.has_proved_first = examine(first, quick) == Answer::Right &&
                                  (opcodes_.back() != Opcode::Illegal ||
                                   examine(first, {Opcode::Illegal}) == Answer::Right);

        Windows later = later_windows(warm_up);
        for (const Opcode opcode : opcodes_) {
            Answer answer = proved_.contains(opcode) ? Answer::Right : examine(later, {opcode});
            // The first window has left a slow opcode out, so that cannot count as proved.
            if (answer == Answer::Right && cycles_of(opcode) > cycles_) {
                answer = Answer::Slow;
            }
            if (answer == Answer::Right) {
                proved_.insert(opcode);
                show_(proved_.size());
                continue;
            }
            result.unproved.push_back(opcode);
            if (answer == Answer::Slow) {
                result.too_slow.push_back(opcode);
            }
            if (result.unproved.size() > most_unproved) {
                result.is_complete = false;
                break;
            }
        }
        return result;
    }

    unsigned cycles_of(Opcode opcode) const {
        return opcode == Opcode::Illegal ? cycles_ : subject_.habits.longest_of({&opcode, 1});
    }

    /// Gives false if the windows keep the invariants.
    bool weaken_for(const Windows& windows) {
        bool has_changed = false;
        for (const Window& window : windows) {
            for (const Sample& sample : window.counterexamples()) {
                invariants_.learn(sample, true);
                has_changed = true;
            }
        }
        return has_changed;
    }

    /// A counterexample that did not show in lockstep.
    std::optional<Witness> try_out(const Window& window, Bit goal) const {
        const std::optional<Solution> found = window.find(goal);
        if (!found) {
            return std::nullopt;
        }
        const Witness alarm = window.witness(*found);
        subject_.try_out(alarm);
        return alarm;
    }

    /// The windows stay longer after `Illegal`, so that is examined last.
    Answer examine(Windows& windows, const std::vector<Opcode>& opcodes) const {
        bool can_retire = false;
        for (Window& window : windows) {
            if (opcodes.front() == Opcode::Illegal) {
                window.watch_stillness();
            }
            const Bit is_chosen = window.effect().is_any_of(opcodes);
            const Bit is_late = !window.is_finished();
            if (const auto alarm = try_out(window, is_chosen & (window.is_wrong() | is_late))) {
                subject_.follow_up(*alarm);
                const bool is_slow =
                    alarm->is_hang && !try_out(window, is_chosen & window.is_wrong());
                return is_slow ? Answer::Slow : Answer::Unknown;
            }
            can_retire = can_retire || window.find(is_chosen & window.is_finished());
        }
        // If the assumptions allowed no such instruction, there would be nothing to go wrong.
        return can_retire ? Answer::Right : Answer::Unknown;
    }

    const Subject& subject_;
    unsigned stalls_;
    unsigned cycles_;
    const std::function<void(std::size_t)>& show_;
    RetirementInvariants invariants_;
    RetirementInvariants after_first_; ///< Those that the first instruction makes true.
    std::vector<Opcode> opcodes_;
    std::set<Opcode> proved_;
};

} // namespace

Induction prove_by_induction(const Subject& subject, unsigned stalls,
                             const std::function<void(std::size_t)>& show) {
    const Habits& habits = subject.habits;
    const auto is_beyond_reach = [&](Opcode opcode) {
        return habits.longest_of({&opcode, 1}) > longest_instruction;
    };
    // The simulation may have missed the slowest case, and a stall may cost more than a cycle.
    unsigned cycles =
        habits.longest_of(subject.specification.opcodes(), longest_instruction) + stalls + 1;
    for (;; cycles = std::min(cycles + cycles / 2 + 2, longest_instruction)) {
        Induction result =
            Inducer(subject, stalls, std::min(cycles, longest_instruction), show).run();
        if (result.unproved != result.too_slow || result.too_slow.empty() ||
            std::ranges::any_of(result.too_slow, is_beyond_reach) ||
            cycles >= longest_instruction) {
            return result;
        }
    }
}

} // namespace comet2::prove
