// The cycles of one instruction, unrolled from a state that stands for all that runs can reach.
#pragma once

#include "sim/prove/monitor.hpp"
#include "sim/prove/subject.hpp"

namespace comet2::prove {

class Window {
public:
    struct Shape {
        bool is_after_reset = false; ///< If not, it begins where an instruction retires.
        unsigned cycles = 0;         ///< Within which the instruction must retire.
        unsigned stalls = 0;         ///< The most cycles in which the system is not ready.
        /// Cycles before that retirement, in which a core may already fetch. After reset, the first
        /// retirement must leave room for them.
        unsigned warm_up = 0;
        bool is_reading = false; ///< At that retirement.
    };

    /// A core is watched for so long after an illegal instruction.
    static constexpr unsigned cycles_of_stillness = 8;

    /// `invariants` are those that hold at each retirement. The habits must have a `lead`.
    Window(const Subject& subject, const RetirementInvariants& invariants, Shape shape);

    /// Looks for a run in which the bit is 1, among those that the window assumes.
    std::optional<Solution> find(Bit goal) const;

    const Effect& effect() const { return effect_; }
    Bit is_wrong() const { return retires_early_ | monitor_->is_wrong(); }
    Bit is_finished() const { return is_finished_; }

    /// Goes on for `cycles_of_stillness`, so that `is_wrong` covers those too.
    void watch_stillness();

    /// States at the instruction's retirement, of which the first breaks the invariants. None if
    /// they are kept.
    std::vector<Sample> counterexamples() const;
    Witness witness(const Solution& solution) const;

private:
    Activity clock(Bit reset = false);
    void begin_with_reset();
    void begin_with_retirement(const Invariants& invariants);
    void follow(const RetirementInvariants& invariants);

    const Subject& subject_;
    Shape shape_;
    Logic logic_;
    System system_;
    Bits boot_pr_;
    Bits boot_sp_;
    Bits stalled_; ///< In each cycle.

    Memory memory_before_;
    Effect effect_;
    std::optional<Monitor> monitor_;
    std::vector<std::pair<Bit, Sample>> ends_; ///< Each cycle, and whether it retires in that.

    Bit is_assumed_ = true;
    Bit retires_early_ = false;
    Bit is_finished_ = false;
    Bit breaks_invariants_ = false;
};

} // namespace comet2::prove
