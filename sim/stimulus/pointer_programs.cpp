// Pairs a producer, which sets a GR, with a user, which takes that GR as its index.
#include "sim/stimulus/pointer_programs.hpp"

#include "sim/stimulus/directed.hpp"

namespace comet2::check {
namespace {

using enum Opcode;

/// A pipeline may have the result of each of these in a different stage.
enum class Producer : std::uint8_t { Lad, Load, Pop, Copy, WithMemory, WithRegister, Shift, Any };

struct Pairing {
    Producer producer;
    unsigned gap = 0; ///< The instructions between the two.
};

/// Each row is one program, and so is short enough for a small memory.
constexpr std::array<std::array<Pairing, 3>, 3> pairings{{
    {{{Producer::Lad}, {Producer::Load}, {Producer::Pop}}},
    {{{Producer::Copy}, {Producer::WithMemory}, {Producer::WithRegister}}},
    {{{Producer::Shift}, {Producer::Any, 1}, {Producer::Any, 2}}},
}};

Producer producer_kind(const Operation& operation) {
    switch (operation.opcode) {
    case LAD: return Producer::Lad;
    case LD: return Producer::Load;
    case POP: return Producer::Pop;
    case LD_R: return Producer::Copy;
    default: break;
    }
    if (operation.group == Group::Shift) {
        return Producer::Shift;
    }
    return has_adr(operation.form) ? Producer::WithMemory : Producer::WithRegister;
}

std::vector<Opcode> index_users(const CoreCapabilities& capabilities) {
    const OpcodeSet all = all_opcodes(capabilities);
    std::vector<Opcode> users;
    for (const Operation& operation : operations) {
        if (has_adr(operation.form) && all.has(operation.opcode)) {
            users.push_back(operation.opcode);
        }
    }
    return users;
}

/// What a GR must hold before a producer, and the producer's operand.
struct Recipe {
    Value before;
    Value operand;
};

/// A shift, a multiplication or a division cannot make a label's address: it makes something else.
Recipe recipe_for(Opcode producer, Value wanted, Random& random) {
    const unsigned step = random.between(1, 0x3F);
    switch (producer) {
    case SUBA:
    case SUBL:
    case SUBA_R:
    case SUBL_R: return {at(wanted.label, static_cast<int>(wanted.offset + step)), number(step)};
    case AND:
    case AND_R: return {number(0xFFFF), wanted};
    case SLA:
    case SLL: return {number(wanted.offset / 2), number(1)};
    case SRA:
    case SRL: return {number(wanted.offset * 2), number(1)};
    default: return {number(0), wanted};
    }
}

class PointerProgram {
public:
    PointerProgram(Opcode user, bool has_zero_adr, Random& random)
        : user_(*find_operation(user)), has_zero_adr_(has_zero_adr), random_(random),
          top_(program_.mark()) {}

    void add_pair(Opcode producer, unsigned gap) {
        const unsigned x = random_.between(3, 6);
        const Label behind = program_.new_label();
        const Value address = address_for_user(behind);
        // The user is aimed, so its `adr` is whatever the index falls short by.
        const unsigned adr = has_zero_adr_ ? 0 : 2 * random_.between(1, 0x7F);
        Value index = address;
        index.offset = static_cast<Word>(index.offset - adr);
        const Opcode opcode = user_.opcode;
        const bool needs_number = find_operation(producer)->group == Group::Shift;

        prepare_user();
        produce(producer, x,
                needs_number && index.label != no_label ? number(2 * random_.between(1, 0x7F))
                                                        : index);
        for (unsigned n = 0; n < gap; ++n) {
            program_.add(NOP);
        }
        program_.add(opcode, 1, address, x);
        if (user_.group == Group::Jump) {
            program_.add(LAD, 1, number(random_.word()));
        }
        program_.define(behind);
        if (opcode == PUSH || opcode == CALL) {
            program_.add(POP, 1);
        }
        if (opcode != ST && opcode != SVC) {
            show_gr1(program_);
        }
    }

