// Reads a core, and says why if it is of a kind that cannot be proved.
#include "sim/prove/core_verilog.hpp"

#include "sim/hdl/builder.hpp"
#include "sim/hdl/interface_file.hpp"
#include "sim/hdl/verilator_tree.hpp"
#include "sim/hdl/vpi/vpi.hpp"

#include <nlohmann/json.hpp>

namespace comet2::prove {

std::string CoreVerilog::packed() const {
    std::string bytes;
    nlohmann::json::to_msgpack({{"top", design.top},
                                {"text", design.text},
                                {"aliases", design.aliases.real_names()},
                                {"xml", xml},
                                {"is_systemverilog", is_systemverilog},
                                {"data_folder", data_folder.string()}},
                               bytes);
    return bytes;
}

CoreVerilog CoreVerilog::unpack(std::string_view bytes) {
    const auto fields = nlohmann::json::from_msgpack(bytes);
    CoreVerilog verilog{{fields.at("top"), fields.at("text")},
                        fields.at("xml"),
                        fields.at("is_systemverilog"),
                        fields.at("data_folder").get<std::string>()};
    for (const auto& alias : fields.at("aliases").items()) {
        verilog.design.aliases.add(alias.key(), alias.value());
    }
    return verilog;
}

CoreVerilog read_core(sim::CoreSource source, const SourceFile& interface_file,
                      const sim::BuildLimits& limits) {
    const std::string name = source.location.string();
    if (sim::is_vhdl_core(source)) {
        throw sim::BadCore(tr("{} is in VHDL, and a proof needs Verilog", name));
    }
    const sim::Interface interface = sim::read_interface(interface_file);
    if (!sim::is_our_interface(interface)) {
        throw sim::WrongPorts(
            tr("{} describes ports or parameters of the core's own. A proof needs "
               "the ports of docs/ports.md, so write a wrapper that has them",
               interface_file.name));
    }
    source.top = source.top.empty() ? interface.top : source.top;
    const sim::CheckedDesign checked = sim::check_design(sim::read_design(source, limits), limits);
    if (!checked.has_retire_ports) {
        throw sim::WrongPorts(
            tr("{} has no retire_ ports. A proof needs them, to see the registers "
               "after each instruction: see docs/ports.md",
               checked.own_top));
    }
    return {checked.design, sim::verilator_tree(checked.design, limits),
            !checked.needs_verilog_keywords};
}

} // namespace comet2::prove
