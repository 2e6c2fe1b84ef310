// The directed programs for indexes and caches, without a core: each meets the hazard that it
// names.
#include "comet2/asm/assembler.hpp"
#include "sim/stimulus/cache_programs.hpp"
#include "sim/stimulus/pointer_programs.hpp"
#include "tests/support/catch.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>

namespace comet2::check {
namespace {

/// The dry run of a program that must reach its stop, and whose source must give the same words.
DryRun run_whole(const TestProgram& program, const CoreCapabilities& capabilities = {}) {
    DryRun dry_run = run_dry(program, capabilities);
    const auto line = dry_run.line_at(dry_run.before(dry_run.steps.size()).pr);
    REQUIRE(line);
    REQUIRE(program.lines[*line].kind == Line::Kind::Space);

    const casl::Result result =
        casl::assemble({{"test.cas", source_text(program, dry_run, capabilities.dialect)}},
                       {.dialect = capabilities.dialect, .origin = program.origin});
    REQUIRE(result.program);
    CHECK((result.program->image.words == dry_run.image.words));
    return dry_run;
}

TEST_CASE("every user of an index comes twice right behind every kind of producer") {
    for (const CoreCapabilities& capabilities : {CoreCapabilities{}, {.dialect = kit_dialect}}) {
        // The user, whether its `adr` is 0, and the producer or its form.
        std::map<std::tuple<Opcode, bool, std::string>, unsigned> runs;
        const OpcodeSet all = all_opcodes(capabilities);
        Random random(1);
        for (unsigned n = 0; n < fresh_pointer_programs(capabilities); ++n) {
            const std::vector<Step> steps =
                run_whole(fresh_pointers(capabilities, all, n, random), capabilities).steps;
            for (std::size_t step = 2; step < steps.size(); ++step) {
                const Instruction& user = steps[step].instruction;
                const Instruction& producer = steps[step - 1].instruction;
                const Operation& operation = producer.operation();
                if (user.size() == 1 || user.x == 0 || !operation.sets_r || producer.r != user.x) {
                    continue;
                }
                REQUIRE(steps[step - 1].after.gr[user.x] != steps[step - 2].after.gr[user.x]);
                const bool computes =
                    operation.group == Group::Arithmetic || operation.group == Group::Logic;
                ++runs[{user.opcode, user.adr == 0,
                        operation.group == Group::Shift ? "shift"
                        : !computes                     ? name_of(producer.opcode)
                        : has_adr(operation.form)       ? "r,adr"
                                                        : "r1,r2"}];
            }
        }
        for (const Operation& user : operations) {
            if (!has_adr(user.form) || !all.has(user.opcode)) {
                continue;
            }
            CAPTURE(user.mnemonic);
            for (const char* producer : {"LAD", "LD", "POP", "LD r1,r2", "r,adr", "r1,r2"}) {
                CAPTURE(producer);
                CHECK(runs[{user.opcode, true, producer}] >= 2);
                CHECK(runs[{user.opcode, false, producer}] >= 2);
            }
            CHECK(runs[{user.opcode, false, "shift"}] >= 2);
        }
    }
}

TEST_CASE("an SVC changes the next instruction in every line of a cache") {
    const sim::MemoryMap map({});
    for (const Dialect& dialect : dialects) {
        Random random(1);
        const DryRun dry_run = run_whole(service_over_every_line(dialect, map, random), {dialect});
        std::set<unsigned> short_lines;
        std::set<unsigned> long_lines;
        for (const Step& step : dry_run.steps) {
            const unsigned adr_at = step.address + 1U;
            if (step.instruction.adr != dry_run.image.words[adr_at - dry_run.image.origin]) {
                short_lines.insert(adr_at % 1024 / 4);
                long_lines.insert(adr_at % 4096 / 16);
            }
        }
        CHECK(short_lines.size() == 256);
        CHECK(long_lines.size() == 256);
    }
}

TEST_CASE("before a reset, every line of a cache is left with an instruction that was patched") {
    Random random(1);
    const DryRun dry_run = run_whole(patches_before_reset(sim::MemoryMap({}), random));
    std::map<unsigned, std::optional<unsigned>> patched_line_in_row;
    for (const Step& step : dry_run.steps) {
        const unsigned line = step.address / 16U;
        std::optional<unsigned>& held = patched_line_in_row[line % 64];
        const Word first_adr = dry_run.image.words[step.address + 1U - dry_run.image.origin];
        if (step.instruction.size() == 2 && step.instruction.adr != first_adr) {
            held = line;
        } else if (held != line) {
            held.reset();
        }
    }
    CHECK(std::ranges::count_if(patched_line_in_row,
                                [](const auto& row) { return row.second.has_value(); }) == 64);
}

TEST_CASE("a patch comes right behind a store at each distance from it") {
    Random random(1);
    for (unsigned n = 0; n < aliased_store_programs; ++n) {
        const std::vector<Step> steps = run_whole(aliased_store(n, random)).steps;
        REQUIRE(steps.size() == 2 + 3 * 6);
        CHECK(steps[2].write.value().address == steps[3].write.value().address + (32U << n));
        CHECK(steps[3].write.value().address == steps[4].address + 1);
    }
}

TEST_CASE("a patched jump goes three times to one place and then to another") {
    Random random(1);
    std::vector<Word> targets;
    for (const Step& step : run_whole(patched_jump(random)).steps) {
        if (step.instruction.operation().group == Group::Jump) {
            CHECK(step.after.pr == step.instruction.adr);
            targets.push_back(step.after.pr);
        }
    }
    REQUIRE(targets.size() == 4);
    CHECK(std::ranges::count(targets, targets.front()) == 3);
}

} // namespace
} // namespace comet2::check
