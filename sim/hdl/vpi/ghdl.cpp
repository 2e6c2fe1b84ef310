// Compiles VHDL for GHDL, from copies that hold only what the core needs.
#include "comet2/base/text.hpp"
#include "sim/hdl/vpi/messages.hpp"
#include "sim/hdl/vpi/programs.hpp"
#include "sim/hdl/vpi/vhdl/hardware.hpp"
#include "sim/hdl/vpi/vhdl/probes.hpp"

#include <algorithm>

namespace comet2::sim {
namespace {

using vhdl::Token;
using vhdl::Unit;

/// As lenient as the vendors' tools: Synopsys's packages, and their operators before the
/// standard's.
std::vector<std::string> options_for(const char* standard) {
    return {standard,       "-fsynopsys", "-fexplicit",  "-frelaxed",      "--mb-comments",
            "-Wno-library", "-Wno-hide",  "-Wno-shared", "-Werror=binding"};
}

/// The libraries, such as Vivado's `xil_defaultlib`, that are other names for the core's own files.
std::set<std::string> own_libraries(const vhdl::Library& library, const vhdl::Units& units) {
    std::set<std::string> own;
    for (const Unit* unit : units) {
        own.insert(unit->file->libraries.begin(), unit->file->libraries.end());
    }
    for (const Unit* unit : units) {
        const vhdl::Tokens tokens = unit->tokens;
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            if (vhdl::matches(tokens, at, {"use", "", ".", "", "."}) &&
                !library.defines(tokens[at + 3].key)) {
                own.erase(tokens[at + 1].key);
            }
        }
    }
    return own;
}

/// The unit stays on its own lines, so that messages have the right numbers.
std::string copy_of(const Unit& unit, const std::set<std::string>& libraries,
                    const vhdl::Insertions& insertions) {
    const vhdl::Tokens tokens = unit.tokens;
    std::string text(tokens[0].line - 1, '\n');
    const char* copied = tokens[0].text.data();
    bool is_in_library_clause = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        text.append(copied, token.text.data());
        copied = token.text.data() + token.text.size();
        if (const auto added = insertions.find(&token); added != insertions.end()) {
            text += added->second;
        }
        is_in_library_clause = token.key == "library" || (is_in_library_clause && token.key != ";");
        const bool names_library = is_in_library_clause || vhdl::matches(tokens, at + 1, {"."});
        text += names_library && libraries.contains(token.key) ? "work" : token.text;
    }
    return text + '\n';
}

/// A file for each unit. Their names are in the order of analysis.
void copy_files(VpiDesign& design, const vhdl::Library& library, const vhdl::Units& units,
                const vhdl::Insertions& insertions) {
    const std::set<std::string> libraries = own_libraries(library, units);
    for (unsigned number = 0; const Unit* unit : units) {
        const std::string alias = fmt::format("unit{:04}.vhd", number++);
        design.aliases.add(alias, unit->file->path.string());
        design.files[alias] = copy_of(*unit, libraries, insertions);
    }
}

/// Only a run shows which file is opened, and whether to write it. So every one counts.
void inspect(const Unit& unit, Reach& reach) {
    for (std::size_t at = 0; at < unit.tokens.size(); ++at) {
        const Token& token = unit.tokens[at];
        // GHDL's own message would show neither the character nor that it is the cause.
        if (static_cast<unsigned char>(token.text[0]) >= 0x80) {
            throw BadCore(tr("{}: there is a full-width space or another character that is "
                             "not ASCII outside a comment; retype it in half-width",
                             unit.file->place_of(token)));
        }
        const bool is_foreign = vhdl::matches(unit.tokens, at, {"foreign", "of"});
        if (is_foreign || token.key == "file" || token.key == "file_open") {
            (is_foreign ? reach.foreign_code : reach.file_writes)
                .push_back(fmt::format("{}: {}", unit.file->place_of(token), token.text));
        }
    }
}

/// Tries VHDL-2008, and then VHDL-93, in which `default` and `force` are still free as names.
/// Gives the warnings.
std::string choose_standard(VpiDesign& design, const BuildLimits& limits) {
    std::string errors;
    for (const char* standard : {"--std=08", "--std=93c"}) {
        design.analysis_options = options_for(standard);
        const TemporaryDirectory folder;
        const Finished analysis = vpi::stage_design(design, folder.path(), limits);
        if (analysis.status == 0) {
            const std::string warnings = vpi::first_lines(design, analysis.errors);
            return warnings.empty() ? "" : warnings + '\n';
        }
        // The wrong standard adds errors of its own.
        if (errors.empty() || split_lines(analysis.errors).size() < split_lines(errors).size()) {
            errors = analysis.errors;
        }
    }
    throw BadCore(tr("{0} cannot compile {1}:\n{2}", ghdl_name, design.top,
                     vpi::first_lines(design, errors)));
}

