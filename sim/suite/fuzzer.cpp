// Shares the programs of one seed out among threads.
#include "sim/suite/fuzzer.hpp"

#include "comet2/base/errors.hpp"
#include "comet2/base/translate.hpp"
#include "sim/stimulus/hazard_programs.hpp"
#include "sim/stimulus/random_program.hpp"
#include "sim/stimulus/special_cases.hpp"

#include <chrono>
#include <future>
#include <mutex>

namespace comet2::check {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::uint64_t most_unplaced = 200;

class Campaign {
public:
    Campaign(const Harness& harness, const FuzzPlan& plan)
        : harness_(harness), plan_(plan), result_{.coverage = Coverage(harness.capabilities())} {}

    /// One thread's share.
    void work() {
        Coverage coverage(harness_.capabilities());
        try {
            while (const std::optional<std::uint64_t> index = next_index()) {
                count(*index, coverage.run(harness_,
                                           fuzz_case(plan_.seed, *index, harness_.capabilities())));
            }
        } catch (const Interrupted&) {
            const std::scoped_lock lock(mutex_);
            result_.was_interrupted = true;
        } catch (...) {
            is_abandoned_ = true;
            throw;
        }
        const std::scoped_lock lock(mutex_);
        result_.coverage.merge(coverage);
    }

    FuzzProgress progress() {
        const std::scoped_lock lock(mutex_);
        result_.progress.seconds = seconds();
        return result_.progress;
    }

    FuzzResult finish() {
        progress();
        return std::move(result_);
    }

private:
    double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

    std::optional<std::uint64_t> next_index() {
        const std::scoped_lock lock(mutex_);
        const bool is_done = is_abandoned_ || result_.failure ||
                             result_.progress.instructions >= plan_.instructions ||
                             (plan_.seconds && seconds() >= static_cast<double>(*plan_.seconds));
        return is_done ? std::nullopt : std::optional(next_index_++);
    }

    void count(std::uint64_t index, TestRun test_run) {
        const std::scoped_lock lock(mutex_);
        if (!test_run.program.has_place) {
            if (++unplaced_ > most_unplaced && result_.progress.programs == 0) {
                throw InputError(tr("no test program fits this core's memory"));
            }
        } else if (!test_run.disagreement) {
            ++result_.progress.programs;
            result_.progress.instructions += test_run.dry_run.steps.size();
            result_.progress.cycles += test_run.cycles;
        } else if (!result_.failure || index < failing_index_) {
            failing_index_ = index;
            result_.failure = std::move(test_run);
        }
    }

    const Harness& harness_;
    const FuzzPlan& plan_;
    const Clock::time_point start_ = Clock::now();

    std::atomic<bool> is_abandoned_ = false; ///< A thread has thrown, so the rest should stop.

    std::mutex mutex_;
    FuzzResult result_;
    std::uint64_t next_index_ = 0;
    std::uint64_t failing_index_ = 0;
    std::uint64_t unplaced_ = 0; ///< Programs that had no place in the core's memory.
};

/// Goes round all the special cases, since chance would leave some out.
TestProgram special_case(std::uint64_t n, const CoreCapabilities& capabilities, Random& random) {
    const OpcodeSet opcodes = all_opcodes(capabilities);
    std::vector<TestVector> vectors;
    for (const Operation& operation : operations) {
        if (opcodes.has(operation.opcode)) {
            std::ranges::copy(special_case_vectors(operation.opcode, capabilities, random),
                              std::back_inserter(vectors));
        }
    }
    n %= vectors.size() + memory_sweep_parts;
    if (n < vectors.size()) {
        return program_for(vectors[n], {}, capabilities);
    }
    const sim::MemoryMap map(capabilities.traits);
    return placed(memory_sweep(map, static_cast<unsigned>(n - vectors.size()), random), map,
                  Jumping::Freely);
}

} // namespace

// Swarm testing: each program leaves out some features and opcodes, so that the rest meet more
// often.
TestCase fuzz_case(std::uint64_t seed, std::uint64_t index, const CoreCapabilities& capabilities,
                   std::span<const Word> favourites) {
    Random random(seed, index);
    random.favour(favourites);
    TestCase test{.seed = random.between(1, 9999),
                  .stalls = random.percent(40) && capabilities.traits.can_stall};
    if (index % 2 == 1) {
        test.program = special_case(index / 2, capabilities, random);
        return test;
    }
    if (random.percent(1)) {
        const sim::MemoryMap map(capabilities.traits);
        const std::array hazard_programs{code_on_the_stack, deep_recursion, aliased_routines};
        test.program = placed(random.percent(25) ? wrapping_program(map, random.word(), random)
                                                 : random.pick(hazard_programs)(random),
                              map, Jumping::Freely);
        return test;
    }
    Constraints constraints{.opcodes = all_opcodes(capabilities),
                            .length = random.between(200, 2000)};
    if (random.percent(70)) {
        constraints.features = random.word() | (random.percent(80) ? Loops : 0);
    }
    const unsigned left_out = random.percent(50) ? 0 : random.below(90);
    for (const Operation& operation : operations) {
        const bool is_structural =
            operation.opcode == Opcode::LD || operation.opcode == Opcode::ST ||
            operation.opcode == Opcode::SUBA || operation.group > Group::Shift;
        if (!is_structural && random.percent(left_out)) {
            constraints.opcodes.remove(operation.opcode);
        }
    }
    test.program = random_program(constraints, capabilities, random);
    if (random.percent(10) && capabilities.traits.can_reset) {
        test.reset_at = 2 + random.below(2 * std::min<std::size_t>(constraints.length,
                                                                   test.program.lines.size()));
    }
    return test;
}

FuzzResult fuzz(const Harness& harness, const FuzzPlan& plan,
                const std::function<void(const FuzzProgress&)>& show) {
    Campaign campaign(harness, plan);
    std::vector<std::future<void>> workers;
    for (unsigned n = 0; n < plan.threads; ++n) {
        workers.push_back(std::async(std::launch::async, &Campaign::work, &campaign));
    }
    for (std::future<void>& worker : workers) {
        while (worker.wait_for(std::chrono::seconds(1)) != std::future_status::ready) {
            show(campaign.progress());
        }
        worker.get();
    }
    return campaign.finish();
}

} // namespace comet2::check
