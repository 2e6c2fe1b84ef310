// Lists the tests. Each uses only what earlier ones cover, so a core that is half built passes the
// first stages.
#include "sim/suite/test_plan.hpp"

#include "sim/stimulus/cache_programs.hpp"
#include "sim/stimulus/hazard_programs.hpp"
#include "sim/stimulus/pointer_programs.hpp"
#include "sim/stimulus/special_cases.hpp"
#include "sim/suite/hardware.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace comet2::check {
namespace {

using enum Opcode;

class TestPlan {
public:
    explicit TestPlan(const CoreCapabilities& capabilities)
        : capabilities_(capabilities), map_(capabilities.traits) {}

    std::vector<Stage> write() {
        // Everything else depends on the first of these: LAD, unless only a store can be seen.
        add_stage("load-store", capabilities_.has_retire_ports
                                    ? std::vector{LAD, ST, LD, LD_R, NOP}
                                    : std::vector{ST, LAD, LD, LD_R, NOP});
        add_stage("arithmetic", members_of({Group::Arithmetic}));
        add_stage("logic", members_of({Group::Logic, Group::Compare}));
        add_stage("shifts", members_of({Group::Shift}));
        add_stage("jumps", {JUMP, JZE, JNZ, JMI, JPL, JOV});
        add_stage("stack", members_of({Group::Stack, Group::Call}));
        add_stage("svc", {SVC});
        add_hazard_program("return to the OS", TestKind::Plain, 4,
                           std::bind_front(returning_program, map_))
            .needs_svc_ports = true;
        if (capabilities_.dialect.multiply_divide) {
            add_stage("muldiv", members_of({Group::MultiplyDivide}));
        }
        if (capabilities_.dialect.gr8_is_sp) {
            add_gr8_tests();
        }
        if (capabilities_.exact) {
            add_illegal_words();
        }
        add_hazards();
        add_stress_stage("stalls", TestKind::Stalls, 24);
        add_stress_stage("reset", TestKind::Reset, 1);
        add_hazard_program("patched code", TestKind::Reset, 1,
                           std::bind_front(patches_before_reset, map_));
        add_hardware_rules();
        return std::move(stages_);
    }

private:
    static std::vector<Opcode> members_of(std::initializer_list<Group> groups) {
        std::vector<Opcode> members;
        for (const Operation& operation : operations) {
            if (std::ranges::count(groups, operation.group) > 0) {
                members.push_back(operation.opcode);
            }
        }
        return members;
    }

    Test& add(Test test) { return stages_.back().tests.emplace_back(std::move(test)); }

    void add_vectors(Opcode opcode, std::string_view topic, TestKind kind, auto vector_set) {
        add({.name = fmt::format("{} {}", name_of(opcode), topic),
             .kind = kind,
             .needs_svc_ports = opcode == SVC,
             .subject = opcode,
             .vectors = [=, capabilities = capabilities_](Random& random) {
                 return vector_set(opcode, capabilities, random);
             }});
    }

    /// Random programs of the instructions covered so far.
    Test& add_random(std::string name, TestKind kind, unsigned programs, Constraints constraints) {
        const auto make = [constraints, covered = covered_, capabilities = capabilities_](
                              const OpcodeSet& sound, unsigned, Random& random) {
            Constraints now = constraints;
            for (const Opcode opcode : covered) {
                if (sound.has(opcode)) {
                    now.opcodes.add(opcode);
                }
            }
            return random_program(now, capabilities, random);
        };
        // A small memory takes only short programs, so it gets more of them.
        programs *= std::clamp(1024 / map_.words(), 1U, 4U);
        return add({.name = std::move(name), .kind = kind, .programs = programs, .program = make});
    }

    /// Directed programs, each moved to suit the core.
    Test& add_placed(std::string name, TestKind kind, unsigned programs,
                     decltype(Test::program) make) {
        return add(
            {.name = std::move(name),
             .kind = kind,
             .programs = programs,
             .program = [make, map = map_](const OpcodeSet& sound, unsigned n, Random& random) {
                 return placed(make(sound, n, random), map,
                               sound.has(JUMP) ? Jumping::Freely : Jumping::Never);
             }});
    }

