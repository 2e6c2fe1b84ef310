// A cause is believed when simple programs fail, and then all pass once it has been taken away.
#include "sim/suite/hints/common_cause.hpp"

#include "comet2/base/translate.hpp"

#include <fmt/core.h>

#include <bit>
#include <set>

namespace comet2::check {
namespace {

using enum Opcode;

constexpr unsigned simple_programs = 6;
constexpr std::uint64_t power_ups_tried = 12;

struct MemoryFault {
    OtherMemory memory;
    const char* english;
};

constexpr std::array<MemoryFault, 5> memory_faults{{
    {OtherMemory::AnswersAtOnce,
     tr_later("the core takes mem_rdata in the same cycle as it asks for the word; the word comes "
              "in the next cycle")},
    {OtherMemory::AnswersInTwoCycles,
     tr_later("the core takes mem_rdata too late; the word is there only in the cycle after the "
              "read is accepted")},
    {OtherMemory::AnswersInThreeCycles,
     tr_later("the core takes mem_rdata too late; the word is there only in the cycle after the "
              "read is accepted")},
    {OtherMemory::HoldsItsWord,
     tr_later("the core needs mem_rdata to keep its word; the word is there only in the cycle "
              "after the read is accepted")},
    {OtherMemory::ReadsWithoutValid,
     tr_later("the core needs a memory that reads at mem_addr in every cycle; ours reads only when "
              "mem_valid is 1")},
}};

Sentence pointer_to_adapt(const Laboratory& laboratory) {
    return {tr_later("if that is by design, 'comet2 adapt {0}' describes the core as it is"),
            {laboratory.harness().core.name}};
}

std::size_t failures_in(const Laboratory& laboratory, const std::vector<TestProgram>& programs,
                        std::uint64_t seed, bool stalls = false) {
    return std::ranges::count_if(programs, [&](const TestProgram& program) {
        return !laboratory.passes({program, seed++, stalls});
    });
}

std::optional<Cause> unreset_state(const Laboratory& laboratory, std::uint64_t failing_seed) {
    const std::vector<TestProgram> programs = laboratory.samples(ST, simple_programs);
    std::optional<std::uint64_t> good;
    std::optional<std::uint64_t> bad;
    for (std::uint64_t n = 0; n < power_ups_tried && !(good && bad); ++n) {
        const std::uint64_t seed = failing_seed + n;
        (laboratory.powered_up_by(seed).passes({programs[0], failing_seed}) ? good : bad) = seed;
    }
    if (!good || !bad || failures_in(laboratory.powered_up_by(*good), programs, 1) > 0 ||
        failures_in(laboratory.powered_up_by(*bad), programs, 1) < programs.size() / 2) {
        return std::nullopt;
    }
    return Cause{"reset",
                 {{tr_later("the same programs pass or fail according to the core's state at "
                            "power-up; reset must set every register that controls the core")}},
                 [lucky = laboratory.powered_up_by(*good)](const Incident& incident) {
                     return incident.passes_in(lucky);
                 }};
}

/// The address of the first read, or of the first write.
std::optional<Word> first_request(const Laboratory& laboratory, const TestCase& test, bool writes) {
    std::optional<Word> address;
    laboratory.run(test, [&](const sim::Cycle& cycle) {
        const sim::Pins& pins = cycle.pins;
        if (!address && !pins.rst && pins.mem_valid && pins.mem_write == writes) {
            address = pins.mem_addr;
        }
    });
    return address;
}

/// Looks for what stops even LAD and ST, and for a system in which they work.
class InterfaceInquiry {
public:
    InterfaceInquiry(const Laboratory& laboratory, std::uint64_t seed)
        : native_(laboratory), bus_(laboratory.without_retire_ports()), seed_(seed) {}

    std::optional<Cause> cause() {
        if (!bus_.passes_all(programs_of(bus_, ST), seed_)) {
            look_at_the_first_fetch();
            if (!bus_.passes_all(programs_of(bus_, ST), seed_) && !find_memory()) {
                return std::nullopt;
            }
        }
        const bool stops_everything = !cause_.hint.empty();
        const std::optional<Word> sp = fixed_sp();
        if (sp) {
            add("boot_sp", {tr_later("the stack begins at the same address whatever boot_sp is; "
                                     "reset must load SP from boot_sp")});
        }
        if (cause_.hint.empty()) {
            return wrong_retire_ports();
        }
        cause_.hint.push_back(pointer_to_adapt(native_));
        cause_.explains = [=, has_memory_fault = has_memory_fault_, start = start_,
                           shows_sp =
                               native_.capabilities().has_retire_ports](const Incident& incident) {
            return has_memory_fault || (stops_everything && start != incident.boot_pr) ||
                   (sp && incident.boot_sp != sp && (shows_sp || incident.uses_stack));
        };
        return cause_;
    }

private:
    void add(std::string_view name, Sentence sentence) {
        cause_.name = cause_.name.empty() ? name : cause_.name;
        cause_.hint.push_back(std::move(sentence));
    }

