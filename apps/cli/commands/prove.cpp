// `comet2 prove`: proves a core right, or finds a program on which it is wrong.
#include "apps/cli/options/suite.hpp"
#include "apps/cli/output/failure.hpp"
#include "apps/cli/output/file_kinds.hpp"
#include "apps/cli/subcommands.hpp"
#include "apps/cli/terminal/console.hpp"
#include "apps/cli/terminal/signals.hpp"
#include "base/host/installation.hpp"
#include "comet2/base/files.hpp"
#include "sim/hdl/user_core.hpp"
#include "sim/prove/report.hpp"
#include "tools/course/cores/rules.hpp"

#include <thread>

namespace comet2::cli {
namespace {

struct ProveOptions {
    std::uint64_t seconds = 300;
    bool no_suite = false;
    std::string report;
};

void declare(CommandLine& line, ProveOptions& options) {
    line.option("--seconds", "N", options.seconds, tr("Stop after this long (default 300)"));
    line.flag("--no-suite", options.no_suite,
              tr("Leave it all to the solver: do not run the programs of check too"));
    line.option("--report", "OUT.json", options.report, tr("Write the results as JSON"));
}

prove::CoreVerilog verilog_to_prove(const CoreOptions& options) {
    if (is_graded()) {
        return prove::CoreVerilog::unpack(
            read_file(course::graded_verilog_file, std::size_t{1} << 30));
    }
    const sim::CoreSource source =
        chooses_our_core(options)
            ? sim::CoreSource{share_directory() / "rtl", "comet2_" + options.core}
            : source_of_core(options);
    return prove::read_core(source, sim::interface_file_beside(source),
                            {.interrupt = &catch_interrupts()});
}

} // namespace

Status prove_main(CommandLine& line) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    SuiteOptions suite_options;
    ProveOptions options;
    declare(line, suite_options);
    declare(line, options);
    line.parse();
    require_provable(suite_options.conformance, options.seconds);
    Outputs outputs;
    declare_files(outputs, suite_options);
    const Output report = outputs.claim(options.report, kinds::json_report);
    const prove::CoreVerilog verilog = verilog_to_prove(suite_options.core);
    check::Harness harness = open_harness(suite_options);
    harness.exact = harness.exact || harness.core.is_ours;

    // More searches than processors, since the one that finds a fault is often not the shallowest.
    const prove::Plan plan{.deadline = start + std::chrono::seconds(options.seconds),
                           .runs_suite = !options.no_suite,
                           .seed = suite_options.conformance.seed,
                           .jobs = std::clamp(std::thread::hardware_concurrency(), 3U, 4U)};
    const prove::Result result = prove::prove(verilog, harness, plan, [&](const std::string& news) {
        if (!is_graded()) {
            say(tr("{0:.0f} s: {1}", std::chrono::duration<double>(Clock::now() - start).count(),
                   news));
        }
    });
    if (result.shows_nothing()) {
        say(tr("comet2: no verdict: the time was up before anything was shown; give more with "
               "--seconds"));
        return Status::ProgramFault;
    }
    if (result.failure) {
        say("");
        show_failure(*result.failure, std::string(check::mnemonic_of(result.failure->culprit)),
                     harness, suite_options, outputs);
    }
    print(summary(result, harness));
    if (report) {
        report.write(json_report(result, harness));
    }
    return result.failure ? Status::CoreWrong : Status::Success;
}

} // namespace comet2::cli
