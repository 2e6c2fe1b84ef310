// Looks up an interface's names in a design, and works out what such a core can do.
#include "sim/hdl/wiring.hpp"

#include "comet2/base/spelling.hpp"
#include "comet2/base/text.hpp"
#include "comet2/base/translate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace comet2::sim {
namespace {

struct Widths {
    unsigned least;
    unsigned most;
};

constexpr Widths one_bit{1, 1};
constexpr Widths any_width{1, 64};
constexpr Widths a_word{16, 64};

std::string name_to_try(std::string_view typed, std::vector<std::string_view> names) {
    constexpr std::size_t most_listed = 20;
    if (const std::string_view meant = nearest_spelling(typed, names); !meant.empty()) {
        return tr("did you mean '{}'?", meant);
    }
    names.resize(std::min(names.size(), most_listed));
    return names.empty() ? "" : tr("it could be {}", fmt::format("{}", fmt::join(names, ", ")));
}

class WireFinder {
public:
    using Direction = Port::Direction;

    WireFinder(const Interface& interface, const Outline& outline)
        : outline_(outline), mistakes_(interface) {}

    InterfaceMistakes& mistakes() { return mistakes_; }
    bool is_driven(SignalId input) const { return drivers_.contains(input); }

    bool is_same(std::string_view a, std::string_view b) const {
        return outline_.ignores_case ? to_upper(a) == to_upper(b) : a == b;
    }

    const Port* port_named(std::string_view name) const {
        const auto found = std::ranges::find_if(
            outline_.ports, [&](const Port& port) { return is_same(port.name, name); });
        return found == outline_.ports.end() ? nullptr : &*found;
    }

    Wire output(const std::string& key, const Strobe& name, Widths widths) {
        return port(key, name, Direction::Output, widths);
    }

    /// One input cannot serve two purposes, but several memory ports may share their `ready`.
    Wire input(const std::string& key, const Strobe& name, Widths widths) {
        Wire wire = port(key, name, Direction::Input, widths);
        if (wire) {
            const auto [driver, is_first] = drivers_.emplace(wire.id, key);
            if (!is_first && !(key.ends_with(".ready") && driver->second.ends_with(".ready"))) {
                mistakes_.add(key, tr("the input '{0}' is already used, as {1}", wire.name,
                                      driver->second.substr(driver->second.rfind('.') + 1)));
            }
        }
        return wire;
    }

    /// `words` is the fewest that it must have, or 0 if it must be no array.
    Wire inner(const std::string& key, const std::string& path, Widths widths, std::size_t words) {
        const auto* found = inner_named(path);
        if (found == nullptr) {
            std::vector<std::string_view> paths;
            for (const InnerSignal& signal : outline_.signals) {
                if (signal.path.ends_with('.' + path)) {
                    paths = {signal.path};
                    break;
                }
                if (signal.width >= widths.least && (words == 0 || signal.words >= words)) {
                    paths.emplace_back(signal.path);
                }
            }
            mistakes_.add(key, tr("there is no signal '{0}' in {1}", shown(path), outline_.top),
                          name_to_try(path, paths));
            return {};
        }
        if (words == 0 && found->words != 0) {
            mistakes_.add(key, tr("'{}' is an array", path));
        } else if (found->words < words) {
            mistakes_.add(key, tr("'{0}' is not an array of {1} words or more", path, words));
        }
        require_width(key, path, found->width, widths);
        const auto index = static_cast<std::size_t>(found - outline_.inner.data());
        return {outline_.ports.size() + index, found->width, found->words, false, path};
    }

