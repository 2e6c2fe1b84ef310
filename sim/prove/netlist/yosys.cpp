// Runs Yosys.
#include "sim/prove/netlist/yosys.hpp"

#include "base/host/temporary_directory.hpp"
#include "comet2/base/files.hpp"
#include "comet2/base/text.hpp"

namespace comet2::prove {
namespace {

/// `-keepdc` leaves each `x` in place, so that the solver may choose its value. A RAM of more than
/// 32 words, such as a cache, stays a RAM: as flip-flops it would be most of the netlist.
constexpr const char* yosys_script = R"(
    hierarchy -check -auto-top; proc -norom; flatten; rename -top comet2_top
    tribuf -logic; opt_expr -keepdc -undriven; opt_clean; memory_collect
    memory_map t:$mem_v2 r:SIZE<=32 r:WR_PORTS=0 %u %i
    opt_expr -keepdc; opt_merge -keepdc; opt_muxtree; wreduce -keepdc; opt_clean
    async2sync t:* t:$adff t:$aldff %u %d; dffunmap; techmap; setundef -undriven -anyseq
    abc -g AND -script +strash;dc2;map
    aigmap; opt_clean
)";

/// Yosys does not know the directives that choose a language.
std::string without_keyword_directives(std::string_view text) {
    std::string kept;
    for (const std::string_view line : split_lines(text)) {
        const bool is_unknown =
            line.starts_with("`begin_keywords") || line.starts_with("`end_keywords");
        kept.append(is_unknown ? "" : line) += '\n';
    }
    return kept;
}

} // namespace

void require_yosys() {
    if (!find_program("yosys")) {
        throw InputError(tr("a proof needs Yosys, which is not installed: sudo apt install yosys"));
    }
}

Netlist synthesise(const Verilog& verilog, const std::vector<std::string>& outputs,
                   const std::atomic<bool>& stop) {
    constexpr std::size_t largest_json = std::size_t{256} << 20;
    constexpr std::size_t most_shown = 1000;
    const TemporaryDirectory folder;
    const std::filesystem::path place = absolute(folder.path());
    write_file(place / "design.v", without_keyword_directives(verilog.text));
    write_file(place / "script.ys", yosys_script);
    const std::string reader =
        fmt::format("verilog -defer{}{}", verilog.is_systemverilog ? " -sv" : "",
                    verilog.has_stops ? "" : " -noassert -noassume");
    const Finished yosys = run_process(
        {.arguments = {"yosys", "-qq", "-f", reader, "-r", verilog.top, "-s", place / "script.ys",
                       "-o", place / "netlist.json", place / "design.v"},
         .directory = verilog.data_folder,
         .environment = {"TMPDIR=" + place.string()},
         .interrupt = &stop});
    if (yosys.was_killed()) {
        throw InputError(tr("{} was killed; is the machine short of memory?", "yosys"));
    }
    if (yosys.status != 0) {
        const std::string_view errors = head(yosys.errors, most_shown);
        throw YosysRefuses(printable(errors.substr(0, errors.find('\n'))));
    }
    return read_yosys_json(read_file(place / "netlist.json", largest_json), outputs);
}

} // namespace comet2::prove
