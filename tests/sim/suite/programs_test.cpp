// The test programs themselves, without a core: a test that does not do what it says finds nothing.
#include "comet2/asm/assembler.hpp"
#include "comet2/golden/execute.hpp"
#include "sim/hdl/load_core.hpp"
#include "sim/suite/fuzzer.hpp"
#include "sim/suite/test_plan.hpp"
#include "tests/support/catch.hpp"

#include <algorithm>
#include <set>

namespace comet2::check {
namespace {

constexpr std::array every_kind_of_core{CoreCapabilities{.exact = true},
                                        CoreCapabilities{.has_retire_ports = false},
                                        CoreCapabilities{.dialect = kit_dialect},
                                        CoreCapabilities{.dialect = osaka_dialect, .exact = true}};

const Line* line_after(const TestProgram& program, const DryRun& dry_run, std::size_t steps) {
    const std::optional<std::size_t> line = dry_run.line_at(dry_run.before(steps).pr);
    return line ? &program.lines[*line] : nullptr;
}

bool runs_to_a_stop(const TestProgram& program, const DryRun& dry_run) {
    const Line* next = line_after(program, dry_run, dry_run.steps.size());
    return next != nullptr && next->kind == Line::Kind::Space;
}

TEST_CASE("a test vector's subject meets the flags and the operand that were asked for") {
    for (const CoreCapabilities& capabilities : every_kind_of_core) {
        Random random(1);
        for (const Operation& operation : operations) {
            if (!operation.exists_in(capabilities.dialect)) {
                continue;
            }
            for (TestVector test_vector :
                 sample_vectors(operation.opcode, 6, capabilities, random)) {
                test_vector.flags = random.pick(possible_flags);
                const TestProgram program = program_for(test_vector, {}, capabilities);
                const DryRun dry_run = run_dry(program, capabilities);
                INFO(source_text(program, dry_run, capabilities.dialect));
                REQUIRE(runs_to_a_stop(program, dry_run));

                std::size_t step = 0;
                while (line_after(program, dry_run, step)->role != Role::UnderTest) {
                    REQUIRE(++step < dry_run.steps.size());
                }
                const Registers& before = dry_run.before(step);
                CHECK(before.fr == *test_vector.flags);
                CHECK((!has_r(operation.form) || before.gr[test_vector.r] == test_vector.r_value));
                if (operation.group == Group::LoadStore || operation.opcode == Opcode::POP) {
                    CHECK((!operation.sets_r ||
                           dry_run.steps[step].after.gr[test_vector.r] == test_vector.operand));
                }
            }
        }
    }
}

TEST_CASE("a chain runs a test vector once, and then each jump that shows one of its flags") {
    const CoreCapabilities capabilities{.dialect = standard_dialect, .has_retire_ports = false};
    Random random(1, 1);
    const auto vectors = flag_vectors(Opcode::SUBL, capabilities, random);
    for (std::span rest(vectors); !rest.empty();) {
        const auto chain = first_chain(rest, capabilities);
        rest = rest.subspan(chain.size());
        const DryRun dry_run = run_dry(chain_of(chain, {}, capabilities), capabilities);
        for (const Opcode opcode : {Opcode::SUBL, Opcode::JOV, Opcode::JMI, Opcode::JZE}) {
            const auto is_it = [&](const Step& step) { return step.instruction.opcode == opcode; };
            CHECK(3 * std::ranges::count_if(dry_run.steps, is_it) == std::ssize(chain));
        }
    }
}

TEST_CASE("multiply and divide are tried with every pair of corner values") {
    Random random(1);
    for (const Operation& operation : operations) {
        if (operation.group == Group::MultiplyDivide) {
            std::set<std::pair<Word, Word>> pairs;
            for (const TestVector& test_vector :
                 value_vectors(operation.opcode, {kit_dialect}, random)) {
                pairs.emplace(test_vector.r_value, test_vector.operand);
            }
            for (const Word left : corner_values) {
                CHECK(std::ranges::all_of(
                    corner_values, [&](Word right) { return pairs.contains({left, right}); }));
            }
        }
    }
}

/// All of a test's random programs, or a tenth of its test vectors.
std::vector<TestProgram> programs_of(const Test& test, const CoreCapabilities& capabilities,
                                     Random& random) {
    std::vector<TestProgram> programs;
    while (programs.size() < test.programs) {
        programs.push_back(test.program(all_opcodes(capabilities), programs.size(), random));
    }
    for (const TestVector& test_vector :
         test.vectors ? test.vectors(random) : std::vector<TestVector>{}) {
        if (random.percent(10)) {
            programs.push_back(program_for(test_vector, {}, capabilities));
        }
    }
    return programs;
}

/// Whether no GR or flag is read soon after it is written.
bool is_free_of_hazards(const std::vector<Step>& steps) {
    for (std::size_t n = 0; n < steps.size(); ++n) {
        for (std::size_t back = 1; back <= std::min<std::size_t>(n, spacing); ++back) {
            const Instruction& writer = steps[n - back].instruction;
            const sim::StateSet written = (writer.operation().sets_r ? 1U << writer.r : 0) |
                                          (writer.operation().sets_fr ? sim::state_fr : 0);
            if ((sim::read_by(steps[n].instruction) & written) != 0) {
                return false;
            }
        }
    }
    return true;
}

TEST_CASE("before the hazards stage, a test has no hazard and no instruction of a later stage") {
    for (const CoreCapabilities& capabilities :
         {CoreCapabilities{}, CoreCapabilities{.has_retire_ports = false}}) {
        Random random(1);
        std::set<Opcode> taught;
        for (const Stage& stage : suite(capabilities)) {
            if (stage.name == "hazards") {
                break;
            }
            std::set<Opcode> used;
            for (const Test& test : stage.tests) {
                taught.insert(test.subject.value_or(Opcode::LAD));
                for (const TestProgram& program : programs_of(test, capabilities, random)) {
                    const std::vector<Step> steps = run_dry(program, capabilities).steps;
                    INFO(stage.name << ": " << test.name);
                    CHECK(is_free_of_hazards(steps));
                    for (const Step& step : steps) {
                        used.insert(step.instruction.opcode);
                    }
                }
            }
            INFO(stage.name);
            CHECK(used.contains(Opcode::LAD));
            CHECK(std::ranges::includes(taught, used));
        }
    }
}

TEST_CASE("nearly every random program runs to its end") {
    for (const CoreCapabilities& capabilities : every_kind_of_core) {
        for (const bool is_spaced : {false, true}) {
            const unsigned features =
                is_spaced ? Variables | Branches | Loops | Calls : AllFeatures;
            const Constraints constraints{all_opcodes(capabilities), features, 300, is_spaced};
            Random random(1);
            unsigned ended = 0;
            for (unsigned n = 0; n < 100; ++n) {
                const TestProgram program = random_program(constraints, capabilities, random);
                ended += runs_to_a_stop(program, run_dry(program, capabilities)) ? 1 : 0;
            }
            CAPTURE(capabilities.dialect.name, capabilities.exact, is_spaced);
            CHECK(ended >= 90);
        }
    }
}

TEST_CASE("a test program's source assembles to the words that were run") {
    for (const CoreCapabilities& capabilities : every_kind_of_core) {
        for (std::uint64_t index = 0; index < 25; ++index) {
            const TestProgram program = fuzz_case(7, index, capabilities).program;
            const DryRun dry_run = run_dry(program, capabilities);
            const casl::Result result =
                casl::assemble({{"test.cas", source_text(program, dry_run, capabilities.dialect)}},
                               {.dialect = capabilities.dialect, .origin = program.origin});
            CAPTURE(capabilities.dialect.name, index);
            REQUIRE(result.diagnostics.empty());
            CHECK((result.program->image.words == dry_run.image.words));
            CHECK(result.program->image.entry == dry_run.image.entry);
        }
    }
}

TEST_CASE("no bin that is called unreachable is ever reached") {
    for (const Dialect& dialect : dialects) {
        const Harness harness{sim::our_core("basic", dialect), dialect};
        const FuzzResult result =
            fuzz(harness, {.instructions = 300'000}, [](const FuzzProgress&) {});
        CHECK_FALSE(result.failure);
        CHECK(result.coverage.surprises() == 0);
    }
}

} // namespace
} // namespace comet2::check
