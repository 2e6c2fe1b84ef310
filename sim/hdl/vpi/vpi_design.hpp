// A design that GHDL or Icarus has compiled, and run for a moment to see its signals.
#pragma once

#include "sim/hdl/vpi/queued_simulation.hpp"
#include "sim/hdl/vpi/vpi.hpp"

namespace comet2::sim {

inline constexpr std::string_view ghdl_name = "GHDL";
inline constexpr std::string_view icarus_name = "Icarus";

struct VpiSignal {
    std::string path; ///< From the top module, such as "regs.gr[3]".
    unsigned width = 0;
    std::size_t words = 0;             ///< If it is an array.
    std::uint32_t number = 0;          ///< By which the bridge knows it.
    std::vector<std::string> literals; ///< If it is of an enumerated type.
};

struct VpiDesign {
    std::string simulator; ///< `ghdl_name` or `icarus_name`.
    std::string top;
    std::vector<Port> ports;
    Aliases aliases;
    std::map<std::string, std::string> files; ///< What the simulator reads, under plain names.
    std::vector<std::string> analysis_options;
    std::vector<std::string> run_options;
    std::string folder; ///< Where the design's own file names lead; empty for the current folder.
    bool has_two_states = false;
    std::vector<VpiSignal> signals;
    std::vector<vpi::Access> accesses; ///< By `SignalId`.

    /// All but the aliases, which `CompiledDesign` holds.
    std::string packed() const;
    static VpiDesign unpack(std::string_view bytes);
};

/// The end of the path of the signal that drives an `inout`, or loads a memory, in VHDL.
inline constexpr std::string_view driver_suffix = " driver";

/// Finds the signals that are asked for. Throws BadCore if its ports are not the right ones.
CompiledDesign finish_design(VpiDesign design, const std::string& top_file,
                             const CompileRequest& request);

} // namespace comet2::sim
