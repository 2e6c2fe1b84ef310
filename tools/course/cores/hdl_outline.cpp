// One function for each language.
#include "tools/course/cores/hdl_outline.hpp"

#include "comet2/base/files.hpp"
#include "comet2/base/text.hpp"
#include "sim/hdl/scan/litter.hpp"
#include "sim/hdl/scan/source_files.hpp"
#include "sim/hdl/vpi/vhdl/units.hpp"
#include "tools/course/exports/hidden_extensions.hpp"
#include "tools/course/starter.hpp"

#include <algorithm>

namespace comet2::course {
namespace {

namespace fs = std::filesystem;

/// Every core has this port.
constexpr std::string_view telling_port = "mem_valid";

SourceOutline outline_of_verilog(const std::string& text) {
    SourceOutline outline{.is_starter = true};
    const std::string code = sim::without_comments(text);
    const std::vector<sim::VerilogToken> tokens = sim::split_verilog(code);
    for (const sim::DesignUnit& unit : sim::split_into_units(tokens)) {
        if (unit.keyword.empty()) {
            continue;
        }
        outline.defines.emplace(unit.name);
        for (const std::string_view name : unit.references()) {
            outline.needs.emplace(name);
        }
        outline.is_starter &= sim::is_stub(unit);
        outline.is_answer |= !sim::is_stub(unit) && unit.header_words().contains(telling_port);
    }
    outline.is_starter &= !outline.defines.empty();
    return outline;
}

SourceOutline outline_of_vhdl(const fs::path& path, const std::string& text) {
    SourceOutline outline;
    const sim::vhdl::File file(path, text);
    for (const sim::vhdl::Unit& unit : sim::vhdl::split_into_units(file)) {
        (unit.is_primary() ? outline.defines : outline.needs).insert(unit.name->key);
        outline.needs.merge(unit.references());
        outline.is_answer |=
            unit.kind == sim::vhdl::Unit::Kind::Entity &&
            std::ranges::count(unit.tokens, telling_port, &sim::vhdl::Token::key) > 0;
    }
    return outline;
}

} // namespace

Outliner hdl_outliner(const GradingRules& rules) {
    std::set<std::string> wanted{rules.top};
    for (const std::string& unit : blank_units()) {
        wanted.insert(fs::path(file_of_unit(unit)).stem());
    }
    return [wanted,
            handed_out = rules.handed_out](const fs::path& file) -> std::optional<SourceOutline> {
        const fs::path name = intended_name(file);
        if (!sim::is_verilog(name) && !sim::is_vhdl(name)) {
            return std::nullopt;
        }
        const std::string text =
            fs::file_size(file) > sim::most_source_bytes ? "" : read_file(file);
        if (sim::has_netlist_heading(text)) {
            return SourceOutline{};
        }
        SourceOutline outline =
            sim::is_vhdl(name) ? outline_of_vhdl(file, text) : outline_of_verilog(text);
        std::erase_if(outline.needs, [&](auto& need) { return outline.defines.contains(need); });
        outline.is_answer |= share_a_name(outline.defines, wanted);
        outline.is_starter |= sim::is_untouched_starter(text, handed_out);
        return outline;
    };
}

} // namespace comet2::course
