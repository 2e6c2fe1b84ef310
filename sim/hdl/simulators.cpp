// The one place that knows which simulators there are.
#include "sim/hdl/simulators.hpp"

#include "sim/hdl/builder.hpp"
#include "sim/hdl/verilator.hpp"
#include "sim/hdl/vpi/vpi.hpp"

namespace comet2::sim {
namespace {

CompiledDesign compile_verilated(const Design& design, const CompileRequest& request,
                                 const BuildLimits& limits) {
    return request.has_our_ports ? build_core(check_design(design, limits), limits)
                                 : compile_with_verilator(design, request, limits);
}

/// If both refuse the design, Verilator's errors are the ones to read.
CompiledDesign compile_with_either(const Design& design, const CompileRequest& request,
                                   const BuildLimits& limits) try {
    return compile_verilated(design, request, limits);
} catch (const VerilatorRefuses& refusal) {
    if (!has_icarus()) {
        throw BadCore(tr("{}\nIf other tools accept this Verilog, Icarus may too, and is then "
                         "used: sudo apt install iverilog",
                         refusal.what()));
    }
    try {
        CompiledDesign compiled = compile_with_icarus(design, request, limits);
        compiled.warnings +=
            tr("{}\ncomet2: Icarus accepts it, and simulates it instead\n", refusal.what());
        return compiled;
    } catch (const IcarusRefuses&) {
        throw BadCore(refusal.what());
    }
}

} // namespace

std::vector<std::string> simulator_names() {
    return {"verilator", "icarus", "ghdl"};
}

CompiledDesign compile_design(const CompileRequest& request, const BuildLimits& limits) {
    const std::string& simulator = request.simulator;
    if (simulator == "ghdl" || (simulator.empty() && is_vhdl_core(request.source))) {
        return compile_with_ghdl(request, limits);
    }
    const Design design = read_design(request.source, limits);
    if (request.screen) {
        request.screen(
            {foreign_code(design), design.file_writes, design.outside_files, design.files});
    }
    CompiledDesign compiled = simulator.empty()       ? compile_with_either(design, request, limits)
                              : simulator == "icarus" ? compile_with_icarus(design, request, limits)
                                                      : compile_verilated(design, request, limits);
    compiled.hardware = inspect_hardware(design, verilog_literals(request.parameters), limits);
    return compiled;
}

Simulator load_design(const CompiledDesign& compiled) {
    return compiled.simulator == "verilator" ? load_verilated(compiled)
                                             : load_through_vpi(compiled);
}

} // namespace comet2::sim
