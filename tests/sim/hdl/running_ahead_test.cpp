// A core that runs ahead inside its simulator gives the same run as one that is clocked by comet2.
#include "tests/support/catch.hpp"
#include "tests/support/user_cores.hpp"

#include "sim/hdl/user_core.hpp"
#include "sim/lockstep/remote_core.hpp"
#include "sim/stimulus/random_program.hpp"
#include "sim/suite/harness.hpp"

namespace comet2::test {
namespace {

check::Harness harness_around(const Workspace& workspace, const Files& files,
                              const std::string& simulator = "") {
    write_all(workspace, "cpu", files);
    const sim::CoreSource source{workspace.path() / "cpu"};
    return {sim::load_user_core(sim::build_user_core({.source = source, .simulator = simulator},
                                                     sim::interface_file_beside(source)),
                                {})};
}

Files vhdl_ending_with(const std::string& statement) {
    Files files = files_in("tests/cores/vhdl");
    files["core.vhd"] = replaced(files["core.vhd"], "end architecture;", statement + " end;");
    return files;
}

auto values_of(const sim::Pins& p) {
    return std::tuple(p.rst, p.mem_ready, p.mem_rdata, p.mem_valid, p.mem_write, p.mem_addr,
                      p.mem_wdata, p.svc_ready, p.svc_valid, p.svc_number, p.retire_valid,
                      p.retire_pr, p.retire_sp, p.retire_fr, p.retire_gr);
}

auto pins_of_run(const sim::Scenario& scenario, bool runs_ahead) {
    std::vector<decltype(values_of({}))> pins;
    TextTerminal terminal;
    sim::Lockstep machine(scenario, terminal);
    machine.watch([&](const sim::Cycle& cycle) { pins.push_back(values_of(cycle.pins)); });
    if (runs_ahead) {
        machine.let_core_run_ahead();
    }
    machine.run({});
    CHECK_FALSE(machine.disagreement().has_value());
    return pins;
}

/// It stands at 0, and has no `adr` words.
check::TestCase nops(unsigned count) {
    check::TestCase test;
    for (unsigned n = 0; n < count; ++n) {
        test.program.add(Opcode::NOP);
    }
    test.program.stop();
    return test;
}

TEST_CASE("a core that runs ahead shows the same pins, with stalls, SVCs and a reset") {
    const std::string shell = GENERATE("", "same_cycle", "harvard", "one_bus", "wishbone");
    CAPTURE(shell);
    const Workspace workspace;
    const check::Harness harness = shell.empty()
                                       ? harness_around(workspace, files_in("tests/cores/vhdl"))
                                       : harness_around(workspace, interface_core(shell), "icarus");
    check::Random random(1, 1);
    const check::TestRun test_run = harness.run(
        {.program = random_program({.opcodes = all_opcodes(harness.capabilities()), .length = 150},
                                   harness.capabilities(), random),
         .seed = 2,
         .stalls = harness.core.traits.can_stall,
         .reset_at = 211});
    const auto pins = pins_of_run(harness.scenario(test_run), true);
    CHECK(pins.size() > 500);
    CHECK((pins == pins_of_run(harness.scenario(test_run), false)));
}

TEST_CASE(
    "a run that meets a failed assertion is repeated, and its observer sees each cycle once") {
    const Workspace workspace;
    const check::Harness harness =
        harness_around(workspace, vhdl_ending_with("assert PR /= 20 report \"too far\";"));
    std::uint64_t seen = 0;
    const check::TestRun test_run =
        harness.run(nops(30), [&](const sim::Cycle& cycle) { CHECK(cycle.number == seen++); });
    REQUIRE(test_run.disagreement.has_value());
    CHECK_THAT(test_run.disagreement->message, Contains("too far"));
    CHECK(seen + 1 == test_run.cycles);
    CHECK_THROWS_AS(pins_of_run(harness.scenario(test_run), true), sim::CannotRunAhead);
}

TEST_CASE("what a core does after the end of a test does not count") {
    const std::string statement =
        GENERATE("assert PR /= 5;",
                 "process (PR) variable n : natural := 0; begin if PR = 5 then n := n - 1; end if; "
                 "end process;",
                 "process (PR) begin while PR = 5 loop end loop; end process;");
    CAPTURE(statement);
    const Workspace workspace;
    const check::Harness harness = harness_around(workspace, vhdl_ending_with(statement));
    check::TestRun test_run{nops(2)};
    test_run.dry_run = run_dry(test_run.program, harness.capabilities());
    CHECK_FALSE(pins_of_run(harness.scenario(test_run), true).empty());
    CHECK(harness.run(nops(9)).disagreement.has_value());
}

} // namespace
} // namespace comet2::test
