// Has Verilator elaborate a design, and applies the rules of hardware to the result.
#include "sim/hdl/hardware/hardware.hpp"

#include "base/host/installation.hpp"
#include "comet2/base/files.hpp"
#include "sim/hdl/cache.hpp"
#include "sim/hdl/hardware/process_reader.hpp"
#include "sim/hdl/hardware/redeclared_ports.hpp"
#include "sim/hdl/hardware/rules.hpp"
#include "sim/hdl/verilator_tree.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace comet2::sim {
namespace {

/// Raise it when the rules change, so that no cache gives the old findings.
constexpr unsigned version_of_the_rules = 2;

/// The tree is walked by recursion, so its depth is limited.
struct DepthGauge final : pugi::xml_tree_walker {
    bool for_each(pugi::xml_node& /*node*/) override { return depth() < 1500; }
};

/// Adds the signals that are wired to 0 or 1, and tells whether any was new.
bool learn_constants(const hardware::Netlist& netlist, hardware::Constants& constants) {
    std::map<hardware::Bit, hardware::Bit> values;
    for (const hardware::Process& process : netlist.processes) {
        for (const auto& [bit, assignment] : process.assignments) {
            if (!values.emplace(bit, assignment.value).second ||
                process.kind == hardware::Process::Kind::Clocked) {
                values[bit] = hardware::unknown;
            }
        }
    }
    std::erase_if(values, [](const auto& entry) { return entry.second > hardware::one; });
    const std::size_t known = constants.size();
    constants.merge(values);
    return constants.size() > known;
}

/// A multiplexer whose select is tied off closes no loop, so a loop is looked for again with such
/// signals as constants.
std::vector<HardwareFinding> findings_in(pugi::xml_node root) {
    constexpr unsigned most_passes = 12;
    const auto is_loop = [](const HardwareFinding& finding) {
        return finding.kind == HardwareFinding::Kind::CombinationalLoop;
    };
    hardware::Constants constants;
    hardware::Netlist netlist = hardware::read_netlist(root, constants);
    std::vector<HardwareFinding> findings = hardware::apply_rules(netlist);
    for (unsigned pass = 0; pass < most_passes && std::ranges::any_of(findings, is_loop) &&
                            learn_constants(netlist, constants);
         ++pass) {
        netlist = hardware::read_netlist(root, constants);
        std::erase_if(findings, is_loop);
        std::ranges::copy_if(hardware::apply_rules(netlist), std::back_inserter(findings), is_loop);
    }
    std::ranges::stable_sort(findings, {}, &HardwareFinding::kind);
    return findings;
}

HardwareFindings inspect_text(const std::string& text, const std::vector<std::string>& options,
                              const BuildLimits& limits) {
    constexpr std::uintmax_t largest_tree = std::uintmax_t{64} << 20;
    const TemporaryDirectory folder;
    // Older Verilog may use `logic` or `type` as a name.
    for (const char* keywords : {"", "`begin_keywords \"1364-2005\"\n"}) {
        write_file(folder / "design.sv", keywords + hardware::without_redeclared_ports(text));
        if (run_verilator(options, folder.path(), limits).status != 0) {
            continue;
        }
        pugi::xml_document tree;
        DepthGauge gauge;
        if (std::filesystem::file_size(folder / "tree.xml") > largest_tree ||
            !tree.load_file((folder / "tree.xml").c_str()) || !tree.traverse(gauge)) {
            break;
        }
        try {
            return findings_in(tree.document_element());
        } catch (const hardware::TooLarge&) {
            break;
        }
    }
    return std::nullopt;
}

} // namespace

HardwareFindings inspect_hardware(const Design& design,
                                  const std::map<std::string, std::string>& parameters,
                                  const BuildLimits& limits) {
    std::vector<std::string> options = options_for_tree(design.top);
    for (const auto& [name, value] : parameters) {
        options.push_back(fmt::format("-G{}={}", name, value));
    }
    std::string key = fmt::format("hardware {}\n{}", version_of_the_rules, tool_versions());
    for (const std::string& option : options) {
        key += option + "\n";
    }
    const std::filesystem::path folder = limits.uses_cache ? cache_directory() : "";
    const auto make = [&] { return pack_findings(inspect_text(design.text, options, limits)); };
    HardwareFindings findings =
        unpack_findings(BuildCache(folder.empty() ? folder : folder / "cores")
                            .get(key + design.text, make)
                            .product);
    if (findings) {
        for (HardwareFinding& finding : *findings) {
            finding.file = design.aliases.resolve(finding.file);
        }
    }
    return findings;
}

std::string pack_findings(const HardwareFindings& findings) {
    if (!findings) {
        return "";
    }
    std::ostringstream text;
    text << findings->size() << '\n';
    for (const HardwareFinding& finding : *findings) {
        text << static_cast<unsigned>(finding.kind) << ' ' << std::quoted(finding.signal) << ' '
             << std::quoted(finding.file) << ' ' << finding.line << '\n';
    }
    return text.str();
}

HardwareFindings unpack_findings(std::string_view packed) {
    std::istringstream text{std::string(packed)};
    std::size_t count = 0;
    if (!(text >> count)) {
        return std::nullopt;
    }
    std::vector<HardwareFinding> findings(count);
    for (HardwareFinding& finding : findings) {
        unsigned kind = 0;
        text >> kind >> std::quoted(finding.signal) >> std::quoted(finding.file) >> finding.line;
        finding.kind = static_cast<HardwareFinding::Kind>(kind);
    }
    return findings;
}

} // namespace comet2::sim
