// Runs ABC or Bitwuzla, and reads the answer.
#include "sim/prove/logic/solver.hpp"

#include "base/host/temporary_directory.hpp"
#include "comet2/base/files.hpp"
#include "comet2/base/text.hpp"
#include "sim/hdl/tools.hpp"

namespace comet2::prove {
namespace {

/// `sat` starts five times sooner than `&glucose`, which is much the stronger. Simplifying a
/// question first, as with `&fraig` or `dc2`, costs more time than it saves.
constexpr const char* brief_attempt = "read question.aig; sat -C {}; write_cex answer";
constexpr const char* whole_attempt =
    "read question.aig; &get; &glucose -C {}; write_cex -s answer";

/// The digits 0 and 1 with which `text` begins.
std::vector<bool> leading_bits(std::string_view text) {
    std::vector<bool> bits;
    for (const char digit : text.substr(0, text.find_first_not_of("01"))) {
        bits.push_back(digit == '1');
    }
    return bits;
}

bool can_run(const std::vector<std::string>& command) try {
    return run_process({command}).status == 0;
} catch (const InputError&) {
    return false;
}

Solution checked(const std::optional<Solution>& solution, std::string_view name,
                 const Finished& solver) {
    constexpr std::size_t most_shown = 500;
    if (!solution) {
        throw InputError(tr("{0} gave no answer that can be used (exit status {1}):\n{2}", name,
                            solver.status, tail(solver.output + solver.errors, most_shown)));
    }
    return *solution;
}

} // namespace

Solver::Solver(const std::atomic<bool>& stop) : stop_(&stop) {
    for (const char* name : {"berkeley-abc", "yosys-abc"}) {
        abc_ = find_program(name) ? name : abc_;
    }
    if (abc_.empty()) {
        throw InputError(tr("a proof needs ABC, which comes with Yosys as yosys-abc and is not "
                            "installed: sudo apt install yosys"));
    }
}

bool Solver::use_bitwuzla_after(unsigned conflicts) {
    const std::string script = share_directory() / "sim/prove/logic/run_bitwuzla.py";
    if (find_program("bitwuzla")) {
        bitwuzla_ = {"bitwuzla"};
    } else if (can_run({"python3", script})) {
        bitwuzla_ = {"python3", script};
    }
    most_conflicts_ = bitwuzla_.empty() ? 0 : conflicts;
    return !bitwuzla_.empty();
}

std::optional<Solution> Solver::solve(const Logic& logic, Bit goal) const {
    constexpr unsigned conflicts = 1000;
    const Question question(logic, goal);
    Answer answer = ask_abc(question, fmt::format(brief_attempt, conflicts));
    if (!answer.is_decided) {
        answer = ask_abc(question, fmt::format(whole_attempt, most_conflicts_));
    }
    if (!answer.is_decided && !bitwuzla_.empty()) {
        answer = ask_bitwuzla(question);
    }
    if (!answer.is_decided) {
        throw InputError(tr("{} gave up with no answer", abc_));
    }
    return answer.solution;
}

std::optional<Solution> Solver::try_briefly(const Logic& logic, Bit goal) const {
    constexpr unsigned conflicts = 3000;
    return ask_abc(Question(logic, goal), fmt::format(brief_attempt, conflicts)).solution;
}

Solver::Answer Solver::ask_abc(const Question& question, const std::string& script) const {
    if (question.goal().is_constant()) {
        const std::vector<bool> any(question.input_count());
        return {true, question.goal() == true ? question.solution(any) : std::nullopt};
    }
    const TemporaryDirectory folder;
    write_file(folder / "question.aig", question.aiger());
    const Finished abc =
        sim::run_within({{abc_, "-s", "-c", script}, folder.path()}, {.interrupt = stop_});
    const auto says = [&](const char* word) { return abc.output.find(word) != std::string::npos; };
    if (says("\nUNSATISFIABLE")) {
        return {true};
    }
    if (says("\nUNDECIDED") || says("\nINDETERMINATE")) {
        return {false};
    }
    const std::string values = exists(folder / "answer") ? read_file(folder / "answer") : "";
    return {true, checked(question.solution(leading_bits(values)), abc_, abc)};
}

Solver::Answer Solver::ask_bitwuzla(const Question& question) const {
    const TemporaryDirectory folder;
    write_file(folder / "question.smt2", question.smt());
    std::vector<std::string> command = bitwuzla_;
    command.emplace_back("question.smt2");
    const Finished bitwuzla = sim::run_within({command, folder.path()}, {.interrupt = stop_});
    const std::string_view said = bitwuzla.output;
    if (said.starts_with("unsat\n")) {
        return {true};
    }
    const std::size_t digits = said.find("#b");
    const std::vector<bool> values =
        leading_bits(digits == said.npos ? "" : said.substr(digits + 2));
    return {true,
            checked(question.solution({values.rbegin(), values.rend()}), "Bitwuzla", bitwuzla)};
}

} // namespace comet2::prove
