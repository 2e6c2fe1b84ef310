// The Verilog of a core that a proof can be about.
#pragma once

#include "comet2/base/source_file.hpp"
#include "sim/hdl/scan/design.hpp"

namespace comet2::prove {

struct CoreVerilog {
    sim::Design design;
    std::string xml; ///< Verilator's tree of it.
    bool is_systemverilog = true;
    std::filesystem::path data_folder; ///< Where `$readmemh` looks. Empty for the current folder.

    /// For handing it to another process.
    std::string packed() const;
    static CoreVerilog unpack(std::string_view bytes);
};

/// Throws BadCore unless it is Verilog with our ports, and the `retire_` ones among them.
CoreVerilog read_core(sim::CoreSource source, const SourceFile& interface_file,
                      const sim::BuildLimits& limits);

} // namespace comet2::prove
