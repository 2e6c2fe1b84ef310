// The subcommands. Each is one file, which declares its options, parses them and does its job.
#pragma once

#include "apps/cli/command_line.hpp"

namespace comet2::cli {

Status run_main(CommandLine& line);
Status sim_main(CommandLine& line);
Status adapt_main(CommandLine& line);
Status check_main(CommandLine& line);
Status fuzz_main(CommandLine& line);
Status prove_main(CommandLine& line);
Status flatten_main(CommandLine& line);
Status new_main(CommandLine& line);
Status grade_main(CommandLine& line);

/// The whole command, given the arguments after its name.
Status dispatch(std::vector<std::string> arguments);

Status asm_main(CommandLine& line);
Status test_main(CommandLine& line);
Status disasm_main(CommandLine& line);
Status debug_main(CommandLine& line);
Status explain_main(CommandLine& line);
Status cc_main(CommandLine& line);
Status board_main(CommandLine& line);
Status standalone_main(CommandLine& line);
Status doctor_main(CommandLine& line);

} // namespace comet2::cli
