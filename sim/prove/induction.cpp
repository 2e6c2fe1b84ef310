// Proves the invariants, and then each opcode on its own.
#include "sim/prove/induction.hpp"

#include "sim/prove/window.hpp"

#include <algorithm>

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
        const unsigned most = std::min(habits.earliest_start, longest_warm_up);
        invariants_ = stalls_ == 0 ? habits.at_retirement : habits.at_retirement_with_stalls;
        if (is_hopeless(std::max(least, most))) {
            return {.is_complete = false};
        }
        while (weaken_for({true, habits.start_delay + cycles_, stalls_})) {
        }
        after_first_ = invariants_;
        const Induction quick = attempt(least);
        return quick.holds() || most <= least ? quick : attempt(most);
    }

private:
    enum class Answer : std::uint8_t { Right, Slow, Unknown };

    /// Weaker invariants cannot help if the two simplest instructions fail with every guess.
    bool is_hopeless(unsigned warm_up) const {
        const Window window(subject_, invariants_, {false, cycles_, stalls_, warm_up});
        return std::ranges::all_of(std::array{Opcode::NOP, Opcode::LD_R}, [&](Opcode opcode) {
            const std::optional<Solution> found =
                window.find(window.effect().is(opcode) & window.is_wrong());
            if (found) {
                subject_.try_out(window.witness(*found));
            }
            return found.has_value();
        });
    }

    Induction attempt(unsigned warm_up) {
        const Habits& habits = subject_.habits;
        const Window::Shape first_shape{true, habits.start_delay + cycles_, stalls_, warm_up};
        const Window::Shape next_shape{false, cycles_, stalls_, warm_up};
        invariants_ = after_first_;
        while (weaken_for(next_shape)) {
        }

        Induction result{.cycles = cycles_};
        std::vector<Opcode> slower = opcodes_;
        std::erase_if(slower, [&](Opcode opcode) { return cycles_of(opcode) <= cycles_; });
        result.has_proved_first = proves_first(first_shape, slower);

        Window next(subject_, invariants_, next_shape);
        for (const Opcode opcode : opcodes_) {
            if (opcode == Opcode::Illegal) { // It is the last.
                next.watch_stillness();
            }
            const Answer answer =
                proved_.contains(opcode) ? Answer::Right : examine(next, next.effect().is(opcode));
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
                return result;
            }
        }
        result.has_proved_first &=
            std::ranges::all_of(slower, [&](Opcode opcode) { return !proved_.contains(opcode); });
        return result;
    }

    unsigned cycles_of(Opcode opcode) const {
        return opcode == Opcode::Illegal ? cycles_ : subject_.habits.longest_of({&opcode, 1});
    }

    bool proves_first(Window::Shape shape, const std::vector<Opcode>& left_out) const {
        Window first(subject_, invariants_, shape);
        const Effect& effect = first.effect();
        if (examine(first, !(effect.is_illegal | effect.is_any_of(left_out))) != Answer::Right) {
            return false;
        }
        if (opcodes_.back() != Opcode::Illegal) {
            return true;
        }
        first.watch_stillness();
        return examine(first, effect.is_illegal) == Answer::Right;
    }

    /// Gives false once the window keeps the invariants.
    bool weaken_for(Window::Shape shape) {
        const std::vector<Sample> samples = Window(subject_, invariants_, shape).counterexamples();
        for (const Sample& sample : samples) {
            invariants_.learn(sample, true);
        }
        return !samples.empty();
    }

    Answer examine(const Window& window, Bit is_chosen) const {
        const Bit is_late = !window.is_finished();
        std::optional<Solution> found = window.find(is_chosen & (window.is_wrong() | is_late));
        if (!found) {
            // If the assumptions allowed no such instruction, there would be nothing to go wrong.
            return window.find(is_chosen & window.is_finished()) ? Answer::Right : Answer::Unknown;
        }
        const Witness alarm = window.witness(*found);
        subject_.try_out(alarm);
        subject_.follow_up(alarm);
        if (alarm.is_hang) {
            found = window.find(is_chosen & window.is_wrong());
            if (!found) {
                return Answer::Slow;
            }
            subject_.try_out(window.witness(*found));
        }
        return Answer::Unknown;
    }

    const Subject& subject_;
    unsigned stalls_;
    unsigned cycles_;
    const std::function<void(std::size_t)>& show_;
    Invariants invariants_;
    Invariants after_first_; ///< Those that the first instruction makes true.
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