    /// Ordinary tests, moved to where the core can run them.
    std::vector<TestProgram> programs_of(const Laboratory& laboratory, Opcode opcode) const {
        Random random(1);
        std::vector<TestProgram> programs;
        for (TestVector& test_vector :
             sample_vectors(opcode, simple_programs, laboratory.capabilities(), random)) {
            const Word base = start_.value_or(0);
            if (start_ || is_narrow_) {
                test_vector.operand = static_cast<Word>(base + 0xE0 + programs.size());
            }
            programs.push_back(program_for(test_vector, {}, laboratory.capabilities()));
            if (start_ || is_narrow_) {
                programs.back().place(no_label, base);
            }
        }
        return programs;
    }

    void look_at_the_first_fetch() {
        std::vector<std::pair<Word, Word>> starts; // Asked for, and made.
        TestProgram program = bus_.samples(ST, 1)[0];
        for (const Word origin : {0xFF80, 0xAA21, 0x5542}) {
            program.origin = origin;
            if (const std::optional<Word> first = first_request(bus_, {program, seed_}, false)) {
                starts.emplace_back(origin, *first);
            }
        }
        if (starts.size() < 3) {
            return;
        }
        const Word first = starts[0].second;
        const auto mask = static_cast<Word>(std::bit_ceil(first + 1U) - 1);
        const auto is_fixed = [&](const auto& start) { return start.second == first; };
        const auto is_cut = [&](const auto& start) { return start.second == (start.first & mask); };
        if (std::ranges::all_of(starts, is_fixed)) {
            start_ = first;
            const bool is_chosen = first_request(bus_, {program, seed_ + 1}, false) == first;
            add("boot_pr",
                {is_chosen ? tr_later("the core starts at {0} whatever boot_pr is; reset "
                                      "must load PR from boot_pr")
                           : tr_later("the core starts wherever PR points at power-up; "
                                      "reset must load PR from boot_pr"),
                 {hex(first)}});
        } else if (mask != 0xFFFF && std::ranges::all_of(starts, is_cut)) {
            is_narrow_ = true;
            add("address range",
                {tr_later("the core drops the upper bits of an address: for {0} it reads {1}; an "
                          "address has 16 bits"),
                 {hex(starts[0].first), hex(first)}});
        }
    }

    bool find_memory() {
        const std::vector<TestProgram> programs = programs_of(bus_, ST);
        for (const MemoryFault& fault : memory_faults) {
            if (bus_.with(fault.memory).passes_all(programs, seed_)) {
                bus_ = bus_.with(fault.memory);
                native_ = native_.with(fault.memory);
                has_memory_fault_ = true;
                add("memory timing", {fault.english});
                return true;
            }
        }
        return false;
    }

    /// Where SP starts, if `boot_sp` has no say in it.
    std::optional<Word> fixed_sp() const {
        const bool shows_sp = native_.capabilities().has_retire_ports;
        const std::vector<TestProgram> programs = programs_of(bus_, PUSH);
        std::set<std::optional<Word>> seen;
        for (const TestProgram& program : programs) {
            std::optional<Word> sp;
            if (shows_sp) {
                native_.run({program, seed_}, [&](const sim::Cycle& cycle) {
                    if (!sp && !cycle.pins.rst && cycle.pins.retire_valid) {
                        sp = cycle.pins.retire_sp;
                    }
                });
            } else if (const auto written = first_request(bus_, {program, seed_}, true)) {
                sp = *written + 1;
            }
            seen.insert(sp);
            if (!sp || seen.size() > 1) {
                return std::nullopt;
            }
        }
        // `retire_sp` may be all that is wrong, or the address that PUSH writes to.
        const Word sp = **seen.begin();
        return !bus_.passes_all(programs, seed_) &&
                       bus_.with_stack_at(sp).passes_all(programs, seed_)
                   ? std::optional(sp)
                   : std::nullopt;
    }

    std::optional<Cause> wrong_retire_ports() const {
        const auto misleads = [&](const TestProgram& program) {
            const auto found = native_.run({program, seed_}).disagreement;
            return found && found->kind != sim::Disagreement::Kind::WronglyIllegal &&
                   (found->wrong & (sim::state_fr | sim::state_sp)) == 0 &&
                   found->step.instruction.opcode == LAD;
        };
        // These load every register, and store what they loaded.
        if (!native_.capabilities().has_retire_ports ||
            !std::ranges::all_of(programs_of(bus_, LAD), misleads) ||
            !bus_.passes_all(programs_of(bus_, LAD), seed_)) {
            return std::nullopt;
        }
        return Cause{"retire ports",
                     {{tr_later("simple programs store the right values, but the retire_ ports do "
                                "not show them; retire_valid is 1 for one cycle an instruction, "
                                "with the state after it and GR0 in the lowest bits")}},
                     [bus = bus_](const Incident& incident) { return incident.passes_in(bus); }};
    }