/// Gives what the design printed, or nothing if it does not compile.
std::optional<std::string> try_out(VpiDesign& design, const BuildLimits& limits) {
    const TemporaryDirectory folder;
    if (vpi::stage_design(design, folder.path(), limits).status != 0) {
        return std::nullopt;
    }
    return vpi::list_signals(design, folder.path(), limits);
}

/// An output that the VPI cannot show is left out. An input would stay undefined.
void add_ports(VpiDesign& design, const Unit& top) {
    design.ports.clear();
    for (Port port : top.ports()) {
        const auto signal = std::ranges::find_if(design.signals, [&](const VpiSignal& one) {
            return vhdl::lower_case(one.path) == vhdl::lower_case(port.name);
        });
        if (signal != design.signals.end()) {
            signal->path = port.name;
            port.width = signal->width;
            design.ports.push_back(port);
        } else if (port.direction != Port::Direction::Output) {
            throw BadCore(tr("{0}: the input {1} is a record or an array, which GHDL lets nothing "
                             "outside drive; make it bits, vectors or integers",
                             top.place(), port.name));
        }
    }
}

void add_generics(VpiDesign& design, const Unit& top, const CompileRequest& request) {
    const std::size_t list = vhdl::find_key(top.tokens, 0, "generic");
    const vhdl::Tokens generics =
        top.tokens.subspan(list, vhdl::find_key(top.tokens, list, ";") - list);
    for (const auto& [name, value] : request.parameters) {
        if (std::ranges::count(generics, vhdl::lower_case(name), &Token::key) == 0) {
            throw NotInDesign(tr("{0} has no parameter '{1}'", design.top, name),
                              "parameters." + name);
        }
        const bool is_quoted = value.size() > 1 && value.starts_with('"') && value.ends_with('"');
        design.run_options.push_back(
            fmt::format("-g{}={}", name, is_quoted ? value.substr(1, value.size() - 2) : value));
    }
}

/// An architecture that is not chosen, or that only a false `generate` uses, has no signals.
HardwareFindings hardware_of(const vhdl::Units& units, const std::vector<VpiSignal>& signals) {
    std::set<std::string> elaborated;
    for (const VpiSignal& signal : signals) {
        for (const vhdl::Token& token : vhdl::split_vhdl(signal.path)) {
            elaborated.insert(token.key);
        }
    }
    HardwareFindings findings = vhdl::inspect_hardware(units);
    if (findings) {
        std::erase_if(*findings, [&](const HardwareFinding& finding) {
            return !elaborated.contains(vhdl::lower_case(finding.signal));
        });
    }
    return findings;
}

} // namespace

CompiledDesign compile_with_ghdl(const CompileRequest& request, const BuildLimits& limits) {
    vpi::require_program("ghdl");
    const vhdl::Library library(request.source);
    const Unit& top = library.top();
    const vhdl::Units units = library.needed_by(top);
    Reach reach;
    for (const Unit* unit : units) {
        inspect(*unit, reach);
        const auto file = unit->file->path.lexically_relative(request.source.location);
        if (std::ranges::count(reach.sources, file) == 0) {
            reach.sources.push_back(file);
        }
    }
    if (request.screen) {
        request.screen(reach);
    }
    VpiDesign design{.simulator = std::string(ghdl_name),
                     .top = std::string(top.name->text),
                     .folder = std::filesystem::absolute(top.file->path).parent_path().string()};
    add_generics(design, top, request);
    copy_files(design, library, units, {});
    const std::string warnings = choose_standard(design, limits);

    // The probes are written without understanding the design, so GHDL may refuse them.
    const vhdl::Probes probes(top, units, request.memory_array);
    copy_files(design, library, units, probes.insertions());
    std::optional<std::string> printed = try_out(design, limits);
    if (!printed) {
        copy_files(design, library, units, {});
        printed = try_out(design, limits);
    }
    probes.rename(design.signals);
    add_ports(design, top);
    HardwareFindings hardware = hardware_of(units, design.signals);
    CompiledDesign compiled = finish_design(std::move(design), top.file->path.string(), request);
    compiled.hardware = std::move(hardware);
    compiled.warnings = warnings + printed.value_or("");
    return compiled;
}

} // namespace comet2::sim
