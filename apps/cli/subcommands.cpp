// Picks the subcommand, and turns whatever goes wrong into a message and an exit status.
#include "apps/cli/subcommands.hpp"

#include "apps/cli/options/flags.hpp"
#include "apps/cli/terminal/console.hpp"
#include "apps/cli/terminal/language.hpp"
#include "comet2/base/errors.hpp"
#include "comet2/base/spelling.hpp"
#include "comet2/base/translate.hpp"

#include <filesystem>

namespace comet2::cli {
namespace {

struct Subcommand {
    std::string_view name;
    Status (*main)(CommandLine&);
    const char* summary;
};

const std::vector<Subcommand> subcommands{
    // Programs
    {"asm", asm_main, tr_later("Assemble and link CASL II sources")},
    {"run", run_main, tr_later("Run a program on the golden model, or on a board")},
    {"test", test_main, tr_later("Test a program or a subroutine with a file of cases")},
    {"disasm", disasm_main, tr_later("Turn an assembled program back into CASL II")},

    // Cores
    {"sim", sim_main, tr_later("Run a program on a Verilog core, in lockstep with the model")},
    {"adapt", adapt_main, tr_later("Work out what the ports of your own core mean")},
    {"check", check_main, tr_later("Test a core against the specification, stage by stage")},
    {"fuzz", fuzz_main, tr_later("Test a core with random programs")},
    {"prove", prove_main, tr_later("Prove a core right for all values, or find a rare bug")},
    {"flatten", flatten_main, tr_later("Write your own core as one file, for a synthesis tool")},

    // Boards
    {"board", board_main, tr_later("Simulate an FPGA board, with its port on a pseudo-terminal")},
    {"standalone", standalone_main, tr_later("Make an image that a board starts at power-up")},
    {"doctor", doctor_main, tr_later("Check the tools, the serial ports and their permissions")},

    // Learning
    {"debug", debug_main, tr_later("Step through a program, forwards and backwards")},
    {"explain", explain_main, tr_later("Show an instruction's bits, its effect and its flags")},
    {"cc", cc_main, tr_later("Compile C to CASL II, and show each stage")},
    {"new", new_main, tr_later("Make a folder in which to start a core or an exercise")},
    {"grade", grade_main, tr_later("Mark a class's programs or cores")},
};

std::string overview() {
    std::string text = tr("comet2: a COMET II computer, and the CASL II tools around it\n\n"
                          "Usage: comet2 COMMAND [OPTIONS]\n\nCommands:\n");
    for (const Subcommand& subcommand : subcommands) {
        text += fmt::format("  {:11} {}\n", subcommand.name, tr(subcommand.summary));
    }
    return text + tr("\n'comet2 COMMAND --help' lists a command's options.\n");
}

const Subcommand& find_subcommand(const std::string& name) {
    std::vector<std::string_view> names;
    for (const Subcommand& subcommand : subcommands) {
        if (subcommand.name == name) {
            return subcommand;
        }
        names.push_back(subcommand.name);
    }
    if (std::error_code unknown; std::filesystem::is_regular_file(name, unknown)) {
        throw UsageError(tr("'{}' is a file; put a command before it, such as run or sim", name));
    }
    const std::string_view meant = nearest_spelling(name, names);
    throw UsageError(meant.empty()
                         ? tr("there is no command '{}'", name)
                         : tr("there is no command '{0}'; did you mean '{1}'?", name, meant));
}

/// `help_command` becomes the command line that would explain a mistake.
Status start(std::vector<std::string> arguments, std::string& help_command) {
    if (arguments.empty()) {
        say(overview());
        return Status::BadUsage;
    }
    if (arguments[0] == "--version") {
        print("comet2 " COMET2_VERSION "\n");
        return Status::Success;
    }
    if (arguments[0] == "--help" || arguments[0] == "-h" || arguments[0] == "help") {
        if (arguments.size() == 1) {
            print(overview());
            return Status::Success;
        }
        arguments = {arguments[1], "--help"};
    }
    const Subcommand& subcommand = find_subcommand(arguments[0]);
    help_command = fmt::format("comet2 {} --help", subcommand.name);
    CommandLine line(arguments[0], tr(subcommand.summary),
                     {arguments.begin() + 1, arguments.end()});
    try {
        return subcommand.main(line);
    } catch (const Exit& exit) {
        return exit.status;
    }
}

} // namespace

Status dispatch(std::vector<std::string> arguments) {
    name_settings(flag_for);
    std::string help_command = "comet2 --help";
    try {
        choose_language();
        const Status status = start(std::move(arguments), help_command);
        flush_output();
        return status;
    } catch (const UsageError& error) {
        say(tr("comet2: {0}\nSee '{1}'.", error.what(), help_command));
        return Status::BadUsage;
    } catch (const Interrupted&) {
        say(tr("comet2: interrupted"));
        return Status::ProgramFault;
    } catch (const std::exception& error) {
        say(tr("comet2: error: {}", error.what()));
        return Status::BadInput;
    }
}

} // namespace comet2::cli
