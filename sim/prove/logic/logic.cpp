// Builds the graph, with no gate twice, and the operations on words.
#include "sim/prove/logic/logic.hpp"

#include <algorithm>
#include <bit>
#include <random>

namespace comet2::prove {

Bit Logic::input() {
    nodes_.emplace_back();
    return {this, static_cast<Literal>(2 * (nodes_.size() - 1))};
}

Bits Logic::inputs(std::size_t width) {
    Bits bits(width);
    std::ranges::generate(bits, [&] { return input(); });
    return bits;
}

Literal Logic::conjoin(Literal a, Literal b) {
    if (a > b) {
        std::swap(a, b);
    }
    if (a == 0 || a == (b ^ 1)) {
        return 0;
    }
    if (a == 1 || a == b) {
        return b;
    }
    // A multiplexer between a value and itself is that value: !(s & v) & !(!s & v) is !v.
    const Node first = nodes_[a / 2];
    const Node second = nodes_[b / 2];
    if ((a & b & 1) != 0 && !first.is_input() && !second.is_input()) {
        for (const Node one : {first, Node{first.right, first.left}}) {
            for (const Node other : {second, Node{second.right, second.left}}) {
                if (one.left == other.left && one.right == (other.right ^ 1)) {
                    return one.left ^ 1;
                }
            }
        }
    }
    if (2 * nodes_.size() > slots_.size()) {
        slots_.assign(std::bit_ceil(4 * nodes_.size()), 0);
        for (std::size_t n = 1; n < nodes_.size(); ++n) {
            if (!nodes_[n].is_input()) {
                slot_for(nodes_[n]) = static_cast<Literal>(2 * n);
            }
        }
    }
    Literal& gate = slot_for({a, b});
    if (gate == 0) {
        gate = static_cast<Literal>(2 * nodes_.size());
        nodes_.push_back({a, b});
    }
    return gate;
}

Literal& Logic::slot_for(Node gate) {
    const std::uint64_t key = std::uint64_t{gate.left} << 32 | gate.right;
    for (std::size_t n = key * 0x9E3779B97F4A7C15U >> 32;; ++n) {
        Literal& slot = slots_[n & (slots_.size() - 1)];
        if (slot == 0 || nodes_[slot / 2] == gate) {
            return slot;
        }
    }
}

Bit choose(Bit condition, Bit a, Bit b) {
    return a == b ? a : (condition & a) | but_not(b, condition);
}

Bits choose(Bit condition, const Bits& a, const Bits& b) {
    Bits chosen(a.size());
    std::ranges::transform(a, b, chosen.begin(),
                           [&](Bit one, Bit other) { return choose(condition, one, other); });
    return chosen;
}

Bits constant(std::uint64_t value, std::size_t width) {
    Bits bits(width);
    for (Bit& bit : bits) {
        bit = (value & 1) != 0;
        value >>= 1;
    }
    return bits;
}

std::uint64_t number_of(std::span<const Bit> bits) {
    std::uint64_t number = 0;
    for (std::size_t n = bits.size(); n-- > 0;) {
        number = number << 1 | bits[n].literal;
    }
    return number;
}

Bits slice(const Bits& bits, std::size_t lowest, std::size_t width) {
    const std::span<const Bit> part = std::span(bits).subspan(lowest, width);
    return {part.begin(), part.end()};
}

Bit any_of(std::span<const Bit> bits) {
    Bit any = false;
    for (const Bit bit : bits) {
        any |= bit;
    }
    return any;
}

Bit equal(std::span<const Bit> a, std::span<const Bit> b) {
    Bit all = true;
    for (std::size_t n = 0; n < a.size() && all != false; ++n) {
        all &= same(a[n], b[n]);
    }
    return all;
}

Bit equal(std::span<const Bit> bits, std::uint64_t value) {
    return equal(bits, constant(value, bits.size()));
}

Bits plus_one(Bits bits) {
    Bit carry = true;
    for (Bit& bit : bits) {
        const Bit sum = bit ^ carry;
        carry &= bit;
        bit = sum;
    }
    return bits;
}

Bit at_most(unsigned most, std::span<const Bit> bits) {
    Bits more_than(most + 1);
    for (const Bit bit : bits) {
        for (unsigned count = most; count > 0; --count) {
            more_than[count] |= more_than[count - 1] & bit;
        }
        more_than[0] |= bit;
    }
    return !more_than[most];
}

Solution::Solution(const Logic& logic, std::vector<bool> values)
    : logic_(&logic), values_(std::move(values)) {
    values_.at(0) = false;
}

bool Solution::operator[](Bit bit) const {
    const std::vector<Logic::Node>& nodes = logic_->nodes();
    const auto value = [&](Literal literal) { return values_[literal / 2] != (literal % 2 != 0); };
    values_.resize(nodes.size());
    for (; evaluated_ <= bit.literal / 2; ++evaluated_) {
        if (const Logic::Node node = nodes[evaluated_]; !node.is_input()) {
            values_[evaluated_] = value(node.left) && value(node.right);
        }
    }
    return value(bit.literal);
}

Bits Solution::constants(const Bits& bits) const {
    Bits values(bits.size());
    std::ranges::transform(bits, values.begin(), [&](Bit bit) { return (*this)[bit]; });
    return values;
}

std::vector<Solution> Solution::with_neighbours(Bit kept, std::size_t attempts) const {
    constexpr unsigned one_change_in = 32;
    std::minstd_rand random;
    std::vector<Solution> walk{*this};
    for (std::size_t attempt = 0; attempt < attempts; ++attempt) {
        Solution next(*logic_, walk.back().values_);
        for (std::size_t n = 1; n < next.values_.size(); ++n) {
            if (logic_->nodes()[n].is_input() && random() % one_change_in == 0) {
                next.values_[n].flip();
            }
        }
        if (next[kept]) {
            walk.push_back(std::move(next));
        }
    }
    return walk;
}

} // namespace comet2::prove
