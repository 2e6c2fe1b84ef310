// Has Yosys turn Verilog into a netlist.
#pragma once

#include "sim/hdl/tools.hpp"
#include "sim/prove/netlist/netlist.hpp"

namespace comet2::prove {

struct Verilog {
    std::string text; ///< Preprocessed.
    std::string top;
    std::filesystem::path data_folder; ///< Where `$readmemh` looks. Empty for the current folder.
    bool is_systemverilog = true;
    bool has_stops = false; ///< Its assertions stand for `$stop`. Otherwise they are ignored.
};

/// `what` has Yosys's own words.
struct YosysRefuses : sim::BadCore {
    using BadCore::BadCore;
};

/// Throws InputError if it is not installed.
void require_yosys();

/// Throws YosysRefuses, and whatever `read_yosys_json` does.
Netlist synthesise(const Verilog& verilog, const std::vector<std::string>& outputs,
                   const std::atomic<bool>& stop);

} // namespace comet2::prove