    const InnerSignal* inner_named(std::string_view path) const {
        const auto found = std::ranges::find_if(
            outline_.inner, [&](const InnerSignal& signal) { return is_same(signal.path, path); });
        return found == outline_.inner.end() ? nullptr : &*found;
    }

private:
    Wire port(const std::string& key, const Strobe& name, Direction direction, Widths widths) {
        if (name.port.empty()) {
            return {};
        }
        const auto suits = [&](const Port& port) {
            return port.direction == direction ||
                   (port.direction == Direction::Inout &&
                    (direction == Direction::Output || key.ends_with("read_data")));
        };
        const Port* found = port_named(name.port);
        if (found == nullptr) {
            std::vector<std::string_view> names;
            for (const Port& port : outline_.ports) {
                if (suits(port) && port.width >= widths.least && port.width <= widths.most) {
                    names.emplace_back(port.name);
                }
            }
            mistakes_.add(key,
                          tr("{0} has no port '{1}', for the key '{2}'", outline_.top,
                             shown(name.port), key.substr(key.rfind('.') + 1)),
                          name_to_try(name.port, names));
            return {};
        }
        if (!suits(*found)) {
            mistakes_.add(key, direction == Direction::Input
                                   ? tr("'{}' is not an input of the core", found->name)
                                   : tr("'{}' is not an output of the core", found->name));
            return {};
        }
        require_width(key, found->name, found->width, widths);
        return {static_cast<SignalId>(found - outline_.ports.data()), found->width, 0,
                name.is_active_low, found->name};
    }

    void require_width(const std::string& key, const std::string& name, unsigned width,
                       Widths widths) {
        if (width < widths.least || width > widths.most) {
            mistakes_.add(key, tr("'{0}' has a width of {1}, where {2} is needed", name, width,
                                  std::clamp(width, widths.least, widths.most)));
        }
    }

    const Outline& outline_;
    InterfaceMistakes mistakes_;
    std::map<SignalId, std::string> drivers_;
};

BusWiring wire_bus(WireFinder& find, const MemoryPort& port, const std::string& table) {
    return {
        .port = port,
        .address = find.output(table + "address", {port.address}, {6, 64}),
        .read_data = find.input(table + "read_data", {port.read_data}, a_word),
        .write_data = find.output(table + "write_data", {port.write_data}, a_word),
        .request = find.output(table + "request", port.request, any_width),
        .read = find.output(table + "read", port.read, any_width),
        .write = find.output(table + "write", port.write, any_width),
        .ready = find.input(table + "ready", port.ready, one_bit),
        .acknowledge = find.input(table + "acknowledge", port.acknowledge, one_bit),
    };
}

RegisterWiring wire_registers(WireFinder& find, const Interface& interface) {
    const auto wires = [&](const std::string& name, unsigned part_width, unsigned parts) {
        std::vector<Wire> found;
        if (!interface.registers.contains(name)) {
            return found;
        }
        const std::vector<std::string>& paths = interface.registers.at(name);
        for (const std::string& path : paths) {
            const InnerSignal* signal = find.inner_named(path);
            const bool is_whole = paths.size() == 1 && parts > 1;
            const bool is_array = is_whole && name == "gr" && (!signal || signal->words != 0);
            const unsigned width = is_whole && !is_array ? part_width * parts : part_width;
            const Widths widths = name == "pr" || name == "sp" ? any_width : Widths{width, width};
            found.push_back(find.inner("registers." + name, path, widths, is_array ? parts : 0));
        }
        return found;
    };
    return {wires("gr", 16, 8), wires("pr", 16, 1), wires("sp", 16, 1), wires("fr", 1, 3)};
}

/// A group of them is there if the interface or the design names any of it.
void wire_optional_ports(WireFinder& find, const Interface& interface, const Outline& outline,
                         Wiring& wiring) {
    const auto name_of = [&](const std::string& ours) {
        const auto renamed = interface.optional_ports.find(ours);
        return renamed == interface.optional_ports.end() ? ours : renamed->second;
    };
    const auto is_there = [&](const std::string& ours) {
        return interface.optional_ports.contains(ours) || find.port_named(ours) != nullptr;
    };
    const auto has_group = [&](std::string_view group) {
        return (is_our_interface(interface) && attempts_group(outline.ports, group)) ||
               std::ranges::any_of(core_ports(), [&](auto& port) {
                   return port.group() == group && is_there(port.name);
               });
    };
    const auto output = [&](const std::string& ours, Widths widths) {
        return find.output("ports." + ours, {name_of(ours)}, widths);
    };
    if (has_group("svc_")) {
        wiring.service = {output("svc_valid", one_bit), output("svc_number", a_word),
                          output("svc_gr1", a_word), output("svc_gr2", a_word),
                          find.input("ports.svc_ready", {name_of("svc_ready")}, one_bit)};
    }
    if (has_group("retire_")) {
        const auto port_or = [&](const std::vector<Wire>& inner, const std::string& ours,
                                 Widths widths) {
            return is_there(ours) || inner.empty() ? std::vector{output(ours, widths)} : inner;
        };
        const RegisterWiring& inner = wiring.inner_registers;
        wiring.retire = {
            output("retire_valid", one_bit),
            is_there("retire_illegal") ? output("retire_illegal", one_bit) : Wire(),
            {port_or(inner.gr, "retire_gr", {128, 128}), port_or(inner.pr, "retire_pr", a_word),
             port_or(inner.sp, "retire_sp", a_word), port_or(inner.fr, "retire_fr", {3, 3})}};
    }
}

void wire_other_inputs(WireFinder& find, const Interface& interface, const Outline& outline,
                       Wiring& wiring) {
    for (const auto& [name, value] : interface.tied) {
        const Wire wire = find.input("tied." + name, {name}, {1, ~0U});
        if (wire && std::bit_width(value) > wire.width) {
            find.mistakes().add("tied." + name, tr("{0} does not fit '{1}', whose width is {2}",
                                                   value, name, wire.width));
        } else if (wire) {
            wiring.inputs[wire.id] = value;
        }
    }
    for (SignalId id = 0; id < outline.ports.size(); ++id) {
        if (outline.ports[id].direction == Port::Direction::Input) {
            wiring.inputs.try_emplace(id, 0);
            if (!find.is_driven(id)) {
                wiring.unnamed_inputs.push_back(outline.ports[id].name);
            }
        }
    }
}

CoreTraits traits_of(const Interface& interface, const Wiring& wiring) {
    CoreTraits traits = interface.traits;
    traits.is_described = !is_our_interface(interface);
    traits.can_reset = static_cast<bool>(wiring.reset);
    traits.can_stall = false;
    traits.shows_every_write = !wiring.array;
    for (const BusWiring& bus : wiring.buses) {
        traits.can_stall |= bus.ready || bus.acknowledge;
        traits.address_bits =
            std::min(traits.address_bits, bus.address.width - (bus.port.counts_bytes ? 1 : 0));
    }
    if (const std::size_t words = wiring.array.words; words != 0) {
        const auto bits = static_cast<unsigned>(std::bit_width(words - 1));
        traits.address_bits = std::min(traits.address_bits, bits);
        if (const std::size_t all = std::size_t{1} << traits.address_bits; words < all) {
            traits.reserved.push_back({static_cast<Word>(words), static_cast<Word>(all - 1)});
        }
    }
    return traits;
}

} // namespace

