// SystemVerilog that Yosys cannot read means the same once it has been printed as plain Verilog.
#include "sim/hdl/verilator_tree.hpp"
#include "sim/prove/netlist/plain_verilog.hpp"
#include "sim/prove/netlist/yosys.hpp"
#include "sim/stimulus/random.hpp"
#include "tests/support/catch.hpp"

#include <bit>

using namespace comet2;
using namespace comet2::prove;

namespace {

/// `body` is inside a module with the inputs `a` and `b`, and the output `y`.
Netlist plain_netlist(const std::string& body, const std::string& before = "") {
    const std::string text =
        before + "\nmodule unit(input clk, input [15:0] a, b, output logic [15:0] y);\n" + body +
        "\nendmodule\n";
    const std::string xml = sim::verilator_tree({.top = "unit", .text = text});
    const auto first_value = [](const std::string& path) {
        return path == "chosen" ? std::optional<std::uint64_t>(7) : std::nullopt;
    };
    const std::atomic<bool> stop = false;
    return synthesise({.text = plain_verilog(xml, first_value), .top = "unit", .has_stops = true},
                      {"y"}, stop);
}

/// `expected` is called once a cycle, and may keep a state.
void require_outputs(const Netlist& netlist, const std::function<unsigned(Word, Word)>& expected,
                     const char* output = "y") {
    Netlist::State state = netlist.at_power_up();
    check::Random random(3);
    for (unsigned cycle = 0; cycle < 300; ++cycle) {
        const Word a = random.value();
        const Word b = random.value();
        CAPTURE(cycle, a, b);
        Ports outputs = netlist.clock(state, {{"a", constant(a)}, {"b", constant(b)}});
        REQUIRE(number_of(outputs[output]) == static_cast<Word>(expected(a, b)));
    }
}

} // namespace

TEST_CASE("packages, structures, ranges and wildcards keep their meaning") {
    const Netlist netlist = plain_netlist(R"(
        import parts::*;
        pair_t pair;
        assign pair = '{high: a[7:0], low: b[15:8]};
        always_comb case (a[3:0]) inside
            [1:3]:   y = pair;
            4'b1?00: y = first_one(b);
            4'b0101: y = 16'($signed(pair.low)) + (b[1:0] inside {0, 3});
            4'b0110: y = $signed(b) >>> a[7:4];
            default: y = TABLE[b[1:0]] + ($signed(a) < $signed(b));
        endcase)",
                                          R"(package parts;
        typedef struct packed { logic [7:0] high, low; } pair_t;
        localparam logic [15:0] TABLE [4] = '{10, 20, 30, 40};
        function automatic logic [15:0] first_one(logic [15:0] word);
            for (int n = 0; n < 16; n++) if (word[n]) return n;
            return 99;
        endfunction
        endpackage)");
    require_outputs(netlist, [](Word a, Word b) -> unsigned {
        switch (a & 15) {
        case 1:
        case 2:
        case 3: return a << 8 | b >> 8;
        case 8:
        case 12: return b == 0 ? 99 : std::countr_zero(b);
        case 5: return (as_signed(b) >> 8) + (b % 4 == 0 || b % 4 == 3);
        case 6: return as_signed(b) >> (a >> 4 & 15);
        default: return 10 * (b % 4 + 1) + (as_signed(a) < as_signed(b));
        }
    });
}

TEST_CASE("arrays, generate loops, instances and both clock edges keep theirs") {
    const Netlist netlist = plain_netlist(R"(
        logic [3:0][15:0] packed_words;
        logic [15:0] words [1:4], ram [64], sum;
        always_ff @(posedge clk) packed_words[a[1:0]] <= b;
        always_ff @(posedge clk) ram[a[5:0]][7:0] <= b[7:0];
        always_ff @(negedge clk) words[a[3:2] + 1] <= b;
        assign sum = packed_words[b[1:0]] + words[b[3:2] + 1] + ram[b[5:0]][7:0];
        for (genvar n = 0; n < 4; n++) begin : nibbles
            offset #(n) one (sum[4*n +: 4], y[4*n +: 4]);
        end)",
                                          "module offset #(int BY = 0) (input [3:0] from, output "
                                          "[3:0] to); assign to = from ^ BY; endmodule");
    CHECK(netlist.rams.size() == 1);
    std::array<Word, 4> packed{};
    std::array<Word, 4> words{};
    std::array<Word, 64> ram{};
    require_outputs(netlist, [&](Word a, Word b) {
        words[a >> 2 & 3] = b;
        const unsigned sum = packed[b & 3] + words[b >> 2 & 3] + ram[b & 63];
        packed[a & 3] = b;
        ram[a & 63] = b & 0xFF;
        return sum ^ 0x3210;
    });
}

TEST_CASE("an asynchronous reset acts in the same cycle, and its register keeps its name") {
    const Netlist netlist = plain_netlist(R"(
        logic [7:0] fixed, loaded;
        wire clear_n = a[0], load = a[1];
        always_ff @(posedge clk or negedge clear_n) if (!clear_n) fixed <= 8'h5A; else fixed <= b;
        always_ff @(posedge clk or posedge load) if (load) loaded <= a[15:8]; else loaded <= b;
        assign y = {fixed, loaded};)");
    CHECK(std::ranges::count(netlist.registers, 8U, &std::vector<std::size_t>::size) == 2);
    std::uint8_t fixed = 0;
    std::uint8_t loaded = 0;
    require_outputs(netlist, [&](Word a, Word b) {
        const unsigned y = ((a & 1) == 0 ? 0x5A : fixed) << 8 | ((a & 2) != 0 ? a >> 8 : loaded);
        fixed = (a & 1) == 0 ? 0x5A : b;
        loaded = (a & 2) != 0 ? a >> 8 : b;
        return y;
    });
}

TEST_CASE("a plusarg becomes the value that the simulator gave it, and $finish an output") {
    const Netlist netlist = plain_netlist(R"(
        integer chosen;
        initial if (!$value$plusargs("n=%d", chosen)) chosen = 0;
        assign y = a + chosen;
        always_comb if (b == 1) begin $display("one"); $finish; end)");
    require_outputs(netlist, [](Word a, Word) { return a + 7U; });
    require_outputs(netlist, [](Word, Word b) { return b == 1 ? 1U : 0U; }, Netlist::stop_output);
}

TEST_CASE("what has no plain form is refused, with its line") {
    CHECK_THROWS_WITH(plain_netlist("always @(posedge clk)\n y <= $random;"), "design.sv:4: rand");
}

TEST_CASE("logic that is not synchronous is refused, with the signal's name") {
    CHECK_THROWS_WITH(plain_netlist("always @(posedge a[0]) y <= b;"),
                      Catch::Matchers::EndsWith("y has another clock"));
    CHECK_THROWS_WITH(plain_netlist("assign y = clk ? a : b;"),
                      Catch::Matchers::EndsWith("clk is used as data"));
}
