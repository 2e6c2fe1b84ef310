// Checks what a core does against the effects of a few instructions. It is lockstep's checker, for
// values that are not known yet.
#pragma once

#include "sim/prove/specification.hpp"

namespace comet2::prove {

/// A write or an SVC may come before earlier instructions retire. So when it comes does not tell
/// whose it is, unless the core keeps to a rule.
struct Ownership {
    /// One in the last this many cycles up to the last retirement may be the next instruction's.
    unsigned lead = 0;
    /// Each must be over this many cycles before its own instruction retires.
    unsigned margin = 0;
};

class Monitor {
public:
    /// Only the last instruction may be illegal, or end the run.
    Monitor(std::vector<Effect> effects, Ownership ownership);

    void watch(const Activity& cycle);

    /// Whether at least so many instructions have retired.
    Bit has_retired(std::size_t count) const;
    /// Whether the last has retired, or has ended the run.
    Bit is_finished() const { return is_finished_; }
    /// Whether anything has gone wrong up to then, or after an illegal instruction.
    Bit is_wrong() const;
    /// The same, if every instruction before the last has retired rightly.
    Bit is_wrong_at_last() const;

private:
    void watch_requests(const Activity& cycle);
    void watch_retirement(const Activity& cycle);

    std::vector<Effect> effects_;
    Ownership ownership_;

    Bits is_oldest_;         ///< For each instruction: it is the next to retire.
    std::vector<Bits> made_; ///< In each cycle, for each: its write or its SVC is over.
    Bits strays_;            ///< In each cycle: a write or an SVC that none of them asks for.
    Bit is_waiting_ = false; ///< For the answer to an SVC.
    Bit is_finished_ = false;
    Bits retired_wrongly_; ///< For each instruction.
    Bit broke_rule_ = false;
};

} // namespace comet2::prove
