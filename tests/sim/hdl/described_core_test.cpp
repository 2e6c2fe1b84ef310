// A core with any interface gets a true verdict from nothing more than its comet2.toml.
// adapt_test.cpp puts each core of tests/cores/interfaces through the whole suite.
#include "tests/support/catch.hpp"
#include "tests/support/user_cores.hpp"

#include "sim/hdl/interface_file.hpp"

namespace comet2::test {
namespace {

constexpr const char* stores_a_sum =
    "A START\n LAD GR1,5\n ADDA GR1,B\n ST GR1,B\n RET\nB DC 7\n END\n";

/// A core of tests/cores/interfaces with one change to its comet2.toml.
Files misdescribed(const std::string& shell, std::string_view from, std::string_view to) {
    Files files = interface_core(shell);
    files["comet2.toml"] = replaced(files["comet2.toml"], from, to);
    return files;
}

TEST_CASE("each recipe in the manual is the file of a core that is tested") {
    const std::vector<std::string> shells{"same_cycle", "wishbone", "split", "inner_memory"};
    const std::vector<std::string> recipes = blocks_in("docs/your-core.md", "toml");
    REQUIRE(recipes.size() == shells.size());
    const auto meaning = [](const std::string& text) {
        return sim::write_interface(sim::read_interface({"comet2.toml", text}));
    };
    for (std::size_t n = 0; n < shells.size(); ++n) {
        CHECK(meaning(recipes[n]) == meaning(interface_core(shells[n]).at("comet2.toml")));
    }
}

TEST_CASE("memory keeps to the timing that is described, and to no other") {
    const auto [shell, from, to] = GENERATE(table<std::string, std::string, std::string>({
        {"same_cycle", "delay = 0", "delay = 1"},
        {"block_ram", "delay = 2", "delay = 1"},
        {"block_ram", "enable = 1", "enable = 0"},
        {"falling_edge", "\"falling\"", "\"rising\""},
        {"falling_edge", "start = \"go\"", ""},
        {"wishbone", "[registers]", "pulsed = true\n[registers]"},
        {"harvard", "counts_bytes = true", ""},
    }));
    CAPTURE(shell, from);
    const Workspace workspace;
    write_all(workspace, "cpu", misdescribed(shell, from, to));
    const Finished finished =
        check(workspace, {"--core", "cpu", "--through", "stack", "--fail-fast", "--no-shrink"})
            .finished;
    CHECK(finished.status == 4);
    if (from == "delay = 0") {
        CHECK_THAT(finished.output, Contains("comet2 adapt cpu --print"));
    }
}

TEST_CASE("a core may take read data late from a memory that keeps it") {
    const Workspace workspace;
    write_all(workspace, "cpu",
              misdescribed("block_ram", "delay = 2", "delay = 1\nkeeps_read_data = true"));
    CHECK(check(workspace, {"--core", "cpu", "--through", "load-store"}).finished.status == 0);
}

TEST_CASE("a core that does not wait for its acknowledge fails only under stalls") {
    const Workspace workspace;
    Files files = interface_core("split");
    files["split.v"] = replaced(files["split.v"], "ack_i(rd_valid ||", "ack_i(waiting ||");
    write_all(workspace, "cpu", files);
    CHECK(check(workspace, {"--core", "cpu", "--stage", "load-store", "--stage", "stalls",
                            "--fail-fast", "--no-shrink"})
              .first_failed_stage() == "stalls");
}

TEST_CASE("our optional ports work under other names") {
    const Workspace workspace;
    Files files = prefetch_core();
    std::string& text = files["prefetch_core.sv"];
    for (const auto& [ours, theirs] : {std::pair{"svc_valid", "trap"}, {"retire_gr", "all_gr"}}) {
        while (text.find(ours) != text.npos) {
            text = replaced(text, ours, theirs);
        }
    }
    files["comet2.toml"] = "[ports]\nsvc_valid = 'trap'\nretire_gr = 'all_gr'\n";
    write_all(workspace, "cpu", files);
    const Verdict verdict = check(workspace, {"--core", "cpu"});
    CHECK(verdict.finished.status == 0);
    for (const Verdict::Stage& stage : verdict.stages) {
        CAPTURE(stage.name);
        CHECK(stage.passed > 0);
    }
}

TEST_CASE("sim, fuzz and debug read the comet2.toml beside a core that is given as a file") {
    const Workspace workspace;
    write_all(workspace, "cpu", interface_core("same_cycle"));
    workspace.write("a.cas", stores_a_sum);
    const std::string core = "cpu/same_cycle.v";
    CHECK(workspace.comet2({"sim", "a.cas", "--core", core, "--wave", "a.vcd"}).status == 0);
    CHECK_THAT(workspace.read("a.vcd"), Contains(" dout "));
    CHECK(workspace.comet2({"fuzz", "--core", core, "--instructions", "2000"}).status == 0);
    CHECK(workspace.comet2({"debug", "a.cas", "--core", core}, "step\nquit\n").status == 0);
}

TEST_CASE("a report shows the registers that are named, and a waveform the core's own ports") {
    const Workspace workspace;
    write_all(workspace, "cpu", interface_core("wishbone"));
    workspace.write("a.cas",
                    "A START\n LAD GR1,6\n XOR GR1,B\n ST GR2,B\n ST GR1,B\n RET\nB DC 3\n END\n");
    const Finished run = workspace.comet2(
        {"sim", "a.cas", "--core", "cpu", "--plusarg", "bug_xor", "--wave", "a.fst"});
    CHECK_THAT(run.errors, Contains("inside the core") && Contains("GR1  model #0005"));
    CHECK_THAT(run.errors, !Contains("GR5  model")); // The program never sets it.
    CHECK_THAT(workspace.read("a.gtkw"), Contains("ack_i") && Contains("cpu.gr[7]"));
}

TEST_CASE("a wrong top module or parameter is shown in its place in the file") {
    const Workspace workspace;
    write_all(workspace, "a", misdescribed("block_ram", "FIRST_PR", "FIRST_PC"));
    CHECK_THAT(workspace.comet2({"check", "--core", "a"}).errors,
               Contains("a/comet2.toml:5:12:") && Contains("did you mean 'FIRST_PR'?"));
    write_all(workspace, "b", misdescribed("inner_memory", "inner_memory", "iner_memory"));
    CHECK_THAT(workspace.comet2({"check", "--core", "b"}).errors,
               Contains("b/comet2.toml:1:7:") && Contains("did you mean 'inner_memory'?"));
}

TEST_CASE("other ports lead to adapt, and are refused for a board") {
    const Workspace workspace;
    write_all(workspace, "cpu", interface_core("same_cycle"));
    const std::vector<std::string> flatten{"flatten", "--core", "cpu", "-o", "flat.v"};
    CHECK_THAT(workspace.comet2(flatten).errors, Contains("or a wrapper that has them"));
    std::filesystem::remove(workspace.path() / "cpu/comet2.toml");
    CHECK_THAT(workspace.comet2({"check", "--core", "cpu"}).errors, Contains("'comet2 adapt cpu'"));

    // Our names are not enough, but the file may be about the module inside a wrapper.
    write_all(workspace, "cpu", small_core());
    std::filesystem::remove(workspace.path() / "cpu/wishbone_cpu.v");
    workspace.write("cpu/comet2.toml", "reset = '!rst'");
    CHECK_THAT(workspace.comet2(flatten).errors, Contains("does not keep to our ports"));
    workspace.write("cpu/comet2.toml", interface_core("wishbone").at("comet2.toml"));
    CHECK(workspace.comet2(flatten).status == 0);
}

} // namespace
} // namespace comet2::test