    Laboratory native_;
    Laboratory bus_;
    std::uint64_t seed_;
    Cause cause_;
    std::optional<Word> start_;
    bool is_narrow_ = false;
    bool has_memory_fault_ = false;
};

/// It explains the runs with stalls that pass on that memory.
Cause cause_in_ready(const Laboratory& eager, Hint hint) {
    return {"mem_ready", std::move(hint), [eager](const Incident& incident) {
                return incident.stalls && incident.passes_in(eager);
            }};
}

std::optional<Cause> ignored_ready(const Laboratory& laboratory) {
    const Laboratory eager = laboratory.with(OtherMemory::NeverShowsReady);
    for (const Opcode opcode : {ST, LD}) {
        const std::vector<TestProgram> programs = laboratory.samples(opcode, simple_programs);
        if (!eager.passes_all(programs, 1) || failures_in(laboratory, programs, 1, true) == 0) {
            return std::nullopt;
        }
    }
    return cause_in_ready(
        eager, {{tr_later("the core goes on even when mem_ready is 0; a request counts only at an "
                          "edge where mem_ready is 1, and must be held until then")},
                pointer_to_adapt(laboratory)});
}

/// The programs that test ST read nothing but their own instructions.
std::optional<Cause> fetch_that_ignores_ready(const Laboratory& laboratory) {
    const Laboratory eager = laboratory.with(OtherMemory::ServesRefusedReads);
    const std::vector<TestProgram> programs = laboratory.samples(ST, 2 * simple_programs);
    if (failures_in(eager, programs, 1, true) > 0 ||
        failures_in(laboratory, programs, 1, true) < simple_programs) {
        return std::nullopt;
    }
    return cause_in_ready(
        eager,
        {{tr_later("the core goes on with a fetch even when mem_ready is 0; a read must be held "
                   "until mem_ready is 1")}});
}

} // namespace

std::vector<Cause> common_causes(const Laboratory& laboratory,
                                 const std::vector<Incident>& incidents) {
    const std::uint64_t seed = incidents.front().seed;
    if (std::optional<Cause> cause = unreset_state(laboratory, seed)) {
        return {*std::move(cause)};
    }
    // The ports of a core with a comet2.toml are not those of which these hints speak.
    std::vector<Cause> causes;
    if (laboratory.harness().core.traits.is_described) {
        return causes;
    }
    if (std::optional<Cause> cause = InterfaceInquiry(laboratory, seed).cause()) {
        causes.push_back(*std::move(cause));
    }
    if (std::ranges::any_of(incidents, &Incident::stalls)) {
        for (const auto inquiry : {ignored_ready, fetch_that_ignores_ready}) {
            if (std::optional<Cause> cause = inquiry(laboratory)) {
                causes.push_back(*std::move(cause));
                break;
            }
        }
    }
    return causes;
}

bool depends_on_history(const Laboratory& laboratory, Opcode opcode, std::uint64_t seed) {
    if (opcode == Illegal || !find_operation(opcode)->sets_r) {
        return false;
    }
    const Laboratory bus = laboratory.without_retire_ports();
    const auto varies = [&](TestProgram program) {
        const auto subject = static_cast<std::size_t>(
            std::ranges::find(program.lines, Role::UnderTest, &Line::role) - program.lines.begin());
        // These change no register, and the compares are made to leave the same flags.
        const Line compare_self{.opcode = CPL_R, .r = 1, .x = 1};
        std::set<std::optional<Word>> stored;
        for (std::uint8_t r = 1; r <= 3; ++r) {
            const std::vector<Line> history{
                {.opcode = CPL, .r = r, .value = number(program.origin + r)},
                compare_self,
                {.opcode = LAD, .r = r, .x = r, .is_aimed = false}};
            if (const std::optional<TestProgram> longer =
                    with_lines(program, subject, history, bus.capabilities())) {
                const auto found = bus.run({*longer, seed}).disagreement;
                if (found && found->kind != sim::Disagreement::Kind::WrongWrite) {
                    return false;
                }
                stored.insert(found ? std::optional(found->pins.mem_wdata) : std::nullopt);
            }
        }
        return stored.size() > 1;
    };
    return std::ranges::count_if(bus.samples(opcode, simple_programs), varies) >= 2;
}

Hint hint_for_sensitivity(const sim::CoreType& core, Opcode witness) {
    std::vector<std::string> places;
    for (const sim::HardwareFinding& finding :
         core.hardware.value_or(std::vector<sim::HardwareFinding>())) {
        const std::string place = fmt::format("{}:{}", finding.file, finding.line);
        if (finding.kind == sim::HardwareFinding::Kind::IncompleteSensitivity &&
            std::ranges::count(places, place) == 0) {
            places.push_back(place);
        }
    }
    if (places.empty()) {
        return {};
    }
    std::string list = places[0];
    for (std::size_t n = 1; n < places.size(); ++n) {
        list += ", " + places[n];
    }
    return {
        {tr_later("with the same operands, the result of {0} depends on what ran before it; the "
                  "sensitivity list at {1} is incomplete, and such a block keeps an old value"),
         {name_of(witness), list}}};
}

} // namespace comet2::check
