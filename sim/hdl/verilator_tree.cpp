// Runs Verilator as far as its tree.
#include "sim/hdl/verilator_tree.hpp"

#include "comet2/base/files.hpp"
#include "sim/hdl/tool_messages.hpp"

namespace comet2::sim {

std::vector<std::string> options_for_tree(const std::string& top) {
    return {"--xml-only",
            "--xml-output",
            "tree.xml",
            "-O0",
            "-Wno-fatal",
            "-Wno-lint",
            "-Wno-style",
            "-Wno-BLKANDNBLK",
            "-Wno-PROCASSWIRE",
            "--no-timing",
            "--no-assert",
            "--unroll-count",
            "4096",
            "--timescale-override",
            "1ns/1ns",
            "--top-module",
            top,
            "design.sv"};
}

std::string verilator_tree(const Design& design, const BuildLimits& limits) {
    constexpr std::size_t largest_tree = std::size_t{256} << 20;
    const TemporaryDirectory folder;
    write_file(folder / "design.sv", design.text);
    const Finished verilator = run_verilator(options_for_tree(design.top), folder.path(), limits);
    if (verilator.status != 0) {
        throw BadCore(tr("Verilator cannot compile {0}:\n{1}", design.top,
                         design.aliases.resolve(errors_of(verilator))));
    }
    return read_file(folder / "tree.xml", largest_tree);
}

} // namespace comet2::sim
