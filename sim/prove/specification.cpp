// Evaluates the specification's netlist for one instruction.
#include "sim/prove/specification.hpp"

#include "base/host/installation.hpp"
#include "comet2/base/files.hpp"
#include "sim/prove/netlist/yosys.hpp"

#include <bit>

namespace comet2::prove {
namespace {

constexpr std::size_t state_set_size = std::bit_width(sim::whole_state);

/// `set_of` is asked about an instruction with two telltale registers, which then stand for
/// whatever the fields of `word` hold.
Bits with_fields_of(const Bits& word, const Operation& operation,
                    sim::StateSet (*set_of)(const Instruction&)) {
    constexpr std::uint8_t r = 6;
    constexpr std::uint8_t x = 7;
    const sim::StateSet set = set_of({.opcode = operation.opcode,
                                      .r = has_r(operation.form) ? r : std::uint8_t{0},
                                      .x = has_x(operation.form) ? x : std::uint8_t{0}});
    Bits bits = bits_of(set & ~(1U << r | 1U << x));
    for (unsigned n = 0; n < general_registers; ++n) {
        const bool can_be_x = n != 0 || operation.form == Form::R1R2;
        bits[n] |= Bit((set & 1U << r) != 0) & equal(slice(word, 4, 3), n);
        bits[n] |= Bit((set & 1U << x) != 0 && can_be_x) & equal(slice(word, 0, 3), n);
    }
    return bits;
}

} // namespace

Bits bits_of(sim::StateSet set) {
    return constant(set, state_set_size);
}

Bit Effect::is(Opcode opcode) const {
    if (opcode == Opcode::Illegal) {
        return is_illegal;
    }
    return but_not(equal(slice(word, 8, 8), static_cast<unsigned>(opcode)), is_illegal);
}

Bit Effect::is_any_of(std::span<const Opcode> opcodes) const {
    Bit is_one = false;
    for (const Opcode opcode : opcodes) {
        is_one |= is(opcode);
    }
    return is_one;
}

Specification::Specification(const check::CoreCapabilities& capabilities,
                             const std::atomic<bool>& stop)
    : netlist_(synthesise({.text = read_file(share_directory() / "sim/prove/rtl/comet2_spec.v"),
                           .top = "comet2_spec"},
                          {"reads", "writes", "calls", "address", "stored", "illegal", "new_gr",
                           "new_pr", "new_sp", "new_fr"},
                          stop)),
      is_exact_(capabilities.exact) {
    for (const Operation& operation : operations) {
        if (operation.exists_in(standard_dialect) &&
            (operation.opcode != Opcode::SVC || capabilities.has_svc_ports)) {
            opcodes_.push_back(operation.opcode);
        }
    }
    if (is_exact_) {
        opcodes_.push_back(Opcode::Illegal);
    }
}

Effect Specification::step(const MachineState& before, const Bits& known,
                           const Memory& memory) const {
    Netlist::State none;
    Ports inputs{{"gr", before.gr}, {"pr", before.pr}, {"sp", before.sp}, {"fr", before.fr}};
    inputs["word"] = memory.read(before.pr);
    inputs["adr"] = memory.read(plus_one(before.pr));
    Ports outputs = netlist_.clock(none, inputs);
    inputs["loaded"] = memory.read(outputs["address"], outputs["reads"][0]);
    outputs = netlist_.clock(none, inputs);

    Effect effect{
        .before = before,
        .word = inputs["word"],
        .adr = inputs["adr"],
        .operand = inputs["loaded"],
        .is_illegal = outputs["illegal"][0],
        .reads = outputs["reads"][0],
        .writes = outputs["writes"][0],
        .calls = outputs["calls"][0],
        .address = outputs["address"],
        .stored = outputs["stored"],
        .call = {outputs["address"], before.register_word(1), before.register_word(2)},
        .after = {outputs["new_gr"], outputs["new_pr"], outputs["new_sp"], outputs["new_fr"]},
    };
    add_rules(effect, known);
    return effect;
}

/// These are lockstep's rules, from sim/lockstep/state_set.hpp.
void Specification::add_rules(Effect& effect, const Bits& known) const {
    effect.known = known;
    effect.is_defined = effect.is_any_of(opcodes_);
    Bits open(state_set_size);
    for (const Operation& operation : operations) {
        const Bit is_this = effect.is(operation.opcode);
        const Bits read = with_fields_of(effect.word, operation, sim::read_by);
        const Bits written = with_fields_of(effect.word, operation, sim::written_by);
        // `adr` is 0 here, which is what leaves a shift's OF open.
        const Bits left_open = bits_of(sim::left_open_by({.opcode = operation.opcode}, {}));
        const Bit is_open = operation.group == Group::Shift ? !any_of(effect.address) : true;
        for (std::size_t n = 0; n < state_set_size; ++n) {
            effect.is_defined &= implies(is_this & read[n], known[n]);
            effect.known[n] |= is_this & written[n];
            open[n] |= is_this & is_open & left_open[n];
        }
        effect.has_adr |= is_this & has_adr(operation.form);
        if (!is_exact_) {
            const Bit has_stray_bits =
                but_not(any_of(slice(effect.word, 4, 4)), has_r(operation.form)) |
                but_not(any_of(slice(effect.word, 0, 4)), has_x(operation.form));
            effect.is_defined &= !(is_this & has_stray_bits);
        }
    }
    for (std::size_t n = 0; n < state_set_size; ++n) {
        effect.compared.push_back(but_not(effect.known[n], but_not(open[n], is_exact_)));
    }
}

} // namespace comet2::prove
