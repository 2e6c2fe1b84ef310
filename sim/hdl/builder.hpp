// Turns someone else's Verilog into a plugin that we can load.
#pragma once

#include "sim/hdl/scan/design.hpp"
#include "sim/hdl/simulators.hpp"
#include "sim/hdl/verilator_xml.hpp"

namespace comet2::sim {

using Parameters = std::map<std::string, std::string>;

/// With 1 and 0 for `true` and `false`.
Parameters verilog_literals(Parameters parameters);

/// What Verilator makes of a design.
struct Elaboration {
    Netlist netlist;
    bool needs_verilog_keywords = false; ///< It uses a keyword of SystemVerilog as a name.
    std::string warnings;
};

struct VerilatorRefuses : BadCore {
    using BadCore::BadCore;
};

/// Throws VerilatorRefuses with its errors.
Elaboration elaborate(const Design& design, const Parameters& parameters,
                      const BuildLimits& limits);

/// Older Verilog may use `logic` or `type` as a name.
std::string with_verilog_keywords(const std::string& text);

/// A design that Verilator accepts, and whose ports are right.
struct CheckedDesign {
    Design design;       ///< In a wrapper, if it has extra inputs to hold at 0.
    std::string own_top; ///< The top module, without that wrapper.
    bool has_retire_ports = false;
    bool has_svc_ports = false;
    bool needs_verilog_keywords = false; ///< It uses a keyword of SystemVerilog as a name.
    std::string warnings;                ///< Ready to show; often empty.
};

/// Throws BadCore with Verilator's errors, or with the ports that are wrong.
CheckedDesign check_design(Design design, const BuildLimits& limits = {});

/// What goes into a plugin. Every text counts towards its place in the cache.
struct PluginRecipe {
    std::map<std::string, std::string> files;   ///< Plain names and contents; sub-folders are made.
    std::vector<std::string> verilator_options; ///< With the files to read, --top-module, --prefix.
    std::string adapter;                        ///< Which of `files` to compile with the model.
    std::vector<std::string> compiler_options;
};

/// The shared library, from the cache if it is there. The path holds for this process only.
std::filesystem::path build_plugin(const PluginRecipe& recipe, const BuildLimits& limits = {});

/// For a model of class `Vcore`.
PluginRecipe recipe_for(const Design& design, const Parameters& parameters = {});

/// The bytes of the shared library that `adapter`, a file of plugin/, makes of such a model.
std::string build_model(PluginRecipe recipe, const std::string& adapter, const BuildLimits& limits);

CompiledDesign build_core(const CheckedDesign& checked, const BuildLimits& limits = {});

} // namespace comet2::sim
