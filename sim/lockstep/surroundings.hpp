// What memory does to a core in each cycle: its stalls, its words, and the noise between them.
#pragma once

#include "comet2/golden/registers.hpp"
#include "sim/lockstep/core.hpp"

namespace comet2::sim {

/// A plain value, so a copy goes on exactly as the original will.
class Surroundings {
public:
    Surroundings() = default;
    Surroundings(std::uint64_t seed, bool stalls)
        : random_(seed * 0x9E3779B97F4A7C15U), stalls_(stalls) {}

    /// If there are stalls at all, every cycle before this one has one.
    void sleep_until(std::uint64_t cycle) { wakes_at_ = cycle; }

    /// The core's outputs mean nothing in reset, so no request is taken afterwards.
    void drive_in_reset(Pins& pins) {
        pins.rst = true;
        pins.mem_ready = (advance() >> 63) != 0;
        pins.svc_ready = false;
        pins.mem_rdata = next_rdata_;
        next_rdata_ = noise();
    }

    /// Sets the inputs of a cycle in which no SVC waits for its answer.
    void drive(Pins& pins, std::uint64_t cycle) {
        pins.mem_ready = !(stalls_ && stalls_in(cycle));
        pins.svc_ready = false;
        pins.mem_rdata = next_rdata_;
    }

    /// The edge that ends that cycle.
    void take_request(const Pins& pins, Word* memory) {
        const bool accepted = pins.mem_valid && pins.mem_ready;
        if (accepted && !pins.mem_write) {
            next_rdata_ = memory[pins.mem_addr];
        } else {
            next_rdata_ = noise();
            if (accepted) {
                memory[pins.mem_addr] = pins.mem_wdata;
            }
        }
    }

private:
    /// Knuth's linear congruential generator, whose top bits are good enough and nearly free.
    std::uint64_t advance() {
        random_ = random_ * 6364136223846793005U + 1442695040888963407U;
        return random_;
    }

    Word noise() { return static_cast<Word>(advance() >> 48); }

    /// The rate changes now and then, since a bug may need a single stall at the right moment, or a
    /// long one.
    bool stalls_in(std::uint64_t cycle) {
        static constexpr std::array<unsigned, 8> eighths{0, 1, 1, 2, 3, 4, 4, 7};
        const unsigned dice = noise();
        if (dice % 32 == 0) {
            stall_rate_ = eighths[dice >> 5 & 7];
        }
        return (dice >> 13) < stall_rate_ || cycle < wakes_at_;
    }

    std::uint64_t random_ = 0;
    std::uint64_t wakes_at_ = 0;
    unsigned stall_rate_ = 3; ///< Out of 8.
    Word next_rdata_ = 0;
    bool stalls_ = false;
};

} // namespace comet2::sim
