// Seeded random choices, quick enough to be made several times for each instruction.
#pragma once

#include "comet2/golden/registers.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <vector>

namespace comet2::check {

/// The values at which arithmetic changes its behaviour, and a few with many carries.
inline constexpr auto corner_values = std::to_array<Word>(
    {0, 1, 2, 0x00FF, 0x0100, 0x4000, 0x5555, 0x7FFF, 0x8000, 0x8001, 0xAAAA, 0xFFFE, 0xFFFF});

class Random {
public:
    /// Different streams of one seed are unrelated.
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(seed) {
        state_ = next() + stream;
        state_ = next();
    }

    /// SplitMix64.
    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
        return bits ^ bits >> 31;
    }

    unsigned below(std::size_t limit) {
        return static_cast<unsigned>((next() >> 32) * limit >> 32);
    }
    /// Both ends included.
    unsigned between(unsigned low, unsigned high) { return low + below(high - low + 1); }
    bool percent(unsigned chance) { return below(100) < chance; }
    auto pick(const auto& choices) { return choices[below(choices.size())]; }
    /// One of those that `is_allowed` accepts. There must be one.
    template <std::ranges::range Choices>
    auto pick_if(const Choices& choices, const auto& is_allowed) {
        std::vector<std::ranges::range_value_t<Choices>> allowed;
        std::ranges::copy_if(choices, std::back_inserter(allowed), is_allowed);
        return allowed.at(below(allowed.size()));
    }

    Word word() { return static_cast<Word>(next()); }
    Word bit() { return static_cast<Word>(1U << below(16)); }

    /// From now on `value` is mostly one of these, which must outlive it.
    void favour(std::span<const Word> values) { favourites_ = values; }

    /// A word that is often one of those that bugs need.
    Word value() {
        if (!favourites_.empty() && percent(85)) {
            return pick(favourites_);
        }
        switch (below(8)) {
        case 0:
        case 1: return pick(corner_values);
        case 2: return bit();
        case 3: return static_cast<Word>(bit() - 1);
        case 4: return static_cast<Word>(below(33) - 16);
        default: return word();
        }
    }

private:
    std::uint64_t state_;
    std::span<const Word> favourites_;
};

} // namespace comet2::check
