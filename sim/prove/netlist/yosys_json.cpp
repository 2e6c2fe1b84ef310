// Reads Yosys's cells into a netlist, going back from the outputs.
#include "sim/prove/netlist/netlist.hpp"

#include "sim/hdl/tools.hpp"

#include <nlohmann/json.hpp>

#include <functional>
#include <set>

namespace comet2::prove {
namespace {

using Json = nlohmann::json;
using Kind = Netlist::Node::Kind;

/// Yosys writes a number as binary digits.
std::size_t parameter(const Json& cell, const char* name) {
    return std::stoull(cell["parameters"][name].get<std::string>(), nullptr, 2);
}

/// Bit `n`, counted from the lowest, of such digits.
char digit(const Json& value, std::size_t n) {
    const auto& digits = value.get_ref<const std::string&>();
    return n < digits.size() ? digits[digits.size() - 1 - n] : 'x';
}

class CellReader {
public:
    explicit CellReader(const Json& module) : module_(module) {
        for (const auto& [name, port] : module["ports"].items()) {
            if (port["direction"] == "input") {
                add_input(name, port["bits"]);
            }
        }
        for (const Json& cell : module["cells"]) {
            note_driver(cell);
        }
    }

    Netlist read(const std::vector<std::string>& wanted) {
        for (const std::string& name : wanted) {
            if (module_["ports"].contains(name)) {
                netlist_.outputs[name] = wires(module_["ports"][name]["bits"]);
            }
        }
        netlist_.outputs[Netlist::stop_output] = {any_assertion_fails()};
        while (!unconnected_.empty()) {
            const std::function<void()> connect = std::move(unconnected_.back());
            unconnected_.pop_back();
            connect();
        }
        name_registers();
        return std::move(netlist_);
    }

private:
    Literal add(Kind kind, std::size_t a, std::size_t b = 0) {
        netlist_.nodes.push_back(
            {kind, static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b)});
        return static_cast<Literal>(2 * (netlist_.nodes.size() - 1));
    }

    void add_input(const std::string& name, const Json& bits) {
        if (name == "clk") {
            clock_ = bits[0];
            return;
        }
        for (std::size_t n = 0; n < bits.size(); ++n) {
            literals_[bits[n]] = add(Kind::Input, netlist_.inputs.size(), n);
        }
        netlist_.inputs.push_back(name);
    }

    void note_driver(const Json& cell) {
        for (const auto& [port, bits] : cell["connections"].items()) {
            if (cell.value("port_directions", Json::object()).value(port, "") != "output") {
                continue;
            }
            for (std::size_t n = 0; n < bits.size(); ++n) {
                if (bits[n].is_number() && !drivers_.try_emplace(bits[n], &cell, n).second) {
                    refuse(tr_later("{} has more than one driver"), bits[n]);
                }
            }
        }
    }

    [[noreturn]] void refuse(const char* complaint, const Json& bit) const {
        std::string name = tr("a signal");
        for (const auto& [candidate, net] : module_["netnames"].items()) {
            if (net["hide_name"] == 0 && std::ranges::count(net["bits"], bit) > 0) {
                name = candidate;
            }
        }
        throw sim::BadCore(tr("a proof needs synchronous logic with the one clock clk, but {}",
                              tr(complaint, name)));
    }

    Netlist::Wires wires(const Json& bits, std::size_t first = 0, std::size_t count = ~0U) {
        Netlist::Wires literals;
        for (std::size_t n = first; n < bits.size() && n - first < count; ++n) {
            literals.push_back(wire(bits[n]));
        }
        return literals;
    }

    Literal wire(const Json& bit) {
        constexpr std::size_t longest_path = 5000;
        if (bit == "0" || bit == "1") {
            return bit == "1" ? 1 : 0;
        }
        if (bit.is_string()) {
            return add(Kind::Unknown, netlist_.unknowns++);
        }
        const int net = bit;
        if (const auto known = literals_.find(net); known != literals_.end()) {
            return known->second;
        }
        if (net == clock_) {
            refuse(tr_later("{} is used as data"), bit);
        }
        if (!path_.insert(net).second || path_.size() > longest_path) {
            refuse(tr_later("{} depends on itself with no register in between"), bit);
        }
        const Literal literal = drivers_.contains(net) ? output_of(bit) : wire("x");
        path_.erase(net);
        return literals_[net] = literal;
    }

    Literal output_of(const Json& bit) {
        const auto [cell, index] = drivers_.at(bit);
        const std::string type = (*cell)["type"];
        const Json& pins = (*cell)["connections"];
        if (type == "$_AND_") {
            const Literal a = wire(pins["A"][0]);
            return add(Kind::And, a, wire(pins["B"][0]));
        }
        if (type == "$_NOT_") {
            return wire(pins["A"][0]) ^ 1;
        }
        if (type == "$anyseq") {
            return wire("x");
        }
        if (type == "$mem_v2") {
            return read_data(*cell, index);
        }
        return flip_flop(bit, type, pins);
    }

