// A test vector tries one instruction once, from a chosen state, in the plainest program that can.
#pragma once

#include "sim/stimulus/dry_run.hpp"
#include "sim/stimulus/placement.hpp"
#include "sim/stimulus/random.hpp"

#include <span>

namespace comet2::check {

struct TestVector {
    /// Where its operand is, or where it jumps to.
    enum class Target : std::uint8_t { Nearby, Address, Itself, Next, Entry, NopBefore };

    Opcode opcode = Opcode::NOP;
    unsigned r = 0;
    unsigned x = 0;
    Word stray_bits = 0;

    Word r_value = 0;
    /// The word from memory, the stack or `r2`; or, for LAD, ST, a shift, PUSH and SVC, the
    /// effective address.
    Word operand = 0;
    Word index = 0;             ///< What GRx holds.
    std::optional<Flags> flags; ///< Before it.

    Word address = 0; ///< Where it stands.
    Word sp = initial_sp;
    unsigned depth = 0; ///< Where the first SP is fixed, so many pushes take the place of `sp`.
    int distance = 0;   ///< Words of space before its operand or target; negative to jump back.
    Target target = Target::Nearby;
    Word target_address = 0; ///< For `Target::Address`.
    unsigned repeats = 1;    ///< It stands so many times in a row.
    SpecialCase special_case = SpecialCase::None;

    /// Without `retire_` ports: the jump that shows a flag afterwards, in place of the registers.
    std::optional<Opcode> flag_observer;
    std::uint64_t seed = 0; ///< For whatever the above leaves open.
};

/// The setup instructions that a test vector's program depends on. Another choice tells their
/// faults from the subject's.
struct SetupChoice {
    Opcode loader = Opcode::LAD;       ///< Or LD.
    Opcode flag_setter = Opcode::ADDL; ///< Or ADDA or SLL.
    /// Loads every register, to see any that is changed by mistake, and keeps each instruction at a
    /// distance from those that it depends on, so that hazards are left to their own stage.
    bool is_roomy = true;
    /// It holds only for a subject of the `jumps` stage or a later one. Others never start by JUMP.
    Jumping jumping = Jumping::Freely;
};

/// The values of FR that an addition can leave: no result is both zero and negative.
inline constexpr std::array<Flags, 6> possible_flags{
    Flags::from_bits(0b000), Flags::from_bits(0b001), Flags::from_bits(0b010),
    Flags::from_bits(0b100), Flags::from_bits(0b101), Flags::from_bits(0b110)};

TestProgram program_for(const TestVector& test_vector, const SetupChoice& setup,
                        const CoreCapabilities& capabilities);

/// Whether its program runs straight through, wherever it stands, so that others can follow it.
bool can_be_chained(const TestVector& test_vector);
/// As many of the first of them as `chain_of` may be given.
std::span<const TestVector> first_chain(std::span<const TestVector> vectors,
                                        const CoreCapabilities& capabilities);
/// One program that runs these test vectors in turn. It saves powering up a core for each. Those
/// that differ only in their `flag_observer` are run once, with all of those jumps after it.
TestProgram chain_of(std::span<const TestVector> vectors, const SetupChoice& setup,
                     const CoreCapabilities& capabilities);

// The sets of test vectors that each instruction gets. In instruction_vectors.cpp.

/// Corner values and random ones.
std::vector<TestVector> value_vectors(Opcode opcode, const CoreCapabilities& capabilities,
                                      Random& random);
/// Every `r` with every `x`.
std::vector<TestVector> register_vectors(Opcode opcode, const CoreCapabilities& capabilities,
                                         Random& random);
/// GR8 as `r` and as `x`.
std::vector<TestVector> gr8_vectors(Opcode opcode, const CoreCapabilities& capabilities,
                                    Random& random);
/// Every FR before it, and the FR after it.
std::vector<TestVector> flag_vectors(Opcode opcode, const CoreCapabilities& capabilities,
                                     Random& random);
/// PR and SP where they carry into each upper bit, far operands and targets, and special cases.
std::vector<TestVector> address_vectors(Opcode opcode, const CoreCapabilities& capabilities,
                                        Random& random);
/// Bits set in the fields that it does not use, and in the top bit of those that it does.
std::vector<TestVector> field_vectors(Opcode opcode, const CoreCapabilities& capabilities,
                                      Random& random);
/// Every opcode that does not exist.
std::vector<TestVector> illegal_vectors(const CoreCapabilities& capabilities, Random& random);
/// A few of no special kind.
std::vector<TestVector> sample_vectors(Opcode opcode, unsigned count,
                                       const CoreCapabilities& capabilities, Random& random);

} // namespace comet2::check
