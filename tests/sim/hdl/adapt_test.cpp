// `comet2 adapt` describes cores of every shape, so that `check` then gives a true verdict.
#include "tests/support/catch.hpp"
#include "tests/support/user_cores.hpp"

#include "sim/hdl/interface_file.hpp"

#include <regex>
#include <set>

namespace comet2::test {
namespace {

Files undescribed(const std::string& shell) {
    Files files = interface_core(shell);
    files.erase("comet2.toml");
    return files;
}

bool mentions(const std::string& text, std::string_view piece) {
    UNSCOPED_INFO(text);
    return text.find(piece) != std::string::npos;
}

/// The file that adapt writes into the folder "cpu".
std::string adapted(const Workspace& workspace, const Files& files,
                    std::vector<std::string> options = {}) {
    write_all(workspace, "cpu", files);
    options.insert(options.begin(), {"adapt", "cpu"});
    const Finished finished = workspace.comet2(options);
    INFO(finished.errors);
    REQUIRE(finished.status == 0);
    return workspace.read("cpu/comet2.toml");
}

/// All that decides a verdict. The registers are only for display.
std::string timing_in(const std::string& file) {
    sim::Interface interface = sim::read_interface({"comet2.toml", file});
    interface.top.clear();
    interface.registers.clear();
    return sim::write_interface(interface);
}

void expect_true_verdicts(const Workspace& workspace) {
    const Verdict right = check(workspace, {"--core", "cpu"});
    CAPTURE(right.finished.output, right.finished.errors);
    CHECK(right.finished.status == 0);
    CHECK(right.skipping().empty());

    const Verdict wrong =
        check(workspace, {"--core", "cpu", "--plusarg", "bug_xor", "--plusarg", "bug_sra",
                          "--plusarg", "bug_pop", "--no-shrink", "--stage", "logic", "--stage",
                          "shifts", "--stage", "stack"});
    CHECK(std::set(wrong.blamed.begin(), wrong.blamed.end()) ==
          std::set<std::string>{"POP", "SRA", "XOR"});
}

} // namespace

TEST_CASE("a core of each shape gets true verdicts, from adapt's file and from its author's") {
    const auto [shell, line] = GENERATE(table<std::string, std::string>({
        {"block_ram", "delay = 2"},
        {"falling_edge", "start = \"go\""},
        {"harvard", "ready = \"!d_wait\""},
        {"inner_memory", "array = \"words\""},
        {"one_bus", "write = \"!we_n\""},
        {"same_cycle", "delay = 0"},
        {"split", "sp = { vector = 0x0001 }"},
        {"wishbone", "acknowledge = \"ack_i\""},
    }));
    INFO(shell);
    const Workspace workspace;
    // Left to itself, adapt prefers the core inside that shell, whose memory is outside it.
    const std::string text = shell == "inner_memory"
                                 ? adapted(workspace, undescribed(shell), {"--top", shell})
                                 : adapted(workspace, undescribed(shell));
    INFO(text);
    CHECK(mentions(text, line));
    expect_true_verdicts(workspace);

    const std::string authors = interface_core(shell).at("comet2.toml");
    if (timing_in(authors) != timing_in(text)) {
        INFO(authors);
        workspace.write("cpu/comet2.toml", authors);
        expect_true_verdicts(workspace);
    }
}

TEST_CASE("adapt needs no help from names, and is not misled by bugs, test benches or a RAM") {
    std::string cpu = files_in("tests/cores/wishbone").at("wishbone_cpu.v");
    cpu = replaced(cpu, "pushes ? sp - 16'd1 :", "op == 8'h70 ? sp : pushes ? sp - 16'd1 :");
    cpu = replaced(cpu, "conditions[op[2:0]]", "1'b0");
    unsigned number = 0;
    for (const char* name : {"ack_i", "dat_o", "first_sp", "we_o", "rst_n", "dat_i", "stb_o",
                             "first_pr", "adr_o", "clk_i", "cyc_o"}) {
        cpu = std::regex_replace(cpu, std::regex(name), "p" + std::to_string(number++));
    }
    const Workspace workspace;
    const std::string text = adapted(
        workspace,
        {{"cpu.v", cpu},
         {"bench.v", "module bench; reg c; always #5 c = !c; board b (c); endmodule"},
         {"board.v", "module board (input c); vendor_pll p (c); wishbone_cpu u (); endmodule"},
         {"ram.v", "module ram (input c, w, input [15:0] a, d, output reg [15:0] q);\n"
                   "reg [15:0] m [0:255]; always @(posedge c) if (w) m[a] <= d; else q <= m[a];\n"
                   "endmodule"}});
    for (const char* line :
         {"top = \"wishbone_cpu\"", "clock = \"p9\"", "reset = \"!p4\"", "pr = \"p7\"",
          "sp = \"p2\"", "address = \"p8\"", "read_data = \"p5\"", "write_data = \"p1\"",
          "write = \"p3\"", "acknowledge = \"p0\"", "gr = \"gr\"", R"(fr = ["of", "sf", "zf"])"}) {
        CHECK(mentions(text, line));
    }
}

TEST_CASE("adapt finds the true timing of a core with three ports and four instructions") {
    const Workspace workspace;
    const std::string text = adapted(workspace, {{"cpu.v", R"(
module cpu (input tokei, input shoki, input [15:0] go1, go2, yomi,
            output reg [15:0] ban1, output [15:0] ban2, ban3, kaki, output kaku);
    reg [15:0] g [0:7];
    wire [7:0] op = go1[15:8];
    assign ban2 = ban1 + 16'd1, ban3 = go2, kaki = g[go1[6:4]], kaku = op == 8'h11;
    always @(posedge tokei) begin
        ban1 <= !shoki ? 16'h0020 : op == 8'h64 ? go2 : ban1 + (op == 0 ? 16'd1 : 16'd2);
        if (op == 8'h10 || op == 8'h12) g[go1[6:4]] <= op[1] ? go2 : yomi;
    end
endmodule
)"}});
    CHECK(mentions(text, "pr = 0x0020"));
    CHECK(mentions(text, "read_data = \"yomi\""));
    CHECK_FALSE(mentions(text, "delay = 1"));
}

TEST_CASE("adapt reserves the address of a device inside the core") {
    std::string cpu = files_in("tests/cores/wishbone").at("wishbone_cpu.v");
    cpu = R"(module cpu (input clk_i, input rst_n, output reg [15:0] led);
    reg [15:0] m [0:255];
    wire [15:0] first_pr = 0, first_sp = 16'h00F0, adr_o, dat_o, dat_i = m[adr_o[7:0]];
    wire cyc_o, stb_o, we_o, ack_i = 1;
    always @(posedge clk_i) if (we_o && &adr_o[7:0]) led <= dat_o;
                            else if (we_o) m[adr_o[7:0]] <= dat_o;
)" + cpu.substr(cpu.find("localparam"));
    const Workspace workspace;
    const std::string text = adapted(workspace, {{"cpu.v", cpu}});
    CHECK(mentions(text, "reserved = [[0x00FF, 0x00FF]]"));
    CHECK(mentions(text, "sp = 0x00F0"));
}

TEST_CASE("adapt finds a reset in a row of buttons, and flags in VHDL, where OF is a keyword") {
    Files files = files_in("tests/cores/vhdl");
    files["board.vhd"] = R"(
        library ieee; use ieee.std_logic_1164.all; use work.isa.all;
        entity board is
            port (clk : in std_logic; key : in std_logic_vector(2 downto 0);
                  a, d : out word; q : in word; we : out std_logic);
        end;
        architecture rtl of board is begin
            cpu : entity work.vhdl_core port map (clk, not key(1), x"0000", x"0400", open, we, a, d,
                                                  '1', q, svc_ready => '0');
        end;)";
    const Workspace workspace;
    const std::string text = adapted(workspace, files, {"--top", "board"});
    CHECK(mentions(text, "reset = \"!key\""));
    CHECK(mentions(text, "fr = "));
    CHECK(check(workspace, {"--core", "cpu", "--stage", "stack"}).finished.status == 0);
}

TEST_CASE("adapt replaces its own file, but never an edited one") {
    const Workspace workspace;
    const std::string text = adapted(workspace, undescribed("same_cycle"));
    const std::string file = "cpu/comet2.toml";
    workspace.write(file, std::regex_replace(text, std::regex("\n"), "\r\n"));
    CHECK(workspace.comet2({"adapt", "cpu"}).status == 0);
    CHECK(workspace.read(file) == text);

    const std::string edited = replaced(text, "delay = 0", "delay = 1");
    workspace.write(file, edited);
    CHECK(workspace.comet2({"adapt", "cpu"}).status == 1);
    CHECK(workspace.comet2({"adapt", "cpu", "--print"}).output == text);
    CHECK(workspace.read(file) == edited);
}

TEST_CASE("adapt writes nothing for a core that has our ports") {
    const Workspace workspace;
    write_all(workspace, "cpu", small_core());
    const Finished finished = workspace.comet2({"adapt", "cpu"});
    CHECK(finished.status == 0);
    CHECK(mentions(finished.errors, "already has our ports"));
    CHECK_FALSE(workspace.has("cpu/comet2.toml"));
}

TEST_CASE("when no module runs a program, adapt says what it tried") {
    Files files = undescribed("wishbone");
    files["wishbone_cpu.v"] = replaced(files["wishbone_cpu.v"], "state <= OPCODE;", "");
    const Workspace workspace;
    write_all(workspace, "cpu", files);
    const Finished finished = workspace.comet2({"adapt", "cpu"});
    CHECK(finished.status == 1);
    CHECK(mentions(finished.errors, "wishbone_cpu: each of clk_i, rst_n, ack_i was tried"));
    CHECK_FALSE(workspace.has("cpu/comet2.toml"));
}

} // namespace comet2::test
