// How GHDL and Icarus are run, with the bridge inside them.
#include "sim/hdl/vpi/programs.hpp"

#include "base/host/installation.hpp"
#include "comet2/base/files.hpp"
#include "comet2/base/text.hpp"
#include "sim/hdl/vpi/messages.hpp"
#include "sim/hdl/vpi/protocol.hpp"

#include <sstream>

namespace comet2::sim {
namespace vpi {
namespace {

namespace fs = std::filesystem;

fs::path bridge_module() {
    return library_directory() / "comet2_bridge.vpi";
}

std::vector<std::string> ghdl_line(const char* command, const VpiDesign& design) {
    std::vector<std::string> line{"ghdl", command};
    line.insert(line.end(), design.analysis_options.begin(), design.analysis_options.end());
    return line;
}

void read_listing(VpiDesign& design, const std::string& listing) {
    using enum Port::Direction;
    design.signals.clear();
    std::istringstream lines(listing);
    VpiSignal signal;
    for (char kind = 0; lines >> kind >> signal.width >> signal.words; ++signal.number) {
        std::getline(lines.ignore(), signal.path);
        design.signals.push_back(signal);
        if (kind != '-') {
            const Port::Direction direction = kind == 'i' ? Input : kind == 'o' ? Output : Inout;
            design.ports.push_back({signal.path, direction, signal.width});
        }
    }
}

} // namespace

void require_program(const std::string& program) {
    if (!find_program(program)) {
        throw InputError(
            program == "ghdl"
                ? tr("a core in VHDL needs GHDL, which is not installed: sudo apt install ghdl")
                : tr("Icarus Verilog is not installed: sudo apt install iverilog"));
    }
    if (!fs::exists(bridge_module())) {
        throw InputError(tr("comet2 was built without Verilator; install it and build again"));
    }
}

Finished run_step(Command command, const BuildLimits& limits) {
    Finished finished = run_within(std::move(command), limits);
    if (finished.timed_out) {
        throw BuildTimedOut(tr("the build was still running at the time limit"));
    }
    finished.errors += finished.output;
    return finished;
}

Finished stage_design(const VpiDesign& design, const fs::path& folder, const BuildLimits& limits) {
    std::vector<std::string> analysis = ghdl_line("-a", design);
    for (const auto& [name, text] : design.files) {
        write_file(folder / name, text);
        analysis.push_back(name);
    }
    if (design.simulator != ghdl_name) {
        return {};
    }
    const Finished analysed = run_step({analysis, folder}, limits);
    if (analysed.status != 0) {
        return analysed;
    }
    std::vector<std::string> elaboration = ghdl_line("-e", design);
    elaboration.push_back(design.top);
    Finished elaborated = run_step({elaboration, folder}, limits);
    elaborated.errors.insert(0, analysed.errors);
    return elaborated;
}

Command simulation_command(const VpiDesign& design, const fs::path& folder,
                           const fs::path& data_folder) {
    std::vector<std::string> line{"vvp", "-n", "-m", bridge_module().string(),
                                  (folder / icarus_file).string()};
    if (design.simulator == ghdl_name) {
        line = ghdl_line("-r", design);
        // A failed assertion is found in what GHDL prints, since those during reset do not count.
        line.insert(line.end(), {design.top, "--vpi=" + bridge_module().string(),
                                 "--assert-level=none", "--ieee-asserts=disable"});
    }
    line.insert(line.end(), design.run_options.begin(), design.run_options.end());
    // GHDL allocates for each bit that is put, which is quicker if the C library keeps the blocks.
    return {.arguments = line,
            .directory = folder,
            .environment = {"GLIBC_TUNABLES=glibc.malloc.tcache_count=256",
                            fmt::format("{}={}", top_variable, design.top),
                            fmt::format("{}={}", folder_variable, data_folder.string())}};
}

fs::path mirror_folder(const fs::path& original, const fs::path& mirror) {
    fs::create_directories(mirror);
    std::error_code ignored;
    std::uintmax_t room = std::uintmax_t{16} << 20;
    for (const fs::directory_entry& entry : fs::directory_iterator(original, ignored)) {
        const fs::path place = mirror / entry.path().filename();
        // A log from an earlier run may be among them, and only a copy can be written again.
        if (is_regular_file(entry.symlink_status(ignored)) && entry.file_size(ignored) <= room) {
            room -= entry.file_size(ignored);
            fs::copy_file(entry, place, ignored);
        } else {
            fs::create_symlink(entry, place, ignored);
        }
    }
    return mirror;
}

std::string list_signals(VpiDesign& design, const fs::path& folder, const BuildLimits& limits) {
    const fs::path listing = folder / "signals";
    const fs::path own = design.folder.empty() ? fs::current_path() : fs::path(design.folder);
    Command command = simulation_command(
        design, folder,
        limits.confinement && !design.folder.empty() ? mirror_folder(own, folder / "data") : own);
    command.environment.push_back(fmt::format("{}={}", listing_variable, listing.string()));
    const Finished run = run_step(command, limits);
    if (run.status != 0 || !fs::exists(listing)) {
        throw BadCore(tr("{0} cannot start {1}: {2}", design.simulator, design.top,
                         run.status == endless_status ? endless_loop_message(design)
                                                      : why_it_ended(design, run.errors)));
    }
    read_listing(design, read_file(listing, std::size_t{256} << 20));
    std::string printed;
    for (const std::string_view line : split_lines(run.errors)) {
        printed +=
            is_failed_assertion(line) || is_simulators_own(line) ? "" : std::string(line) + '\n';
    }
    printed = first_lines(design, printed);
    return printed.empty() ? "" : printed + '\n';
}

} // namespace vpi

Confinement::Paths vpi_programs() {
    Confinement::Paths tools;
    for (const char* name : {"ghdl", "iverilog", "vvp"}) {
        if (const auto program = find_program(name)) {
            tools.push_back(*program);
        }
    }
    Confinement::Paths paths = installed_programs(tools);
    paths.push_back(vpi::bridge_module());
    return paths;
}

} // namespace comet2::sim
