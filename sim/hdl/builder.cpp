// Turns someone else's Verilog into a plugin that we can load.
#include "sim/hdl/builder.hpp"

#include "base/host/installation.hpp"
#include "base/host/temporary_directory.hpp"
#include "comet2/base/files.hpp"
#include "comet2/base/settings.hpp"
#include "comet2/base/text.hpp"
#include "comet2/base/translate.hpp"
#include "sim/hdl/cache.hpp"
#include "sim/hdl/loop_guard.hpp"
#include "sim/hdl/ports.hpp"
#include "sim/hdl/tool_messages.hpp"
#include "sim/hdl/user_core.hpp"

#include <algorithm>

namespace comet2::sim {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_plugin = std::size_t{256} << 20;

/// Delays are ignored, as in synthesis. Assertions are off because the state at power-up is random.
const std::vector<std::string> common_options{
    "--cc",
    "--Mdir",
    "model",
    "-O3",
    "-fno-case", // The C++ compiler makes better code of a `case` than Verilator's tree of bits.
    "-Wno-fatal",
    "-Wno-BLKANDNBLK",
    "-Wwarn-UNDRIVEN",
    "--no-timing",
    "--no-assert",
    "--x-initial",
    "unique",
    "--x-assign",
    "unique",
    "--no-trace-params", // Verilator 5.006 crashes on tracing one that has `x` bits.
    "--unroll-count",
    "256",
    "--timescale-override",
    "1ns/1ns",
};

std::string cached(const std::string& key, const BuildLimits& limits,
                   const std::function<std::string()>& make) {
    const fs::path folder = limits.uses_cache ? cache_directory() : fs::path();
    return BuildCache(folder.empty() ? folder : folder / "cores").get(key, make).product;
}

std::string key_of(std::string_view product, const PluginRecipe& recipe) {
    std::string key = fmt::format("{} {}\n{}", product, recipe.adapter, tool_versions());
    key += with_loop_guard("while (");
    for (const auto* options :
         {&common_options, &recipe.verilator_options, &recipe.compiler_options}) {
        for (const std::string& option : *options) {
            key += option + "\n";
        }
    }
    for (const auto& [name, text] : recipe.files) {
        key += fmt::format("{} {}\n{}", name, text.size(), text);
    }
    return key;
}

Finished verilate(const PluginRecipe& recipe, const fs::path& folder, const BuildLimits& limits) {
    for (const auto& [name, text] : recipe.files) {
        fs::create_directories((folder / name).parent_path());
        write_file(folder / name, text);
    }
    std::vector<std::string> options = common_options;
    options.insert(options.end(), recipe.verilator_options.begin(), recipe.verilator_options.end());
    Finished finished = run_verilator(options, folder, limits);
    // `<=` to an array, as in clearing a cache, works only in a loop that is unrolled. Unrolling
    // every long loop would slow the builds that do not need it.
    if (finished.errors.find("%Error-BLKLOOPINIT") != std::string::npos) {
        options.insert(options.end(), {"--unroll-count", "4096", "--unroll-stmts", "1000000"});
        finished = run_verilator(options, folder, limits);
    }
    return finished;
}

/// An `Elaboration` as it is cached: a letter for the language, the XML, a NUL, and the warnings.
std::string packed_elaboration(Design design, const Parameters& parameters,
                               const BuildLimits& limits) {
    const TemporaryDirectory folder;
    const Finished first = verilate(recipe_for(design, parameters), folder.path(), limits);
    Finished finished = first;
    if (first.status != 0 && first.errors.find("syntax error") != std::string::npos) {
        design.text = with_verilog_keywords(design.text);
        finished = verilate(recipe_for(design, parameters), folder.path(), limits);
    }
    const std::string warnings = warnings_of(finished);
    if (finished.status == 0) { // This run stops too early to give every warning and error.
        PluginRecipe recipe = recipe_for(design, parameters);
        recipe.verilator_options.insert(recipe.verilator_options.end(),
                                        {"--xml-only", "--xml-output", "design.xml"});
        finished = verilate(recipe, folder.path(), limits);
    }
    if (finished.status != 0) {
        const bool second_parsed = finished.errors.find("syntax error") == std::string::npos;
        throw VerilatorRefuses(
            tr("Verilator cannot compile {0}:\n{1}", design.top,
               design.aliases.resolve(errors_of(second_parsed ? finished : first))));
    }
    return (first.status != 0 ? "V" : "S") + read_file(folder / "design.xml", largest_plugin) +
           '\0' + warnings;
}

void require_right_ports(const Design& design, const std::vector<Port>& ports) {
    std::string list;
    for (const std::string& mistake : port_mistakes(ports)) {
        list += "\n  " + mistake;
    }
    if (list.empty()) {
        return;
    }
    for (const std::string& other : design.other_cores) {
        list +=
            "\n" + tr("To test {0} in its place, add {1} {0}", other, setting_name(Setting::Top));
    }
    throw WrongPorts(tr("the ports of {0}, in {1}, are not those of a core:{2}", design.top,
                        design.top_file, list));
}

std::string compile(const PluginRecipe& recipe, const BuildLimits& limits) {
    const TemporaryDirectory folder;
    if (const Finished verilated = verilate(recipe, folder.path(), limits); verilated.status != 0) {
        throw BadCore(tr("Verilator cannot compile the core:\n{}", errors_of(verilated)));
    }

    // As one source file, so that Verilator's headers are read only once.
    std::string model;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / "model")) {
        if (entry.path().extension() == ".cpp") {
            model += read_file(entry.path(), largest_plugin);
        }
    }
    write_file(folder / "everything.cpp",
               fmt::format("{}#include \"{}\"\n", with_loop_guard(model), recipe.adapter));

    std::vector<std::string> options = recipe.compiler_options;
    options.insert(options.end(), {"-Imodel", "-I.", "everything.cpp", "-o", "plugin.so"});
    if (const Finished built = run_compiler(options, folder.path(), limits); built.status != 0) {
        throw BadCore(
            tr("the C++ that Verilator made of the core does not compile:\n{}", errors_of(built)));
    }
    return read_file(folder / "plugin.so", largest_plugin);
}

