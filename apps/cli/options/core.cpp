// The options that choose a core: one of ours, or the user's own Verilog.
#include "apps/cli/options/core.hpp"

#include "apps/cli/terminal/console.hpp"
#include "apps/cli/terminal/signals.hpp"
#include "base/host/process.hpp"
#include "comet2/base/errors.hpp"
#include "comet2/base/files.hpp"
#include "comet2/base/translate.hpp"
#include "sim/hdl/interface_file.hpp"
#include "sim/hdl/load_core.hpp"
#include "sim/hdl/user_core.hpp"
#include "sim/hdl/vpi/vpi.hpp"
#include "tools/course/cores/rules.hpp"
#include "tools/course/starter.hpp"

#include <algorithm>

namespace comet2::cli {
namespace {

void say_warnings(const std::string& warnings) {
    if (!warnings.empty()) {
        say(warnings);
    }
}

void say_which_core(const std::string& top, const std::string& file) {
    say(tr("comet2: the core is module {0}, in {1}", top, file));
}

sim::BuiltCore build_chosen_core(const CoreOptions& options) {
    const sim::CoreSource source = source_of_core(options);
    sim::BuiltCore built = sim::build_user_core({.source = source, .simulator = options.simulator},
                                                sim::interface_file_beside(source),
                                                {.interrupt = &catch_interrupts()});
    say_warnings(built.design.warnings);
    say_which_core(built.design.outline.top, built.design.outline.top_file);
    if (!built.interface_file.name.empty()) {
        say(tr("comet2: its ports are described by {}", built.interface_file.name));
    }
    return built;
}

/// If not, the file is about another module, such as the one inside a wrapper.
bool describes_module(const sim::Interface& interface, const std::string& top) {
    if (!interface.top.empty()) {
        return interface.top == top;
    }
    return std::ranges::all_of(sim::main_ports(interface), [](const std::string& name) {
        return std::ranges::count(sim::core_ports(), name, &sim::Port::name) > 0;
    });
}

std::string need_for_our_ports() {
    return tr("The system on chip is wired to the ports of docs/ports.md, so board, flatten and "
              "'make fpga' need a core with those, or a wrapper that has them. A comet2.toml "
              "is only for sim, check, fuzz, debug and grade");
}

} // namespace

void declare(CommandLine& line, CoreOptions& options) {
    line.option(
        "--core", "CORE", options.core,
        options.core.empty()
            ? tr("Use a core in lockstep: basic, fast, or a file or folder of Verilog or VHDL")
            : tr("basic (the default), fast, or a file or folder of Verilog or VHDL"));
    declare_verilog_options(line, options);
    line.choice("--simulator", sim::simulator_names(), options.simulator,
                tr("What simulates a core of your own; icarus finds x on its ports"));
}

void declare_verilog_options(CommandLine& line, CoreOptions& options) {
    line.option("--top", "MODULE", options.top,
                tr("The core's top module, if its ports do not single it out"));
    line.option("--define", "NAME[=VALUE]", options.defines, tr("Define a Verilog macro"));
    line.option("--plusarg", "NAME[=VALUE]", options.plusargs,
                tr("Give the core an argument for $value$plusargs"));
}

bool chooses_our_core(const CoreOptions& options) {
    if (!sim::is_our_core(options.core)) {
        return false;
    }
    if (!options.top.empty() || !options.defines.empty() || !options.plusargs.empty()) {
        throw UsageError(tr("--top, --define and --plusarg are for a core of your own; for a "
                            "folder named {0}, write --core ./{0}",
                            options.core));
    }
    if (!options.simulator.empty() && options.simulator != "verilator") {
        throw UsageError(
            tr("the {} core is built in; --simulator is for a core of your own", options.core));
    }
    return true;
}

sim::CoreSource source_of_core(const CoreOptions& options) {
    if (std::error_code error; !std::filesystem::exists(options.core, error) && !error) {
        throw InputError(tr("there is no file or folder '{}'; --core takes basic, fast, or the "
                            "path of your own Verilog or VHDL",
                            options.core));
    }
    return {.location = options.core,
            .top = options.top,
            .defines = options.defines,
            .handed_out = course::empty_cores()};
}

bool is_graded() {
    return std::getenv(course::built_core_variable) != nullptr;
}

std::vector<std::string> simulator_arguments(const CoreOptions& options) {
    std::vector<std::string> arguments;
    for (const std::string& plusarg : options.plusargs) {
        arguments.push_back(plusarg.starts_with('+') ? plusarg : "+" + plusarg);
    }
    if (options.quiet) {
        arguments.emplace_back("+comet2+quiet");
    }
    return arguments;
}

sim::CoreType open_core(const CoreOptions& options, const Dialect& dialect) {
    if (chooses_our_core(options)) {
        return sim::our_core(options.core, dialect);
    }
    std::vector<std::string> arguments = simulator_arguments(options);
    sim::BuiltCore built;
    const char* packed = std::getenv(course::built_core_variable);
    const char* folder = std::getenv(course::core_folder_variable);
    if (packed != nullptr && folder != nullptr) {
        built = sim::BuiltCore::unpack(read_file(packed, std::size_t{1} << 30));
        arguments.push_back(fmt::format("+comet2+within={}", folder));
    } else {
        built = build_chosen_core(options);
    }
    sim::CoreType core = sim::load_user_core(built, std::move(arguments));
    core.name = packed != nullptr ? core.top_module : options.core;
    return core;
}

sim::CheckedDesign check_core(const CoreOptions& options, bool for_synthesis) try {
    sim::CoreSource source = source_of_core(options);
    if (sim::is_vhdl_core(source)) {
        throw InputError(
            tr("{} is in VHDL, but the system on chip is in Verilog, so board, flatten "
               "and 'make fpga' cannot use it",
               options.core));
    }
    source.for_synthesis = for_synthesis;
    const SourceFile file = sim::interface_file_beside(source);
    const sim::Interface interface = sim::read_interface(file);
    if (source.top.empty() && sim::is_our_interface(interface)) {
        source.top = interface.top;
    }
    const sim::BuildLimits limits{.interrupt = &catch_interrupts()};
    sim::CheckedDesign checked = sim::check_design(sim::read_design(source, limits), limits);
    if (!sim::is_our_interface(interface) && describes_module(interface, checked.own_top)) {
        throw sim::WrongPorts(
            tr("{0} says that {1} does not keep to our ports", file.name, checked.own_top));
    }
    say_warnings(checked.warnings);
    if (!for_synthesis) {
        say_which_core(checked.own_top, checked.design.top_file);
    }
    return checked;
} catch (const sim::WrongPorts& error) {
    throw sim::WrongPorts(fmt::format("{}\n{}", error.what(), need_for_our_ports()));
}

std::string command_words(const CoreOptions& options) {
    std::string words = "--core " + shell_word(options.core);
    if (!options.top.empty()) {
        words += " --top " + shell_word(options.top);
    }
    if (!options.simulator.empty()) {
        words += " --simulator " + options.simulator;
    }
    for (const std::string& define : options.defines) {
        words += " --define " + shell_word(define);
    }
    for (const std::string& plusarg : options.plusargs) {
        words += " --plusarg " + shell_word(plusarg);
    }
    return words;
}

} // namespace comet2::cli