    /// The count of rounds is in memory, since an SVC need not keep the registers.
    TestProgram finish() {
        const Value rounds = constant(number(2));
        program_.add(LD, 7, rounds);
        program_.add(SUBA, 7, constant(number(1)));
        program_.add(ST, 7, rounds);
        program_.add(JNZ, 0, at(top_));
        program_.stop();
        for (const auto& [label, value] : constants_) {
            program_.define(label);
            program_.constant(value);
        }
        place_anywhere(program_, random_);
        return std::move(program_);
    }

private:
    Value constant(Value value) {
        return at(constants_.emplace_back(program_.new_label(), value).first);
    }

    /// The numbers are even, so that a shift can make them.
    Value address_for_user(Label behind) {
        constexpr Word set_leds = 0x10;
        if (user_.group == Group::Jump || user_.opcode == CALL) {
            return at(behind);
        }
        if (user_.opcode == ST || reads_operand(user_)) {
            return constant(number(random_.word()));
        }
        const unsigned most = user_.group == Group::Shift ? 7 : 0x1FFF;
        return number(user_.opcode == SVC ? set_leds : 2 * random_.between(1, most));
    }

    /// A jump is then taken, unless the producer changes FR.
    void prepare_user() {
        const Opcode opcode = user_.opcode;
        program_.add(LAD, 1, number(random_.word()));
        if (opcode == SVC) {
            program_.add(LAD, 2, number(random_.word()));
        } else if (user_.group == Group::Jump && opcode != JUMP) {
            const bool needs_carry = opcode == JZE || opcode == JOV;
            program_.add(LAD, 7, number(needs_carry ? 0x8000 : opcode == JMI ? 0x4000 : 1));
            program_.add(ADDL_R, 7, 7);
        }
    }

    void produce(Opcode producer, unsigned x, Value wanted) {
        const Operation& operation = *find_operation(producer);
        const auto [before, operand] = recipe_for(producer, wanted, random_);
        program_.add(LAD, x, before);
        if (producer == POP) {
            program_.add(PUSH, 0, operand);
            program_.add(POP, x);
        } else if (operation.form == Form::R1R2) {
            program_.add(LAD, 7, operand);
            program_.add(producer, x, 7);
        } else {
            program_.add(producer, x, reads_operand(operation) ? constant(operand) : operand);
        }
    }

    const Operation& user_;
    bool has_zero_adr_;
    Random& random_;
    TestProgram program_;
    Label top_;
    std::vector<std::pair<Label, Value>> constants_;
};

Opcode pick_producer(Producer kind, const OpcodeSet& sound, Random& random) {
    std::vector<Opcode> choices;
    for (const Operation& operation : operations) {
        // Multiply and divide come in by `Any` alone, or they would often spoil an `adr` of 0.
        const bool is_of_kind =
            producer_kind(operation) == kind && operation.group != Group::MultiplyDivide;
        if (operation.sets_r && sound.has(operation.opcode) &&
            (is_of_kind || kind == Producer::Any)) {
            choices.push_back(operation.opcode);
        }
    }
    return choices.empty() ? LAD : random.pick(choices);
}

} // namespace

unsigned fresh_pointer_programs(const CoreCapabilities& capabilities) {
    return static_cast<unsigned>(index_users(capabilities).size() * 2 * pairings.size());
}

TestProgram fresh_pointers(const CoreCapabilities& capabilities, const OpcodeSet& sound, unsigned n,
                           Random& random) {
    const std::vector<Opcode> users = index_users(capabilities);
    const Opcode user = users[n % users.size()];
    const std::size_t variant = n / users.size();
    PointerProgram program(sound.has(user) ? user : LAD, variant % 2 == 0, random);
    for (const auto& [producer, gap] : pairings[variant / 2 % pairings.size()]) {
        program.add_pair(pick_producer(producer, sound, random), gap);
    }
    return program.finish();
}

} // namespace comet2::check
