// Unrolls a core from power-up, with the system behaving as it does in lockstep.
#include "sim/prove/real_run.hpp"

namespace comet2::prove {
namespace {

/// The prologue is in a ROM of 32 words, at an address that is unlikely to mean anything to a core.
constexpr Word rom_address = 0x5A40;
constexpr std::size_t rom_address_bits = 5;

// The services that lockstep answers when there is no input.
constexpr Word read_line = 1;
constexpr Word write_line = 2;
constexpr Word set_leds = 0x10;
constexpr Word read_buttons = 0x11;
constexpr Word wait = 0x12;

Bit is_in_rom(const Bits& address) {
    return equal(std::span(address).subspan(rom_address_bits), rom_address >> rom_address_bits);
}

/// No line is left to read, and no button is pressed.
void serve(Memory& memory, const Call& call, Bit happens) {
    const Bit reads_line = equal(call.number, read_line);
    memory.write(choose(reads_line, call.gr2, call.gr1), Bits(16, reads_line),
                 happens & (reads_line | equal(call.number, read_buttons)));
}

Bit can_be_served(const Call& call, const Memory& memory, Bit happens) {
    const Bit is_short_line = !any_of(slice(memory.read(call.gr2, happens), 4, 12));
    const Bit is_answered =
        equal(call.number, read_line) | (equal(call.number, write_line) & is_short_line) |
        equal(call.number, set_leds) | equal(call.number, read_buttons) | equal(call.number, wait);
    return but_not(is_answered, is_in_rom(call.gr1) | is_in_rom(call.gr2));
}

} // namespace

RealRun::RealRun(const Subject& subject, unsigned instructions, unsigned stalls)
    : subject_(subject), stalls_(stalls),
      system_{subject.netlist, subject.netlist.at_power_up(), Memory(16, logic_)},
      first_memory_(system_.memory), boot_sp_(logic_.inputs(16)) {
    add_prologue();
    add_instructions(instructions);
    // With stalls, a pipeline's write can be any number of cycles ahead of a retirement.
    const std::optional<unsigned> lead = subject.habits.lead;
    monitor_.emplace(effects_, Ownership{lead && (stalls == 0 || lead <= 1U) ? *lead : ~0U});
    run_prologue();
}

void RealRun::run_until(unsigned cycles) {
    for (; cycles_ < cycles; ++cycles_) {
        clock();
    }
}

Bit RealRun::is_ever_set(Literal wire) const {
    Bit is_set = false;
    for (const auto& [counts, values] : nodes_) {
        is_set |= counts & (values[wire / 2] ^ (wire % 2 != 0));
    }
    return is_set;
}

Witness RealRun::witness(const Solution& solution) const {
    Witness witness = witness_of(solution, chosen(), first_memory_);
    witness.needs_stalls = solution[any_of(stalled_)];
    return witness;
}

void RealRun::add_prologue() {
    const Bits fr = logic_.inputs(3);
    Bits first(16);
    Bits second(16);
    for (unsigned bits = 0; bits < 8; ++bits) {
        const auto [one, other] = addends_for(Flags::from_bits(bits));
        first = choose(equal(fr, bits), constant(one), first);
        second = choose(equal(fr, bits), constant(other), second);
    }
    std::vector<std::pair<Instruction, Bits>> lines{
        {{Opcode::LAD, 0}, first}, {{Opcode::LAD, 1}, second}, {{Opcode::ADDL_R, 0, 1}, {}}};
    for (std::uint8_t r = 0; r < general_registers; ++r) {
        lines.push_back({{Opcode::LAD, r}, logic_.inputs(16)});
    }
    lines.push_back({{Opcode::JUMP}, logic_.inputs(16)});

    Memory memory(16);
    Word address = rom_address;
    for (const auto& [instruction, adr] : lines) {
        for (const Bits& word : {constant(instruction.first_word()), adr}) {
            if (!word.empty()) {
                memory.write(constant(address), word);
                rom_.write(constant(address++, rom_address_bits), word);
            }
        }
    }
    MachineState state{Bits(128), constant(rom_address), boot_sp_, Bits(3)};
    Bits known = bits_of(known_at_reset);
    for (prologue_ = 0; prologue_ < lines.size(); ++prologue_) {
        effects_.push_back(subject_.specification.step(state, known, memory));
        state = effects_.back().after;
        known = effects_.back().compared;
    }
}

void RealRun::add_instructions(unsigned count) {
    Memory memory = first_memory_;
    for (unsigned n = 1; n <= count; ++n) {
        const Effect effect =
            subject_.specification.step(effects_.back().after, effects_.back().compared, memory);
        const Bit is_last = n == count;
        is_assumed_ &=
            effect.is_defined & implies(effect.is_illegal, is_last) & !is_in_rom(effect.before.pr) &
            !is_in_rom(plus_one(effect.before.pr)) &
            implies(effect.reads | effect.writes, !is_in_rom(effect.address)) &
            implies(effect.calls, can_be_served(effect.call, memory, effect.calls) | is_last);
        memory.write(effect.address, effect.stored, effect.writes);
        serve(memory, effect.call, effect.calls);
        effects_.push_back(effect);
    }
}

void RealRun::run_prologue() {
    clock(true);
    clock(true);
    const unsigned patience = subject_.habits.start_delay + 64 * subject_.habits.usual;
    for (unsigned n = 0; n < patience && monitor_->has_retired(prologue_) == false; ++n) {
        clock();
    }
}

void RealRun::clock(bool reset) {
    const bool may_stall = stalls_ > 0 && monitor_->has_retired(prologue_ - 1) != false;
    stalled_.push_back(may_stall ? logic_.input() : false);

    const Bit reads_rom = system_.is_reading & is_in_rom(system_.read_address);
    const Bits noise =
        choose(reads_rom, rom_.read(slice(system_.read_address, 0, rom_address_bits)),
               constant(random_.word()));
    system_.is_reading = but_not(system_.is_reading, reads_rom);
    const Activity activity = system_.clock({.reset = reset,
                                             .ready = !stalled_.back(),
                                             .may_answer = is_waiting_,
                                             .read_data = system_.read_data(noise),
                                             .boot_pr = constant(rom_address),
                                             .boot_sp = boot_sp_});
    is_waiting_ = but_not(activity.calls, activity.is_answered);
    serve(system_.memory, activity.call, activity.is_answered);
    if (monitor_->has_retired(1) != false) {
        nodes_.emplace_back(!monitor_->is_finished(), system_.core.nodes);
    }
    monitor_->watch(activity);
}

} // namespace comet2::prove
