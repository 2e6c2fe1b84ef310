// Bits and words whose values are not known yet, as an and-inverter graph (AIG).
//
// An operation on constants gives a constant and adds nothing to the graph. So the same code
// simulates a circuit on plain values, and unrolls it for a solver.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace comet2::prove {

/// As in the AIGER format: twice a node's number, plus 1 if it is inverted. Node 0 is false.
using Literal = std::uint32_t;

class Logic;

struct Bit {
    Bit(bool value = false) : literal(value ? 1 : 0) {}
    Bit(Logic* owner, Literal number) : logic(number > 1 ? owner : nullptr), literal(number) {}

    bool is_constant() const { return literal <= 1; }
    /// Whether they are the same node. `equal` compares values.
    bool operator==(const Bit& other) const { return literal == other.literal; }

    Logic* logic = nullptr;
    Literal literal;
};

/// The lowest bit first.
using Bits = std::vector<Bit>;

class Logic {
public:
    /// An AND gate, or an input if `left` is 0. A gate comes after its operands.
    struct Node {
        Literal left = 0;
        Literal right = 0;

        bool is_input() const { return left == 0; }
        bool operator==(const Node&) const = default;
    };

    Logic() = default;
    Logic(const Logic&) = delete;
    Logic& operator=(const Logic&) = delete;

    /// A bit that the solver may choose.
    Bit input();
    Bits inputs(std::size_t width);

    Literal conjoin(Literal a, Literal b);

    const std::vector<Node>& nodes() const { return nodes_; }

private:
    Literal& slot_for(Node gate);

    std::vector<Node> nodes_{Node{}};
    /// A hash table of the gates, with 0 in its free slots. `std::unordered_map` would take most of
    /// the time of a proof.
    std::vector<Literal> slots_;
};

inline Bit operator!(Bit a) {
    return {a.logic, a.literal ^ 1};
}
inline Bit operator&(Bit a, Bit b) {
    if (a.is_constant() || b.is_constant()) {
        return a.literal == 0 || b.literal == 1 ? a : b;
    }
    return {a.logic, a.logic->conjoin(a.literal, b.literal)};
}
inline Bit operator|(Bit a, Bit b) {
    return !((!a) & (!b));
}
inline Bit operator^(Bit a, Bit b) {
    return (a & !b) | (b & !a);
}
inline Bit& operator&=(Bit& a, Bit b) {
    return a = a & b;
}
inline Bit& operator|=(Bit& a, Bit b) {
    return a = a | b;
}
inline Bit same(Bit a, Bit b) {
    return !(a ^ b);
}
/// `a`, unless `b`.
inline Bit but_not(Bit a, Bit b) {
    return a & !b;
}
inline Bit implies(Bit a, Bit b) {
    return !but_not(a, b);
}

/// `condition ? a : b`
Bit choose(Bit condition, Bit a, Bit b);
Bits choose(Bit condition, const Bits& a, const Bits& b);

Bits constant(std::uint64_t value, std::size_t width = 16);
/// Every bit must be a constant.
std::uint64_t number_of(std::span<const Bit> bits);
Bits slice(const Bits& bits, std::size_t lowest, std::size_t width);

Bit any_of(std::span<const Bit> bits);
Bit equal(std::span<const Bit> a, std::span<const Bit> b);
Bit equal(std::span<const Bit> bits, std::uint64_t value);
Bits plus_one(Bits bits);
Bit at_most(unsigned most, std::span<const Bit> bits);

/// A value for every input of a `Logic`, and so for each of its bits. An input that was made
/// later is 0.
class Solution {
public:
    /// `values` is by node number. Only those of the inputs are used.
    Solution(const Logic& logic, std::vector<bool> values);

    bool operator[](Bit bit) const;
    std::uint64_t operator[](const Bits& bits) const { return number_of(constants(bits)); }
    Bits constants(const Bits& bits) const;

    /// This one, and others with some inputs changed at random, in which `kept` is still 1.
    std::vector<Solution> with_neighbours(Bit kept, std::size_t attempts = 100) const;

private:
    const Logic* logic_;
    mutable std::vector<bool> values_;
    mutable std::size_t evaluated_ = 1;
};

} // namespace comet2::prove
