// `comet2 prove` as a user meets it.
#include "comet2/base/files.hpp"
#include "sim/hdl/user_core.hpp"
#include "sim/prove/rare_hint.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/user_cores.hpp"

#include <nlohmann/json.hpp>

using namespace comet2;

namespace {

const std::string rare_bugs = test::source_directory() / "tests/cores/rare_bugs";

struct Proof {
    Finished finished;
    nlohmann::json report;

    bool says(std::string_view text) const {
        return (finished.output + finished.errors).find(text) != std::string::npos;
    }
};

Proof run_prove(const test::Workspace& workspace, std::vector<std::string> options) {
    options.insert(options.begin(), {"prove", "--report", "proof.json"});
    Proof proof{workspace.comet2(options)};
    UNSCOPED_INFO(proof.finished.errors << proof.finished.output);
    if (proof.finished.status == 0 || proof.finished.status == 4) {
        proof.report = nlohmann::json::parse(workspace.read("proof.json"));
    }
    return proof;
}

std::string rare_core_with(std::string_view from, std::string_view to) {
    return test::replaced(read_file(rare_bugs + "/rare_bugs.v"), from, to);
}

void require_failure(const test::Workspace& workspace, const Proof& proof, const char* blamed) {
    REQUIRE(proof.finished.status == 4);
    CHECK(proof.report["result"] == "failed");
    CHECK(proof.report["blamed"] == nlohmann::json::array({blamed}));
    CHECK(workspace.has(std::string("comet2-failures/") + blamed + ".gtkw"));

    const std::string& errors = proof.finished.errors;
    const std::size_t first = errors.find("comet2 sim ");
    REQUIRE(first != errors.npos);
    const std::string again = errors.substr(first + 6, errors.find('\n', first) - first - 6);
    CHECK(run_process(workspace.command({"sh", "-c", "\"$0\"" + again, test::comet2_executable()}))
              .status == 4);
}

} // namespace

TEST_CASE("an adder that is wrong for one pair is found") {
    const test::Workspace workspace;
    const Proof proof = run_prove(workspace, {"--core", rare_bugs, "--define", "BUG=1"});
    require_failure(workspace, proof, "ADDA");
    CHECK(proof.says("the bug needs particular values"));
}

TEST_CASE("a bug that needs three instructions in a row is found") {
    const test::Workspace workspace;
    const Proof proof =
        run_prove(workspace, {"--core", rare_bugs, "--define", "BUG=13", "--no-suite"});
    require_failure(workspace, proof, "ADDL");
}

TEST_CASE(
    "the hint for a rare bug names the values and the neighbour that it needs, and no others") {
    const auto hint_for = [](const char* bug, Opcode last, Word first, Word second) {
        const sim::BuiltCore built = sim::build_user_core({.source = {rare_bugs, "", {bug}}}, {});
        const check::Harness harness{sim::load_user_core(built, {})};
        check::TestProgram program;
        program.add(Opcode::LAD, 1, check::number(first));
        program.add(Opcode::LAD, 2, check::number(second));
        program.add(Opcode::LAD, 3, check::number(0x0F0F));
        program.add(Opcode::SLL, 3, check::number(1));
        program.add(Opcode::AND_R, 3, 3);
        program.add(last, 1, 2);
        const check::TestRun run = harness.run({program});
        REQUIRE(run.disagreement);
        return check::text_of(prove::rare_hint(run, harness));
    };
    CHECK(hint_for("BUG=1", Opcode::ADDA_R, 0x1234, 0x4321)
              .ends_with("any one bit of #1234, #4321 is changed"));
    CHECK(hint_for("BUG=13", Opcode::ADDL_R, 0x71C9, 0x0033)
              .ends_with("any one bit of #71C9 is changed. Also, the bug needs a sequence: the "
                         "program passes with NOPs after AND GR3,GR3"));
}

