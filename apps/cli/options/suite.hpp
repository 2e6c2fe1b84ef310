// What `check` and `fuzz` share: the options that set up a harness.
#pragma once

#include "apps/cli/options/core.hpp"
#include "base/host/outputs.hpp"
#include "sim/suite/harness.hpp"

namespace comet2::cli {

/// What a core is held to. `grade` takes these too.
struct ConformanceOptions {
    std::string dialect{standard_dialect.name};
    bool exact = false;
    std::uint64_t seed = 1;
    std::uint64_t hang_after = sim::Conditions{}.hang_after;
};

void declare(CommandLine& line, ConformanceOptions& options);

/// Throws UsageError, or InputError if a tool is missing.
void require_provable(const ConformanceOptions& options, std::uint64_t seconds);

struct SuiteOptions {
    CoreOptions core;
    ConformanceOptions conformance;
    std::string folder = "comet2-failures";
    bool no_shrink = false;
};

void declare(CommandLine& line, SuiteOptions& options);

/// The core is an input, and the folder of failures may be needed later.
void declare_files(Outputs& outputs, const SuiteOptions& options);

/// Opens the core, building it if need be. Ctrl-C is caught from then on.
check::Harness open_harness(const SuiteOptions& options);

} // namespace comet2::cli
