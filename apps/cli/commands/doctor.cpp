// `comet2 doctor`: checks the tools, the serial ports and their permissions, and says how to fix
// each.
#include "apps/cli/subcommands.hpp"
#include "apps/cli/terminal/console.hpp"
#include "apps/cli/terminal/signals.hpp"
#include "base/host/process.hpp"
#include "comet2/base/text.hpp"
#include "fpga/link/client.hpp"
#include "fpga/link/devices.hpp"
#include "fpga/link/serial_port.hpp"
#include "sim/hdl/load_core.hpp"
#include "sim/lockstep/core_type.hpp"

#include <algorithm>
#include <charconv>

namespace comet2::cli {
namespace {

constexpr unsigned oldest_verilator = 5;

/// What is missing may never be needed. A problem is with something that is there.
enum class Health : std::uint8_t { Ok, Missing, Problem };

class Checkup {
public:
    void add(Health health, const std::string& subject, const std::string& detail,
             const std::string& remedy = {}) {
        const std::string verdict = health == Health::Ok        ? tr("ok")
                                    : health == Health::Missing ? tr("missing")
                                                                : tr("PROBLEM");
        print(fmt::format("  {} {} {}\n", left_aligned(verdict, 8),
                          left_aligned(printable(subject), 15), printable(detail)));
        if (!remedy.empty()) {
            print(fmt::format("{:11}-> {}\n", "", remedy));
        }
        flush_output();
        found_problem_ = found_problem_ || health == Health::Problem;
    }

