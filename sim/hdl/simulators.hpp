// Chooses the simulator for a design, and compiles the design for it.
#pragma once

#include "sim/hdl/hardware/hardware.hpp"
#include "sim/hdl/simulation.hpp"

namespace comet2::sim {

/// What a design's source would do outside the simulation, each as "file:line: what".
struct Reach {
    std::vector<std::string> foreign_code;
    std::vector<std::string> file_writes;
    std::vector<std::string> outside_files;
    std::vector<std::filesystem::path> sources; ///< Its source files, from its folder.
};

struct CompileRequest {
    CoreSource source;
    std::map<std::string, std::string> parameters; ///< Of the top module.
    std::vector<std::string> inner;                ///< The paths of the signals to reach.
    std::string memory_array;                      ///< Which of them is to be loaded, if any.
    std::string simulator;                         ///< Empty to choose by the files.
    bool has_our_ports = false;                    ///< It is refused otherwise.
    /// Is called before anything is compiled, and may throw.
    std::function<void(const Reach&)> screen;
    /// The same, once the ports are known: a wrong name then does not have to wait for the build.
    std::function<void(const Outline&)> check_outline;
};

/// Plain data, so that `grade` can hand it to another process.
struct CompiledDesign {
    std::string simulator; ///< Such as "verilator".
    std::string product;   ///< Whatever bytes that simulator needs to run it.
    /// `product` is a whole `Plugin`, which runs faster than a `Simulation` but only with our
    /// ports.
    bool is_plugin = false;
    Outline outline;
    Aliases aliases;      ///< For the file names in what it says when it stops.
    std::string warnings; ///< Ready to show; often empty.
    HardwareFindings hardware;
};

/// What `CompileRequest::simulator` may be.
std::vector<std::string> simulator_names();

/// Throws BadCore if the design is at fault.
CompiledDesign compile_design(const CompileRequest& request, const BuildLimits& limits = {});

Simulator load_design(const CompiledDesign& compiled);

} // namespace comet2::sim