    /// A type is like "$_DFF_PN0_": the clock's edge, the reset's level, and the value that it
    /// gives.
    /// "$_ALDFF_PN_" takes that value from a pin, and "$_FF_" was a latch.
    Literal flip_flop(const Json& bit, const std::string& type, const Json& pins) {
        if (!type.starts_with("$_DFF_") && !type.starts_with("$_ALDFF_") && type != "$_FF_") {
            refuse(tr_later("{} comes from a cell that is not plain logic"), bit);
        }
        if (pins.contains("C") && pins["C"][0] != clock_) {
            refuse(tr_later("{} has another clock"), bit);
        }
        const std::string code = type.substr(type.find("FF_") + 3);
        const auto unless_reset = [=, this, &pins](Literal usual) {
            const char* pin = pins.contains("R") ? "R" : "L";
            if (!pins.contains(pin)) {
                return usual;
            }
            const Literal is_reset = wire(pins[pin][0]) ^ (code[1] == 'N' ? 1 : 0);
            const Literal value = pins.contains("AD") ? wire(pins["AD"][0]) : code[2] - '0';
            const Literal forced = add(Kind::And, is_reset, value);
            return add(Kind::And, forced ^ 1, add(Kind::And, is_reset ^ 1, usual) ^ 1) ^ 1;
        };
        const std::size_t flop = flops_[bit] = netlist_.flops.size();
        netlist_.flops.push_back({.on_falling_edge = code.starts_with('N')});
        unconnected_.emplace_back([=, this, &pins] {
            const Literal next = unless_reset(wire(pins["D"][0]));
            netlist_.flops[flop].next = next;
        });
        return unless_reset(add(Kind::Flop, flop));
    }

    /// Read ports have no clock: the register behind one is made of ordinary flip-flops.
    Literal read_data(const Json& cell, std::size_t index) {
        const std::size_t width = parameter(cell, "WIDTH");
        const std::size_t address_bits = parameter(cell, "ABITS");
        const std::size_t port = index / width;
        const Json& pins = cell["connections"];
        if (!rams_.contains(&cell)) {
            add_ram(cell, pins["RD_DATA"][index]);
        }
        Netlist::Wires address = wires(pins["RD_ADDR"], port * address_bits, address_bits);
        for (std::size_t n = 0; n < width; ++n) {
            literals_[pins["RD_DATA"][port * width + n]] =
                add(Kind::ReadData, netlist_.read_ports.size(), n);
        }
        netlist_.read_ports.push_back({rams_.at(&cell), std::move(address)});
        return literals_.at(pins["RD_DATA"][index]);
    }

    void add_ram(const Json& cell, const Json& named_bit) {
        const std::size_t width = parameter(cell, "WIDTH");
        const std::size_t address_bits = parameter(cell, "ABITS");
        const std::size_t ram = rams_[&cell] = netlist_.rams.size();
        Memory& contents = netlist_.rams.emplace_back(width);
        for (std::size_t row = 0, rows = parameter(cell, "SIZE"); row < rows; ++row) {
            Bits word(width);
            for (std::size_t n = 0; n < width; ++n) {
                word[n] = digit(cell["parameters"]["INIT"], row * width + n) == '1';
            }
            contents.write(constant(row + parameter(cell, "OFFSET"), address_bits), word,
                           any_of(word));
        }
        unconnected_.emplace_back([=, this, &cell, &named_bit] {
            const Json& pins = cell["connections"];
            for (std::size_t port = 0; port < parameter(cell, "WR_PORTS"); ++port) {
                if (pins["WR_CLK"][port] != clock_) {
                    refuse(tr_later("{} has another clock"), named_bit);
                }
                netlist_.write_ports.push_back(
                    {ram, wires(pins["WR_ADDR"], port * address_bits, address_bits),
                     wires(pins["WR_DATA"], port * width, width),
                     wires(pins["WR_EN"], port * width, width),
                     digit(cell["parameters"]["WR_CLK_POLARITY"], port) == '0'});
            }
        });
    }

    Literal any_assertion_fails() {
        Literal all_hold = 1;
        for (const Json& cell : module_["cells"]) {
            if (cell["type"] == "$assert" || cell["type"] == "$check") {
                const Literal is_enabled = wire(cell["connections"]["EN"][0]);
                const Literal fails =
                    add(Kind::And, is_enabled, wire(cell["connections"]["A"][0]) ^ 1);
                all_hold = add(Kind::And, all_hold, fails ^ 1);
            }
        }
        return all_hold ^ 1;
    }

    void name_registers() {
        std::set<std::vector<std::size_t>> registers;
        for (const Json& net : module_["netnames"]) {
            std::vector<std::size_t> flops;
            for (std::size_t n = 0; n < net["bits"].size(); ++n) {
                const Json& bit = net["bits"][n];
                if (!bit.is_number() || !flops_.contains(bit)) {
                    continue;
                }
                flops.push_back(flops_.at(bit));
                const char first = digit(net["attributes"].value("init", Json("")), n);
                if (first == '0' || first == '1') {
                    netlist_.flops[flops.back()].at_power_up = first == '1';
                }
            }
            if (flops.size() > 1 && net["hide_name"] == 0) {
                registers.insert(flops);
            }
        }
        netlist_.registers.assign(registers.begin(), registers.end());
    }

    const Json& module_;
    Netlist netlist_;
    int clock_ = -1;

    // By Yosys's number for a bit.
    std::map<int, std::pair<const Json*, std::size_t>> drivers_; ///< A cell, and which of its bits.
    std::map<int, Literal> literals_;
    std::map<int, std::size_t> flops_;
    std::set<int> path_;

    std::map<const Json*, std::size_t> rams_;
    /// The inputs of flip-flops and RAMs are read last, since they may depend on their outputs.
    std::vector<std::function<void()>> unconnected_;
};

} // namespace

Netlist read_yosys_json(const std::string& json, const std::vector<std::string>& wanted) {
    const Json design = Json::parse(json);
    return CellReader(design.at("modules").at("comet2_top")).read(wanted);
}

} // namespace comet2::prove
