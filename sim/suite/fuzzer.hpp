// Runs random programs in lockstep on several threads, until one fails or enough have passed.
#pragma once

#include "sim/suite/coverage.hpp"

namespace comet2::check {

struct FuzzPlan {
    std::uint64_t seed = 1;
    std::uint64_t instructions = 0;
    std::optional<std::uint64_t> seconds;
    unsigned threads = 1;
};

/// Of the programs that passed.
struct FuzzProgress {
    std::uint64_t programs = 0;
    std::uint64_t instructions = 0;
    std::uint64_t cycles = 0;
    double seconds = 0;
};

struct FuzzResult {
    FuzzProgress progress;
    Coverage coverage;
    /// The seed's first failing program, however many threads there are.
    std::optional<TestRun> failure;
    bool was_interrupted = false;
};

/// The `index`th case that a seed gives. Most of its values are `favourites`, if there are any.
TestCase fuzz_case(std::uint64_t seed, std::uint64_t index, const CoreCapabilities& capabilities,
                   std::span<const Word> favourites = {});

/// Calls `show` on this thread, about once a second.
FuzzResult fuzz(const Harness& harness, const FuzzPlan& plan,
                const std::function<void(const FuzzProgress&)>& show);

} // namespace comet2::check
