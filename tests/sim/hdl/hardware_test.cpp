// What would not be hardware is found, with its file and line, and nothing else is.
#include "base/host/temporary_directory.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/user_cores.hpp"

#include "comet2/base/files.hpp"
#include "sim/hdl/hardware/hardware.hpp"
#include "sim/hdl/vpi/vpi.hpp"

#include <set>
#include <sstream>

namespace comet2::test {
namespace {

using Lines = std::set<std::string>;

sim::HardwareFindings inspected(const Files& files, const std::string& top,
                                const std::map<std::string, std::string>& parameters = {}) {
    const TemporaryDirectory folder;
    for (const auto& [name, text] : files) {
        write_file(folder / name, text);
    }
    return sim::inspect_hardware(sim::read_design({folder.path(), top}), parameters,
                                 {.uses_cache = false});
}

Lines described(const sim::HardwareFindings& findings) {
    constexpr std::array kinds{"drivers", "loop", "latch", "sensitivity", "blocking"};
    REQUIRE(findings.has_value());
    Lines lines;
    for (const sim::HardwareFinding& finding : *findings) {
        lines.insert(fmt::format(
            "{}:{} {} {}", std::filesystem::path(finding.file).filename().string(), finding.line,
            kinds.at(static_cast<std::size_t>(finding.kind)), finding.signal));
    }
    return lines;
}

/// The findings that the comments at the ends of its lines name.
Lines marked_in(const std::string& name, const std::string& comment_sign) {
    Lines marked;
    std::istringstream text(files_in("tests/sim/hdl/hardware").at(name));
    unsigned number = 1;
    for (std::string line; std::getline(text, line); ++number) {
        if (const std::size_t comment = line.find(" " + comment_sign + " "); comment != line.npos) {
            marked.insert(fmt::format("{}:{} {}", name, number, line.substr(comment + 4)));
        }
    }
    return marked;
}

sim::HardwareFindings inspected_vhdl(const std::string& text, const std::string& top) {
    const TemporaryDirectory folder;
    write_file(folder / (top + ".vhd"), text);
    return sim::compile_with_ghdl({.source = {folder.path(), top}}).hardware;
}

} // namespace

TEST_CASE("each fault of hardware is found at its line") {
    const Files files = files_in("tests/sim/hdl/hardware");
    const Lines expected = marked_in("faulty.sv", "//");
    const sim::HardwareFindings findings = inspected(files, "faulty");
    CHECK(described(findings) == expected);
    CHECK(described(sim::unpack_findings(sim::pack_findings(findings))) == expected);
}

TEST_CASE("what only looks like a fault of hardware is not reported") {
    CHECK(described(inspected(files_in("tests/sim/hdl/hardware"), "sound")).empty());
    CHECK(described(inspected(small_core(), "wrapper")).empty());
}

TEST_CASE("hardware is judged with the parameters that the core is run with") {
    const Files files{{"m.v", "module m #(parameter BOTH = 0) (input a, b, output y);\n"
                              "assign y = a; wire type = b;\n"
                              "generate if (BOTH) assign y = type; endgenerate\nendmodule\n"}};
    CHECK(described(inspected(files, "m")).empty());
    CHECK(described(inspected(files, "m", {{"BOTH", "1"}})) ==
          Lines{"m.v:2 drivers y", "m.v:3 drivers y"});
}

TEST_CASE("each fault of hardware in VHDL is found at its line, and nothing else is") {
    const Files files = files_in("tests/sim/hdl/hardware");
    CHECK(described(inspected_vhdl(files.at("faulty.vhd"), "faulty")) ==
          marked_in("faulty.vhd", "--"));
    CHECK(described(inspected_vhdl(files.at("sound.vhd"), "sound")).empty());
}

TEST_CASE("a port that is declared again as reg does not keep a design from being examined") {
    const Files files{{"m.v", "module m (input c, a, output [1:0] y, output z);\n"
                              "reg [1:0] t, y; wire z; assign z = a;\n"
                              "always @(posedge c) y <= 1;\n"
                              "always @(negedge c) y <= 2;\n"
                              "always @(posedge c) begin : b reg z; z = a; end\nendmodule\n"}};
    CHECK(described(inspected(files, "m")) == Lines{"m.v:3 drivers y", "m.v:4 drivers y"});
}

TEST_CASE("a design that cannot be elaborated is not called sound") {
    CHECK_FALSE(inspected({{"m.v", "module m; missing part (); endmodule\n"}}, "m").has_value());
    CHECK_FALSE(sim::unpack_findings(sim::pack_findings(std::nullopt)).has_value());
}

} // namespace comet2::test
