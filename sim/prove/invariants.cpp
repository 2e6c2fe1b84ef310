// Keeps the strongest invariants, of four simple kinds, that fit every sample.
#include "sim/prove/invariants.hpp"

#include "sim/lockstep/state_set.hpp"

#include <algorithm>
#include <bit>

namespace comet2::prove {
namespace {

/// Enough for the opcodes.
constexpr std::size_t most_values = 48;
/// Enough for the states of an illegal instruction, which no random program has.
constexpr unsigned most_surprises = 5;

Bits flops_in(const std::vector<std::size_t>& flops, const Bits& state) {
    Bits bits;
    for (const std::size_t flop : flops) {
        bits.push_back(state[flop]);
    }
    return bits;
}

Bit value_in(const Bits& state, std::size_t bit, bool is_inverted) {
    return (bit == 0 ? false : state[bit - 1]) ^ is_inverted;
}

Bit flags_are_possible(const Sample& sample) {
    if (sample.shown.empty()) {
        return true;
    }
    const std::size_t zf = sample.shown.size() - 3;
    return !(sample.is_known[zf] & sample.shown[zf] & sample.shown[zf + 1]);
}

Bit is_copy(const Sample& sample, std::pair<std::size_t, std::size_t> copy) {
    const auto [flop, shown] = copy;
    return implies(sample.is_known[shown], same(sample.state[flop], sample.shown[shown]));
}

} // namespace

Sample Sample::at_retirement(Bits state, const MachineState& shown, const Bits& known) {
    Sample sample{std::move(state), shown.gr};
    for (std::size_t bit = 0; bit < shown.gr.size(); ++bit) {
        sample.is_known.push_back(known[bit / 16]);
    }
    for (std::size_t flag = 0; flag < shown.fr.size(); ++flag) {
        sample.shown.push_back(shown.fr[flag]);
        sample.is_known.push_back(known[std::countr_zero(sim::state_zf) + flag]);
    }
    return sample;
}

Sample Sample::constants(const Solution& solution) const {
    return {solution.constants(state), solution.constants(shown), solution.constants(is_known)};
}

Invariants::Invariants(const Netlist& netlist) {
    for (const std::vector<std::size_t>& flops : netlist.registers) {
        if (flops.size() <= 64) {
            fields_.push_back({flops});
        }
        if (flops.size() == 16) { // It may be the instruction register.
            fields_.push_back({{flops.begin() + 8, flops.end()}});
        }
    }
}

void Invariants::start(const Sample& sample) {
    std::vector<Member>& all = groups_.emplace_back();
    for (std::size_t bit = 0; bit <= sample.state.size(); ++bit) {
        all.push_back({bit, value_in(sample.state, bit, false) == true});
    }
    for (std::size_t flop = 0; flop < sample.state.size(); ++flop) {
        for (std::size_t shown = 0; shown < sample.shown.size(); ++shown) {
            copies_.emplace_back(flop, shown);
        }
    }
    is_started_ = true;
}

void Invariants::learn(const Sample& sample, bool is_counterexample) {
    if (!is_started_) {
        start(sample);
    }
    for (std::size_t n = 0, groups = groups_.size(); n < groups; ++n) {
        const auto value = [&](Member one) {
            return value_in(sample.state, one.bit, one.is_inverted);
        };
        const Bit first = value(groups_[n].front());
        const auto others = std::ranges::stable_partition(
            groups_[n], [&](Member member) { return value(member) == first; });
        std::vector<Member> parted(others.begin(), others.end());
        groups_[n].resize(groups_[n].size() - parted.size());
        groups_.push_back(std::move(parted));
    }
    std::erase_if(groups_, [](const std::vector<Member>& group) { return group.size() < 2; });

    for (auto field = fields_.begin(); field != fields_.end();) {
        const bool is_new =
            field->values.insert(number_of(flops_in(field->flops, sample.state))).second;
        field->surprises += is_new && is_counterexample ? 1 : 0;
        const bool is_lost =
            field->values.size() > most_values || field->surprises > most_surprises;
        field = is_lost ? fields_.erase(field) : field + 1;
    }
    std::erase_if(copies_, [&](auto copy) { return is_copy(sample, copy) == false; });
    has_possible_flags_ = has_possible_flags_ && flags_are_possible(sample) == true;
}

Bit Invariants::hold(const Sample& sample) const {
    Bit all = equal(sample.state, impose(sample.state)) & is_started_;
    for (const Field& field : fields_) {
        const Bits bits = flops_in(field.flops, sample.state);
        Bit is_listed = false;
        for (const std::uint64_t value : field.values) {
            is_listed |= equal(bits, value);
        }
        all &= is_listed;
    }
    for (const auto& copy : copies_) {
        all &= is_copy(sample, copy);
    }
    return all & implies(has_possible_flags_, flags_are_possible(sample));
}

Bits Invariants::impose(const Bits& state) const {
    Bits imposed = state;
    for (const std::vector<Member>& group : groups_) {
        const Bit value = value_in(state, group.front().bit, group.front().is_inverted);
        for (const Member& member : std::span(group).subspan(1)) {
            imposed[member.bit - 1] = value ^ member.is_inverted;
        }
    }
    return imposed;
}

void RetirementInvariants::learn(const Sample& sample, bool is_counterexample) {
    (System::is_reading_in(sample.state) == true ? reading_ : idle_)
        .learn(sample, is_counterexample);
}

Bit RetirementInvariants::hold(const Sample& sample) const {
    return idle_.hold(sample) | reading_.hold(sample); // Each fixes whether a read is under way.
}

} // namespace comet2::prove