    /// Programs that are numbered, so that every seed gives each of them.
    Test& add_series(std::string name, TestKind kind, unsigned programs,
                     std::function<TestProgram(unsigned, Random&)> make) {
        return add_placed(
            std::move(name), kind, programs,
            [make](const OpcodeSet&, unsigned n, Random& random) { return make(n, random); });
    }

    Test& add_hazard_program(std::string name, TestKind kind, unsigned programs,
                             std::function<TestProgram(Random&)> make) {
        return add_series(std::move(name), kind, programs,
                          [make](unsigned, Random& random) { return make(random); });
    }

    /// A stage that brings in new instructions.
    void add_stage(std::string name, const std::vector<Opcode>& opcodes) {
        stages_.push_back({std::move(name)});
        covered_.insert(covered_.end(), opcodes.begin(), opcodes.end());
        for (const Opcode opcode : opcodes) {
            add_vectors(opcode, "values", TestKind::Plain, value_vectors);
        }
        for (const Opcode opcode : opcodes) {
            if (find_operation(opcode)->form != Form::None) {
                add_vectors(opcode, "registers", TestKind::Plain, register_vectors);
            }
        }
        add_flag_tests();
        for (const Opcode opcode : opcodes) {
            add_vectors(opcode, "addresses", TestKind::Addresses, address_vectors);
        }
        add_random("random programs", TestKind::Plain, 6,
                   {.features = Variables | Branches | Loops | Pushes | Calls | Services,
                    .length = 500,
                    .is_spaced = true})
            .needs_svc_ports = opcodes.front() == SVC;
    }

    /// These wait for an instruction that can set OF, and perhaps for jumps that can show it.
    void add_flag_tests() {
        if (std::ranges::count(covered_, capabilities_.has_retire_ports ? ADDL : JOV) == 0) {
            return;
        }
        for (; flags_tested_ < covered_.size(); ++flags_tested_) {
            if (const Opcode opcode = covered_[flags_tested_];
                opcode != SVC || capabilities_.exact) {
                add_vectors(opcode, "flags", TestKind::Plain, flag_vectors);
            }
        }
    }

    void add_gr8_tests() {
        stages_.push_back({"gr8"});
        for (const Opcode opcode : covered_) {
            if (find_operation(opcode)->form != Form::None) {
                add_vectors(opcode, "GR8", TestKind::Addresses, gr8_vectors);
            }
        }
    }

    void add_illegal_words() {
        stages_.push_back({"illegal"});
        add({.name = "unknown opcodes",
             .subject = Illegal,
             .vectors = [capabilities = capabilities_](Random& random) {
                 return illegal_vectors(capabilities, random);
             }});
        for (const Opcode opcode : covered_) {
            add_vectors(opcode, "fields", TestKind::Plain, field_vectors);
        }
    }