TEST_CASE("a core with a race is only bounded, though its circuit is right") {
    const test::Workspace workspace;
    workspace.write("race/core.v", rare_core_with("    assign retire_sp      = sp;", R"(
    reg is_running;
    always @(posedge clk) is_running = !rst;
    reg was_running;
    always @(posedge clk) was_running <= is_running;
    assign retire_sp = sp | {15'd0, was_running && !retire_valid};)"));
    const Proof proof = run_prove(workspace, {"--core", "race", "--no-suite"});
    CHECK(proof.finished.status == 0);
    CHECK(proof.report["result"] == "bounded");
    CHECK(proof.says("lets a simulator do something else"));
}

TEST_CASE("a core that never retires anything fails, with no help from the suite") {
    const test::Workspace workspace;
    workspace.write("idle/core.v", rare_core_with("retire_valid               <= 1'b1;", ""));
    const Proof proof = run_prove(workspace, {"--core", "idle", "--no-suite"});
    CHECK(proof.finished.status == 4);
    CHECK(proof.report["result"] == "failed");
}

TEST_CASE(
    "SystemVerilog that Yosys cannot read gets a verdict, but only if there is time for one") {
    const test::Workspace workspace;
    const std::string core = test::source_directory() / "tests/cores/prefetch";
    const Proof right = run_prove(workspace, {"--core", core, "--no-suite", "--seconds", "1"});
    CHECK(right.finished.status == 3);
    CHECK(right.says("no verdict"));
    CHECK_FALSE(workspace.has("proof.json"));

    const Proof wrong =
        run_prove(workspace, {"--core", core, "--no-suite", "--plusarg", "bug=XOR_IS_OR"});
    require_failure(workspace, wrong, "XOR");
}

TEST_CASE("each kind of core that cannot be proved gets its own message") {
    const test::Workspace workspace;
    const std::filesystem::path cores = test::source_directory() / "tests/cores";
    const auto refusal = [&](const std::vector<std::string>& options) {
        const Proof proof = run_prove(workspace, options);
        CHECK(proof.finished.status == 1);
        CHECK_FALSE(workspace.has("proof.json"));
        return proof;
    };
    CHECK(refusal({"--core", cores / "vhdl"}).says("a proof needs Verilog"));
    CHECK(
        refusal({"--core", cores / "prefetch", "--define", "NO_RETIRE"}).says("no retire_ ports"));
    CHECK(refusal({"--core", cores / "interfaces/harvard"}).says("write a wrapper"));

    workspace.write("dice/core.v", rare_core_with("waited + 3'd1", "$random"));
    const Proof unread = refusal({"--core", "dice", "--define", "BUG=9", "--no-suite"});
    CHECK(unread.says("Yosys cannot read dice"));
    CHECK(unread.says("dice/core.v:"));
}

TEST_CASE("a missing Yosys and a missing ABC are each named") {
    const test::Workspace workspace;
    Command command = workspace.command({test::comet2_executable(), "prove"});
    command.environment.push_back("PATH=" + workspace.path().string());
    CHECK(run_process(command).errors.find("needs Yosys") != std::string::npos);
    std::filesystem::create_symlink(find_program("yosys").value(), workspace.path() / "yosys");
    CHECK(run_process(command).errors.find("needs ABC") != std::string::npos);
}

TEST_CASE("grade --prove adds a column, and changes no mark") {
    const test::Workspace workspace;
    workspace.write("class/right/core.v", read_file(rare_bugs + "/rare_bugs.v"));
    workspace.write("class/rare/core.v", rare_core_with("`define BUG 0", "`define BUG 2"));
    const Finished graded = workspace.comet2({"grade", "class", "--prove", "--stage", "logic",
                                              "--csv", "marks.csv", "--feedback", "feedback"});
    INFO(graded.errors << graded.output);
    REQUIRE(graded.status == 0);
    const std::string marks = workspace.read("marks.csv");
    INFO(marks);
    CHECK(marks.find(",proof\r\nrare,passed,100.0,") != marks.npos);
    CHECK(marks.find(",rare,failed\r\nright,passed,100.0,") != marks.npos);
    CHECK(marks.ends_with(",right,proved\r\n"));
    CHECK(workspace.has("feedback/rare/ST.cas"));
}
