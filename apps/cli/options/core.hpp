// The options that choose a core: one of ours, or the user's own Verilog.
#pragma once

#include "apps/cli/command_line.hpp"
#include "sim/hdl/builder.hpp"
#include "sim/lockstep/core_type.hpp"

namespace comet2::cli {

struct CoreOptions {
    std::string core = "basic";        ///< "basic", "fast", or a Verilog file or folder.
    std::string top;                   ///< Empty to find the top module by its ports.
    std::vector<std::string> defines;  ///< NAME or NAME=VALUE, for the preprocessor.
    std::vector<std::string> plusargs; ///< NAME or NAME=VALUE, for `$value$plusargs`.
    std::string simulator;             ///< Empty to choose by the files.
    bool quiet = false; ///< Show only its first few `$display`s, as it will run many programs.
};

void declare(CommandLine& line, CoreOptions& options);

/// All of them but `--core` itself.
void declare_verilog_options(CommandLine& line, CoreOptions& options);

/// Throws UsageError if so, and an option is meant for the user's own.
bool chooses_our_core(const CoreOptions& options);

/// For a core of the user's own. Throws InputError if there is no such file or folder.
sim::CoreSource source_of_core(const CoreOptions& options);

/// Whether `grade` runs this command, on a core that it has built.
bool is_graded();

/// The plusargs, each with its plus sign.
std::vector<std::string> simulator_arguments(const CoreOptions& options);

/// Builds the core if it is the user's own and is not in the cache. Shows its lint warnings,
/// and which module it is.
sim::CoreType open_core(const CoreOptions& options, const Dialect& dialect = standard_dialect);

/// The user's own Verilog, for a use that needs our ports: checked, but not yet compiled. Shows its
/// lint warnings.
sim::CheckedDesign check_core(const CoreOptions& options, bool for_synthesis = false);

/// The options as they would be typed to a shell, starting with "--core".
std::string command_words(const CoreOptions& options);

} // namespace comet2::cli
