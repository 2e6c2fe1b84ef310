// A file that a core does not use cannot change it, and a real rival is never passed over.
#include "sim/hdl/scan/design.hpp"
#include "sim/hdl/scan/rivals.hpp"
#include "sim/hdl/vpi/vhdl/library.hpp"
#include "sim/hdl/vpi/vpi.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/user_cores.hpp"

namespace comet2::test {
namespace {

using Paths = std::vector<std::filesystem::path>;

/// The files that are used, or what is wrong.
std::string reading_of(Files files, const Paths& chosen = {}, std::string* text = nullptr) {
    const Workspace workspace;
    files.merge(small_core());
    write_all(workspace, "core", files);
    const std::filesystem::path folder = workspace.path() / "core";
    std::string words;
    try {
        const sim::Design design =
            sim::read_design({.location = folder,
                              .stays_in_folder = true,
                              .chosen = chosen,
                              .handed_out = {files_in("tools/course/starter").at("my_core.v")}});
        for (const std::filesystem::path& file : design.files) {
            words += file.string() + ';';
        }
        if (text != nullptr) {
            *text = design.text;
        }
    } catch (const sim::Ambiguous& error) {
        words = "ambiguous:";
        for (const std::filesystem::path file : error.candidates) {
            words += file.lexically_relative(folder).string() + ';';
        }
    } catch (const sim::BadCore& error) {
        words = error.what();
    }
    return words;
}

std::string edited_cpu() {
    return replaced(small_core().at("cpu.v"), "16'd1", "16'd2");
}

TEST_CASE("what tools and courses leave beside a core is not a part of it") {
    const std::string cpu = "module wishbone_cpu(input clk_i, output q);\n";
    std::string text;
    CHECK(reading_of(
              {{"cpu_bb.v", cpu + "(* keep *) input a; tri1 clk_i; endmodule"},
               {"cpu_inst.v", "wishbone_cpu cpu_inst (.clk_i(clk_sig));"},
               {"a.sim/netlist.v",
                "// Command     : write_verilog -mode funcsim\n" + cpu + "assign q = 1; endmodule"},
               {"cells.v", cpu + "LUT2 a(); LUT3 b(); LUT6 c(); endmodule"},
               {"cpu_tb.v", cpu + "assign q = 0; endmodule module bench; endmodule"},
               {"bench1.v", "`include \"C:/Users/me/lab/defs.vh\"\nmodule bench1; endmodule"},
               {"bench2.v", "`include \"/opt/lab/defs.vh\"\nmodule bench2; endmodule"},
               {"bench3.v", "`include \"bench.vh\"\nmodule bench3; endmodule"},
               {"bench.vh", "`include \"gone.vh\""},
               {"a_draft.v", "module draft; /* never closed"},
               {"b_draft.v", "`ifdef NEVER_CLOSED\nmodule draft2;"},
               {"memo.v", "メモ: ALU はまだ"},
               {"utf16.v", std::string("\xFF\xFEm\0o\0", 6)},
               {"huge.v", "module huge;" + std::string(9 << 20, ' ')},
               {"starter/my_core.v", files_in("tools/course/starter").at("my_core.v") + "// mine"},
               {"backup/cpu.v", "// the same\n" + small_core().at("cpu.v")}},
              {}, &text) == "backup/cpu.v;wrapper.v;");
    CHECK_THAT(text, !Contains("cpu_inst") && !Contains("メモ"));
}

TEST_CASE("every real rival is named, until one is chosen") {
    const std::string wrapper = replaced(small_core().at("wrapper.v"), "reg  ack;", "reg ack = 0;");
    const Files old{{"old/cpu.v", edited_cpu()}, {"old/wrapper.v", wrapper}};
    CHECK(reading_of(old) == "ambiguous:cpu.v;old/cpu.v;old/wrapper.v;wrapper.v;");
    CHECK(reading_of(old, {"wrapper.v"}) == "cpu.v;wrapper.v;");
    CHECK(reading_of(old, {"old/"}) == "old/cpu.v;old/wrapper.v;");

    const Files copy{{"cpu - コピー.v", edited_cpu()}};
    CHECK(reading_of(copy) == "ambiguous:cpu - コピー.v;cpu.v;");
    CHECK(reading_of(copy, {"cpu - コピー.v"}) == "cpu - コピー.v;wrapper.v;");

    const std::string starter = files_in("tools/course/starter").at("my_core.v");
    const Files begun{{"my_core.v", replaced(starter, "8'h00", "8'h00, 8'h12")}};
    CHECK(reading_of(begun) == "ambiguous:my_core.v;wrapper.v;");
    CHECK(reading_of(begun, {"my_core.v"}) == "my_core.v;");
}

TEST_CASE("a file that cannot be read is not replaced by an older one, or by the starter") {
    const std::string broken = "`include \"C:/gone.vh\"\n";
    CHECK(reading_of({{"cpu.v", broken + edited_cpu()}, {"old/cpu.v", small_core().at("cpu.v")}}) ==
          "ambiguous:old/cpu.v;cpu.v;");
    CHECK_THAT(reading_of({{"wrapper.v", broken + small_core().at("wrapper.v")},
                           {"my_core.v", files_in("tools/course/starter").at("my_core.v")}}),
               Contains("Cannot find include file: C:/gone.vh"));
    Files switched = small_core_with("`ifdef FAST\nwire fast;\n`endif");
    switched["options.v"] = "`define FAST\n" + broken;
    CHECK_THAT(reading_of(switched), Contains("options.v:2"));
}

TEST_CASE("the macros of a file that is not used do not reach the core") {
    Files files = small_core_with("`include \"defs.vh\"\nwire [`TOP:0] sized;");
    const auto header = [](const char* top) {
        return fmt::format("`ifndef DEFS\n`define DEFS\n`define TOP {}\n`endif\n", top);
    };
    files["defs.vh"] = header("1111");
    files["a_bench/defs.vh"] = header("2222");
    files["a_bench/bench.v"] = "`include \"defs.vh\"\nmodule bench; endmodule";
    std::string text;
    CHECK(reading_of(files, {}, &text) == "wrapper.v;cpu.v;");
    CHECK_THAT(text, Contains("1111"));

    files = small_core_with("wire [`TOP:0] sized;");
    files["defs.v"] = header("1111");
    files["backup/defs.v"] = header("2222");
    CHECK(reading_of(files) == "ambiguous:backup/defs.v;defs.v;");
    reading_of(files, {"defs.v"}, &text);
    CHECK_THAT(text, Contains("1111"));
}

TEST_CASE("VHDL has the same rules for starters and rivals") {
    const Workspace workspace;
    Files files = files_in("tests/cores/vhdl");
    files["my_core.v"] = files_in("tools/course/starter").at("my_core.v");
    files["my_core.vhd"] = files_in("tools/course/starter/vhdl").at("my_core.vhd");
    write_all(workspace, "core", files);
    sim::CoreSource source{.location = workspace.path() / "core",
                           .handed_out = {files["my_core.v"], files["my_core.vhd"]}};
    CHECK(sim::is_vhdl_core(source));
    CHECK(sim::vhdl::Library(source).top().file->path.filename() == "core.vhd");

    workspace.write("core/old/core.vhd", replaced(files["core.vhd"], "<= operand", "<= PR"));
    CHECK_THROWS_AS(sim::vhdl::Library(source).top(), sim::Ambiguous);
    source.chosen = {"old/"};
    CHECK(sim::vhdl::Library(source).top().file->path == source.location / "old/core.vhd");
}

} // namespace
} // namespace comet2::test
