// Sets up a harness from the options.
#include "apps/cli/options/suite.hpp"

#include "apps/cli/options/program.hpp"
#include "apps/cli/terminal/signals.hpp"
#include "comet2/base/errors.hpp"
#include "comet2/base/translate.hpp"
#include "sim/prove/prover.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace comet2::cli {
namespace {

/// Each of thousands of runs takes a megabyte and gives it back. Were that returned to the kernel
/// each time, page faults would cost more than the simulation.
void keep_freed_memory() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
}

} // namespace

void declare(CommandLine& line, ConformanceOptions& options) {
    declare_dialect(line, options.dialect);
    line.flag("--exact", options.exact,
              tr("Hold the core to our choices where IPA leaves a point open"));
    line.option("--seed", "N", options.seed, tr("Decides the random programs (default 1)"));
    line.option("--hang-after", "CYCLES", options.hang_after,
                tr("Call it a hang after this long without progress (default 100000)"));
}

void require_provable(const ConformanceOptions& options, std::uint64_t seconds) {
    constexpr std::uint64_t most_seconds = 1'000'000;
    if (seconds == 0 || seconds > most_seconds) {
        throw UsageError(tr("--seconds takes 1 to {}", most_seconds));
    }
    if (options.dialect != standard_dialect.name) {
        throw UsageError(tr("a proof is for standard COMET II, so it takes no --dialect"));
    }
    prove::require_tools();
}

void declare(CommandLine& line, SuiteOptions& options) {
    declare(line, options.core);
    declare(line, options.conformance);
    line.option("--out", "DIR", options.folder,
                tr("Where failing programs and waveforms go (default comet2-failures)"));
    line.flag("--no-shrink", options.no_shrink,
              tr("Leave failing programs as they are: quicker, but the blame is less sure"));
}

void declare_files(Outputs& outputs, const SuiteOptions& options) {
    outputs.protect(options.core.core);
    if (options.folder != SuiteOptions{}.folder) {
        outputs.claim_folder(options.folder);
    }
}

check::Harness open_harness(const SuiteOptions& options) {
    if (options.folder.empty()) {
        throw UsageError(tr("--out takes the name of a folder"));
    }
    const Dialect& dialect = run::dialect_named(options.conformance.dialect);
    CoreOptions quiet_core = options.core;
    quiet_core.quiet = true;
    sim::CoreType core = open_core(quiet_core, dialect);
    keep_freed_memory();
    return {.core = std::move(core),
            .dialect = dialect,
            .exact = options.conformance.exact,
            .hang_after = options.conformance.hang_after,
            .shrinks = !options.no_shrink,
            .interrupt = &catch_interrupts()};
}

} // namespace comet2::cli
