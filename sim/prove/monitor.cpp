// The rules for writes, SVC requests and retirements, a cycle at a time.
#include "sim/prove/monitor.hpp"

namespace comet2::prove {

Monitor::Monitor(std::vector<Effect> effects, Ownership ownership)
    : effects_(std::move(effects)), ownership_(ownership), is_oldest_(effects_.size() + 1),
      made_(ownership.margin + 1, Bits(effects_.size())), retired_wrongly_(effects_.size()) {
    is_oldest_[0] = true;
}

void Monitor::watch(const Activity& cycle) {
    const Effect& last = effects_.back();
    const Bit ends_run = is_oldest_[effects_.size() - 1] & last.ends_run() & cycle.calls;
    broke_rule_ |= last.is_illegal & is_finished_ & (cycle.writes | cycle.calls | cycle.retires);
    broke_rule_ |= but_not(cycle.stops, is_finished_ | ends_run);
    watch_requests(cycle);
    watch_retirement(cycle);
    is_finished_ |= is_oldest_.back() | ends_run;
}

/// Writes and SVCs come in the program's order, so each belongs to the first instruction that
/// still owes one.
void Monitor::watch_requests(const Activity& cycle) {
    Bits made = made_.back();
    Bit is_unclaimed = true;
    Bit is_wrong = false;
    for (std::size_t n = 0; n < effects_.size(); ++n) {
        const Effect& effect = effects_[n];
        const Bit is_due = is_unclaimed & but_not(effect.writes | effect.calls, made[n]);
        if (is_due == false) {
            continue;
        }
        const Bit is_its_write = effect.writes & equal(cycle.address, effect.address) &
                                 equal(cycle.written, effect.stored);
        const Bit is_its_call = effect.calls & cycle.call.is_same(effect.call);
        is_wrong |=
            is_due & (but_not(cycle.writes, is_its_write) | but_not(cycle.calls, is_its_call));
        is_wrong |= is_due & but_not(is_waiting_, cycle.calls);
        made[n] |= is_due & (cycle.writes | cycle.is_answered);
        is_unclaimed = but_not(is_unclaimed, is_due);
    }
    made_.push_back(made);
    is_waiting_ = but_not(cycle.calls, cycle.is_answered);

    strays_.push_back(is_unclaimed & (cycle.writes | cycle.calls));
    is_wrong |= strays_.back() & effects_.back().is_illegal;
    if (strays_.size() > ownership_.lead) {
        is_wrong |= strays_[strays_.size() - 1 - ownership_.lead];
    }
    broke_rule_ |= but_not(is_wrong, is_finished_);
}

void Monitor::watch_retirement(const Activity& cycle) {
    const Bits& made = made_[made_.size() - 1 - ownership_.margin];
    const Bit retires = but_not(cycle.retires, is_finished_);
    for (std::size_t n = effects_.size(); n-- > 0;) {
        const Bit is_this = is_oldest_[n] & retires;
        if (is_this == false) {
            continue;
        }
        const Effect& effect = effects_[n];
        Bit is_wrong =
            (cycle.is_illegal ^ effect.is_illegal) | but_not(effect.writes | effect.calls, made[n]);
        const Bits differences = cycle.shown.differences(effect.after);
        for (std::size_t part = 0; part < differences.size(); ++part) {
            is_wrong |= differences[part] & effect.compared[part];
        }
        retired_wrongly_[n] |= is_this & is_wrong;
        is_oldest_[n + 1] |= is_this;
        is_oldest_[n] = but_not(is_oldest_[n], retires);
    }
}

Bit Monitor::has_retired(std::size_t count) const {
    return any_of(std::span(is_oldest_).subspan(count));
}

Bit Monitor::is_wrong() const {
    return broke_rule_ | any_of(retired_wrongly_);
}

Bit Monitor::is_wrong_at_last() const {
    const Bit was_wrong_before = any_of(std::span(retired_wrongly_).first(effects_.size() - 1));
    return but_not(broke_rule_ | retired_wrongly_.back(), was_wrong_before);
}

} // namespace comet2::prove