    Status status() const { return found_problem_ ? Status::BadInput : Status::Success; }

private:
    bool found_problem_ = false;
};

struct NeededTool {
    std::string program;
    std::string version_option; ///< Empty if it has none that works everywhere.
    const char* purpose;
    std::string packages; ///< Debian's and Ubuntu's.
};

const std::vector<NeededTool> simulation_tools{
    {"verilator", "--version", tr_later("simulates a core of your own"), "verilator"},
    {"c++", "--version", tr_later("compiles what Verilator makes"), "g++"},
    {"ghdl", "--version", tr_later("simulates a core in VHDL"), "ghdl"},
    {"vvp", "-V", tr_later("simulates Verilog with x and z (Icarus)"), "iverilog"},
    {"gtkwave", "", tr_later("shows waveforms"), "gtkwave"},
};

const std::vector<NeededTool> board_tools{
    {"yosys", "-V", tr_later("synthesises for iCE40 and Basys 3, and reads a core for prove"),
     "yosys"},
    {"nextpnr-ice40", "--version", tr_later("places and routes for iCE40"), "nextpnr-ice40"},
    {"icepack", "", tr_later("packs iCE40 bitstreams"), "fpga-icestorm"},
    {"icepll", "", tr_later("sets an iCE40's clock"), "fpga-icestorm"},
    {"python3", "--version", tr_later("runs the tools for Tang Nano and ULX3S"), "python3-venv"},
    {"iceprog", "", tr_later("writes to iCEBreaker, UPduino and HX8K"), "fpga-icestorm"},
    {"icesprog", "", tr_later("writes to iCESugar"), ""},
    {"openFPGALoader", "-V", tr_later("writes to Tang Nano, ULX3S and Basys 3"), "openfpgaloader"},
};

/// The first thing in a tool's banner that looks like 1.2 or 1.2.3.
std::string version_in(std::string_view banner) {
    for (std::size_t at = 0; (at = banner.find_first_of("0123456789", at)) != banner.npos;) {
        const std::string_view number =
            banner.substr(at, banner.find_first_not_of("0123456789.", at) - at);
        if (number.find('.') < number.size() - 1) {
            return std::string(number);
        }
        at += number.size();
    }
    return "?";
}

bool is_older_than(std::string_view version, unsigned major) {
    unsigned found = major;
    std::from_chars(version.data(), version.data() + version.size(), found);
    return found < major;
}

void check_tool(Checkup& checkup, const NeededTool& tool) {
    const std::string remedy = tool.packages.empty()
                                   ? tr("get it from the board's maker, and put it on PATH")
                                   : "sudo apt install " + tool.packages;
    if (!find_program(tool.program)) {
        checkup.add(Health::Missing, tool.program, tr(tool.purpose), remedy);
        return;
    }
    if (tool.version_option.empty()) {
        checkup.add(Health::Ok, tool.program, tr(tool.purpose));
        return;
    }
    const Finished run = run_process({.arguments = {tool.program, tool.version_option},
                                      .timeout = std::chrono::minutes(1),
                                      .interrupt = &catch_interrupts()});
    const std::string said = run.output + run.errors;
    if (run.status != 0) {
        checkup.add(Health::Problem, tool.program,
                    tr("does not run (status {0}): {1}", run.status,
                       head(std::string_view(said).substr(0, said.find('\n')), 200)),
                    tr("install it again, or take the broken copy off PATH"));
    } else if (const std::string version = version_in(said);
               tool.program == "verilator" && is_older_than(version, oldest_verilator)) {
        checkup.add(
            Health::Problem, tool.program, tr("version {} is too old", version),
            tr("install Verilator 5 or later (Ubuntu has it from 24.04), and build comet2 again"));
    } else {
        checkup.add(Health::Ok, tool.program, tr("{0} (version {1})", tr(tool.purpose), version));
    }
}

void check_built_in_cores(Checkup& checkup) {
    const std::string detail = tr("the basic and fast cores, built in");
    try {
        sim::our_core("basic", standard_dialect);
        sim::our_core("fast", standard_dialect);
        checkup.add(Health::Ok, "comet2", detail);
    } catch (const InputError& error) {
        checkup.add(Health::Missing, "comet2", detail, error.what());
    }
}

void check_device(Checkup& checkup, const fpga::Device& device, const std::string& detail) {
    const std::string remedy = fpga::how_to_gain_access(device);
    if (remedy.empty()) {
        checkup.add(Health::Ok, device.node.string(), detail);
    } else {
        checkup.add(Health::Problem, device.node.string(), tr("permission denied: {}", detail),
                    remedy);
    }
}

void check_usb_devices(Checkup& checkup) {
    const std::vector<fpga::Device> ports = fpga::usb_serial_ports();
    if (ports.empty()) {
        checkup.add(Health::Missing, tr("serial port"), tr("there is no /dev/ttyUSB* or ttyACM*"),
                    fpga::how_to_find_a_port());
    }
    for (const fpga::Device& port : ports) {
        check_device(checkup, port,
                     port.is_loaders_port ? tr("{}: the loader's port; use the next", port.product)
                                          : tr("{}: for --port", port.product));
    }
    for (const fpga::Device& loader : fpga::usb_loaders()) {
        check_device(checkup, loader, tr("{}: for 'make flash'", loader.product));
    }
}

/// The board is only asked what it is, which does not disturb a running program.
void check_board(Checkup& checkup, const std::string& port) {
    if (const fpga::Device device = fpga::describe_port(port);
        !fpga::how_to_gain_access(device).empty()) {
        check_device(checkup, device, tr("a serial port"));
        return;
    }
    try {
        const auto stream = fpga::open_serial_port(port);
        const fpga::BoardInfo info = fpga::Board(*stream, &catch_interrupts()).info();
        std::string found = tr("a board answers: {0} MHz, {1} words of memory", info.megahertz,
                               memory_words - info.memory.gap_words);
        if (!info.dialect.is_standard()) {
            found += fmt::format(" (--dialect {})", info.dialect.name);
        }
        checkup.add(Health::Ok, port, found);
    } catch (const fpga::BoardError& error) {
        checkup.add(Health::Problem, port, tr("no board can be reached"), error.what());
    }
}

} // namespace

Status doctor_main(CommandLine& line) {
    std::string port;
    line.option("--port", "DEVICE", port, tr("Ask the board at this serial port what it is"));
    line.parse();

    Checkup checkup;
    print(tr("For simulation") + '\n');
    check_built_in_cores(checkup);
    for (const NeededTool& tool : simulation_tools) {
        check_tool(checkup, tool);
    }
    print(tr("For 'make fpga' and 'make flash'") + '\n');
    for (const NeededTool& tool : board_tools) {
        check_tool(checkup, tool);
    }
    print(tr("Devices") + '\n');
    if (line.has("--port")) {
        check_board(checkup, port);
    } else {
        check_usb_devices(checkup);
    }
    return checkup.status();
}

} // namespace comet2::cli
