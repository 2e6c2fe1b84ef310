// Estimates how likely a wire is that was never seen to change, from those that it is made of.
#include "sim/prove/rare_wires.hpp"

#include <algorithm>

namespace comet2::prove {

std::vector<Literal> rare_wires(const Netlist& netlist, const Habits& habits) {
    using enum Netlist::Node::Kind;
    constexpr unsigned deepest_memory = 4; // Flip-flops through which an estimate is passed on.
    constexpr double usual = 1.0 / (1 << 20);
    constexpr std::size_t most_wires = 400;

    std::vector<double> chances(2 * netlist.nodes.size()); // Of being 1, by literal.
    std::vector<Literal> wires;
    for (Literal wire = 0; wire < chances.size(); ++wire) {
        const unsigned ones = habits.ones[wire / 2];
        const unsigned count = wire % 2 == 0 ? ones : habits.watched - ones;
        chances[wire] = std::max(count, 1U) / static_cast<double>(habits.watched);
        if (count == 0 && wire > 1) {
            wires.push_back(wire);
        }
    }
    // The operands of a gate are taken to be independent. They are often not, but the many terms
    // of a comparison with one value still stand out.
    for (unsigned pass = 0; pass < deepest_memory; ++pass) {
        for (const Literal wire : wires) {
            const auto [kind, a, b] = netlist.nodes[wire / 2];
            if (kind == And) {
                chances[wire] = wire % 2 == 0 ? chances[a] * chances[b]
                                              : std::max(chances[a ^ 1], chances[b ^ 1]);
            } else if (kind == Flop) {
                chances[wire] = chances[netlist.flops[a].next ^ (wire % 2)];
            }
        }
    }
    std::erase_if(wires, [&](Literal wire) { return chances[wire] > usual; });
    std::ranges::stable_sort(wires, {}, [&](Literal wire) { return chances[wire]; });
    wires.resize(std::min(wires.size(), most_wires));
    return wires;
}

} // namespace comet2::prove
