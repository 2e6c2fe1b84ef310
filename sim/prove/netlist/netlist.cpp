// Evaluates a netlist, on constants or on bits that are not known yet.
#include "sim/prove/netlist/netlist.hpp"

#include <algorithm>

namespace comet2::prove {
namespace {

/// The value of every node, once the logic has settled.
class Settled {
public:
    Settled(const Netlist& netlist, const Netlist::State& state, const Ports& given, const Bits& x)
        : values_(netlist.nodes.size()) {
        std::vector<const Bits*> inputs;
        for (const std::string& name : netlist.inputs) {
            inputs.push_back(given.contains(name) ? &given.at(name) : nullptr);
        }
        Bits read_data;
        for (std::size_t n = 0; const auto& [kind, a, b] : netlist.nodes) {
            using enum Netlist::Node::Kind;
            Bit& value = values_[n++];
            switch (kind) {
            case Zero: break;
            case And: value = of(a) & of(b); break;
            case Input: value = inputs[a] != nullptr ? (*inputs[a])[b] : false; break;
            case Flop: value = state.flops[a]; break;
            case Unknown: value = x.empty() ? false : x[a]; break;
            case ReadData:
                if (b == 0) {
                    const Netlist::ReadPort& port = netlist.read_ports[a];
                    read_data = state.rams[port.ram].read(of(port.address));
                }
                value = read_data[b];
            }
        }
    }

    Bit of(Literal wire) const { return wire % 2 == 0 ? values_[wire / 2] : !values_[wire / 2]; }

    Bits of(const Netlist::Wires& wires) const {
        Bits bits(wires.size());
        std::ranges::transform(wires, bits.begin(), [&](Literal wire) { return of(wire); });
        return bits;
    }

    Bits release() { return std::move(values_); }

private:
    Bits values_;
};

void write_ram(Memory& ram, const Netlist::WritePort& port, const Settled& settled) {
    const Bits address = settled.of(port.address);
    const Bits enables = settled.of(port.enables);
    Bits word = settled.of(port.word);
    if (std::ranges::count(enables, enables[0]) == std::ssize(enables)) {
        return ram.write(address, word, enables[0]);
    }
    const Bits old = ram.read(address);
    for (std::size_t n = 0; n < word.size(); ++n) {
        word[n] = choose(enables[n], word[n], old[n]);
    }
    ram.write(address, word, any_of(enables));
}

void take_edge(const Netlist& netlist, Netlist::State& state, const Settled& settled,
               bool is_falling) {
    for (std::size_t n = 0; n < netlist.flops.size(); ++n) {
        if (netlist.flops[n].on_falling_edge == is_falling) {
            state.flops[n] = settled.of(netlist.flops[n].next);
        }
    }
    for (const Netlist::WritePort& port : netlist.write_ports) {
        if (port.on_falling_edge == is_falling) {
            write_ram(state.rams[port.ram], port, settled);
        }
    }
}

} // namespace

Netlist::State Netlist::at_power_up() const {
    State state{.rams = rams};
    for (const Flop& flop : flops) {
        state.flops.emplace_back(flop.at_power_up.value_or(false));
    }
    return state;
}

Ports Netlist::clock(State& state, const Ports& given, const Bits& x) const {
    if (std::ranges::any_of(flops, &Flop::on_falling_edge) ||
        std::ranges::any_of(write_ports, &WritePort::on_falling_edge)) {
        take_edge(*this, state, Settled(*this, state, given, x), true);
    }
    Settled settled(*this, state, given, x);
    Ports shown;
    for (const auto& [name, wires] : outputs) {
        shown[name] = settled.of(wires);
    }
    take_edge(*this, state, settled, false);
    state.nodes = settled.release();
    return shown;
}

} // namespace comet2::prove