    /// Each test adds one feature, so the first to fail says which hazard it is.
    void add_hazards() {
        stages_.push_back({"hazards"});
        const auto add_mix = [&](std::string name, unsigned features) -> Test& {
            return add_random(std::move(name), TestKind::Hazards, 12,
                              {.features = Loops | features, .length = 400});
        };
        add_mix("dependent registers", 0);
        add_mix("store then load", Variables);
        add_mix("flags then jump", Variables | Branches);
        add_mix("stack", Variables | Pushes | MovesOfSp);
        add_mix("calls", Variables | Branches | Pushes | Calls).measures_cpi = true;
        add_hazard_program("deep recursion", TestKind::Hazards, 24, deep_recursion);
        add_mix("path not taken", Branches | Pushes | Calls | Traps);
        add_mix("computed jumps", Branches | ComputedJumps);
        add_placed("fresh pointers", TestKind::Hazards, fresh_pointer_programs(capabilities_),
                   std::bind_front(fresh_pointers, capabilities_));
        add_hazard_program("a long dependent run", TestKind::Hazards, 1,
                           std::bind_front(long_dependent_run, map_));
        add_hazard_program("moved returns", TestKind::Hazards, 240, moved_return);
        if (capabilities_.exact) {
            add_hazard_program("moved returns with stray bits", TestKind::Hazards, 16,
                               moved_return_with_stray_field);
        }
        add_hazard_program("overlapping jumps", TestKind::Hazards, 24, overlapping_jumps);
        add_mix("distant code", Branches | Calls | Gaps);
        add_mix("SVC", Variables | Pushes | Services).needs_svc_ports = true;
        add_mix("self-modifying code", Variables | Patches);
        add_mix("SVC over code", Services | Patches).needs_svc_ports = true;
        add_hazard_program("patches in a row", TestKind::Hazards, 60, patches_in_a_row);
        add_hazard_program("patched jumps", TestKind::Hazards, 24, patched_jump);
        add_hazard_program("SVC over a tiny program", TestKind::Hazards, 80,
                           std::bind_front(service_over_tiny_program, capabilities_.dialect))
            .needs_svc_ports = true;
        add_hazard_program("SVC over every line", TestKind::Hazards, 1,
                           std::bind_front(service_over_every_line, capabilities_.dialect, map_))
            .needs_svc_ports = true;
        add_hazard_program("aliased code", TestKind::Hazards, 100, aliased_routines);
        add_series("aliased stores", TestKind::Hazards, aliased_store_programs, aliased_store);
        add_hazard_program("code on the stack", TestKind::Hazards, 16, code_on_the_stack);
        add_series("code across #FFFF", TestKind::Hazards, 32,
                   std::bind_front(wrapping_program, map_));
        add_series("every word of memory", TestKind::Hazards, memory_sweep_parts,
                   std::bind_front(memory_sweep, map_));
        add_random("random programs", TestKind::Hazards, 40, {.length = 500});
    }

    /// A stage that runs what has been covered in harder conditions.
    void add_stress_stage(std::string name, TestKind kind, unsigned vectors) {
        stages_.push_back({name});
        for (const Opcode opcode : covered_) {
            add_vectors(
                opcode, name, kind,
                [vectors](Opcode subject, const CoreCapabilities& capabilities, Random& random) {
                    return sample_vectors(subject, vectors, capabilities, random);
                });
        }
        if (capabilities_.exact) {
            add({.name = "illegal " + name,
                 .kind = kind,
                 .subject = Illegal,
                 .vectors = [vectors, capabilities = capabilities_](Random& random) {
                     std::vector<TestVector> some = illegal_vectors(capabilities, random);
                     some.resize(vectors);
                     return some;
                 }});
        }
        add_hazard_program("aliased code", kind, 12, aliased_routines);
        add_random("random programs", kind, kind == TestKind::Stalls ? 50 : 20,
                   {.length = kind == TestKind::Stalls ? 500U : 100U});
    }

    void add_hardware_rules() {
        using enum sim::HardwareFinding::Kind;
        stages_.push_back({std::string(hardware_stage)});
        for (const auto kind : {SeveralDrivers, CombinationalLoop}) {
            add({.name = std::string(name_of(kind)), .forbidden = kind});
        }
    }

    const CoreCapabilities& capabilities_;
    sim::MemoryMap map_;
    std::vector<Stage> stages_;
    std::vector<Opcode> covered_;
    std::size_t flags_tested_ = 0; ///< So many of `covered_`.
};

} // namespace

std::vector<Stage> suite(const CoreCapabilities& capabilities) {
    return TestPlan(capabilities).write();
}

std::vector<std::string> stage_names(const Dialect& dialect, bool exact) {
    std::vector<std::string> names;
    for (const Stage& stage : suite({.dialect = dialect, .exact = exact})) {
        names.push_back(stage.name);
    }
    return names;
}

} // namespace comet2::check