Wiring wire_up(const Interface& interface, const Outline& outline) {
    constexpr std::size_t smallest_memory = 64;
    WireFinder find(interface, outline);
    Wiring wiring{
        .clock = find.input("clock", {interface.clock}, one_bit),
        .reset = find.input("reset", interface.reset, any_width),
        .start = find.input("start", interface.start, one_bit),
        .boot_pr = find.input("boot.pr", {interface.boot_pr}, any_width),
        .boot_sp = find.input("boot.sp", {interface.boot_sp}, any_width),
        .has_falling_memory = interface.memory_edge == Interface::Edge::Falling,
        .reset_cycles = interface.reset_cycles,
        .inner_registers = wire_registers(find, interface),
    };
    for (const MemoryPort& port : interface.memory_ports) {
        wiring.buses.push_back(
            wire_bus(find, port, fmt::format("memory.{}.", wiring.buses.size())));
    }
    if (!interface.memory_array.empty()) {
        wiring.array =
            find.inner("memory.0.array", interface.memory_array, a_word, smallest_memory);
    }
    wire_optional_ports(find, interface, outline, wiring);
    wire_other_inputs(find, interface, outline, wiring);
    find.mistakes().report();
    wiring.traits = traits_of(interface, wiring);
    return wiring;
}

} // namespace comet2::sim
