// How the cores of a class are checked.
#pragma once

#include "base/host/confinement.hpp"
#include "comet2/base/source_file.hpp"

#include <atomic>
#include <chrono>
#include <optional>

namespace comet2::course {

/// How `grade` hands a core that it has built to `check`: the names of two environment variables.
/// One has the path of the packed core, and the other the only folder that the core may read.
inline constexpr const char* built_core_variable = "COMET2_GRADED_CORE";
inline constexpr const char* core_folder_variable = "COMET2_GRADED_FOLDER";
/// `prove` finds the packed Verilog in this file too.
inline constexpr const char* graded_verilog_file = "verilog";

/// What is the same for the whole class.
struct GradingRules {
    std::string top;
    /// A comet2.toml for every core. A submission's own is then not read.
    std::optional<SourceFile> interface_file;
    std::vector<std::string> check_options; ///< For `comet2 check`.
    std::chrono::seconds timeout{};         ///< Processor time, for the build and the check.
    /// More of it for a core that runs on GHDL or Icarus, which are far slower than Verilator.
    std::chrono::seconds interpreter_allowance{};
    std::optional<std::chrono::seconds> proof_time; ///< If each core is to be proved too.
    std::optional<std::size_t> memory;              ///< Bytes, for each process.
    bool keeps_failures = false; ///< The first few failing programs, with their waveforms.
    bool takes_fingerprints = false;
    bool uses_cache = true;
    std::vector<std::string> handed_out; ///< The text of each starter: ours, and the course's.
    /// Without one, a submission that could reach other files is refused.
    std::optional<Confinement> confinement;
    const std::atomic<bool>* interrupt = nullptr;
};

/// What every submission may use, or nothing if the system cannot confine one. `hidden` stays out
/// of reach even if it lies among the system's programs.
std::optional<Confinement> grading_confinement(Confinement::Paths hidden);

} // namespace comet2::course