std::string plugin_of(const PluginRecipe& recipe, const BuildLimits& limits) {
    return cached(key_of("plugin", recipe), limits, [&] { return compile(recipe, limits); });
}

} // namespace

Parameters verilog_literals(Parameters parameters) {
    for (auto& [name, value] : parameters) {
        value = value == "true" ? "1" : value == "false" ? "0" : value;
    }
    return parameters;
}

std::string with_verilog_keywords(const std::string& text) {
    return "`begin_keywords \"1364-2005\"\n" + text + "`end_keywords\n";
}

PluginRecipe recipe_for(const Design& design, const Parameters& parameters) {
    PluginRecipe recipe{
        .files = {{"design.sv", design.text}},
        .verilator_options = {"--prefix", "Vcore", "--top-module", design.top, "design.sv"}};
    for (const auto& [name, value] : verilog_literals(parameters)) {
        recipe.verilator_options.push_back(fmt::format("-G{}={}", name, value));
    }
    return recipe;
}

Elaboration elaborate(const Design& design, const Parameters& parameters,
                      const BuildLimits& limits) {
    const std::string packed =
        cached(key_of("netlist", recipe_for(design, parameters)), limits,
               [&] { return packed_elaboration(design, parameters, limits); });
    const std::size_t split = packed.find('\0');
    return {read_netlist(packed.substr(1, split - 1)), packed[0] == 'V', packed.substr(split + 1)};
}

CheckedDesign check_design(Design design, const BuildLimits& limits) {
    const Elaboration elaboration = elaborate(design, {}, limits);
    const std::vector<Port>& ports = elaboration.netlist.ports;
    require_right_ports(design, ports);
    const std::string own_top = design.top;

    std::string warnings = design.warnings + design.aliases.resolve(elaboration.warnings);
    const std::vector<Port> extra = extra_inputs(ports);
    for (const Port& port : extra) {
        warnings += tr("comet2: warning: {0} has an extra input, {1}, which is held at 0\n",
                       design.top, port.name);
    }
    if (!extra.empty()) {
        design.text += tie_off("comet2_tied_off", design.top, ports);
        design.top = "comet2_tied_off";
    }
    if (elaboration.needs_verilog_keywords) {
        design.text = with_verilog_keywords(design.text);
    }
    const auto has = [&](std::string_view name) {
        return std::ranges::find(ports, name, &Port::name) != ports.end();
    };
    return {.design = std::move(design),
            .own_top = own_top,
            .has_retire_ports = has("retire_valid"),
            .has_svc_ports = has("svc_valid"),
            .needs_verilog_keywords = elaboration.needs_verilog_keywords,
            .warnings = warnings};
}

fs::path build_plugin(const PluginRecipe& recipe, const BuildLimits& limits) {
    return loadable_copy(plugin_of(recipe, limits));
}

std::string build_model(PluginRecipe recipe, const std::string& adapter,
                        const BuildLimits& limits) {
    recipe.verilator_options.emplace_back("--trace");
    recipe.compiler_options = {"-Wl,--wrap=fopen,--wrap=fclose,--wrap=fwrite"};
    recipe.adapter = adapter;
    for (const char* name :
         {adapter.c_str(), "sim/hdl/plugin/core_files.hpp", "sim/hdl/plugin/verilated_cycle.hpp",
          "sim/hdl/plugin/verilated_instance.hpp", "sim/hdl/plugin/verilated_simulation.hpp",
          "sim/hdl/plugin/verilator_trace.hpp", "sim/hdl/ports.hpp", "sim/hdl/simulation.hpp",
          "sim/lockstep/core.hpp", "sim/lockstep/trace.hpp"}) {
        recipe.files[name] = read_file(share_directory() / name);
    }
    return plugin_of(recipe, limits);
}

CompiledDesign build_core(const CheckedDesign& checked, const BuildLimits& limits) {
    return {.simulator = "verilator",
            .product = build_model(recipe_for(checked.design), "sim/hdl/plugin/verilated_core.cpp",
                                   limits),
            .is_plugin = true,
            .outline = {.top = checked.own_top, .top_file = checked.design.top_file},
            .aliases = checked.design.aliases,
            .warnings = checked.warnings};
}

} // namespace comet2::sim
