// A design as AND gates, flip-flops and RAMs, and how it goes through one clock cycle.
#pragma once

#include "sim/prove/logic/memory.hpp"

#include <map>
#include <optional>
#include <string>

namespace comet2::prove {

/// The values of ports, by name. An input that is left out is 0.
using Ports = std::map<std::string_view, Bits>;

struct Netlist {
    /// Literals, of the nodes below.
    using Wires = std::vector<Literal>;

    struct Node {
        enum class Kind : std::uint8_t {
            Zero,
            And,      ///< Of the literals `a` and `b`.
            Input,    ///< Bit `b` of `inputs[a]`.
            Flop,     ///< The output of `flops[a]`.
            Unknown,  ///< The `a`th place where the Verilog says `x`, or drives nothing.
            ReadData, ///< Bit `b` of `read_ports[a]`. Its bits stand together.
        };

        Kind kind = Kind::Zero;
        std::uint32_t a = 0;
        std::uint32_t b = 0;
    };

    struct Flop {
        Literal next = 0;
        bool on_falling_edge = false;
        std::optional<bool> at_power_up;
    };

    struct ReadPort {
        std::size_t ram = 0;
        Wires address;
    };

    struct WritePort {
        std::size_t ram = 0;
        Wires address;
        Wires word;
        Wires enables; ///< One for each bit.
        bool on_falling_edge = false;
    };

    /// What the design holds between two cycles.
    struct State {
        Bits flops;
        std::vector<Memory> rams;
        Bits nodes; ///< Their values in the cycle that led here.
    };

    std::vector<Node> nodes{Node{}}; ///< Each after those that it depends on.
    std::vector<std::string> inputs;
    /// With `stop_output`, which is 1 where the Verilog calls `$finish` or `$stop`.
    std::map<std::string, Wires> outputs;
    std::vector<Flop> flops;
    std::vector<std::vector<std::size_t>> registers; ///< The flip-flops that share a name.
    std::size_t unknowns = 0;
    std::vector<Memory> rams; ///< As they are at power-up. Small ones have become flip-flops.
    std::vector<ReadPort> read_ports;
    std::vector<WritePort> write_ports;

    static constexpr const char* stop_output = "$stop";

    /// Flip-flops that have no first value are 0.
    State at_power_up() const;

    /// One cycle as in lockstep: new inputs, the falling edge, the outputs, and the rising edge.
    /// `x` has a bit for each of `unknowns`, or is empty for zeros.
    Ports clock(State& state, const Ports& given, const Bits& x = {}) const;
};

/// From the JSON that Yosys writes. It keeps what the `wanted` outputs depend on. Throws BadCore if
/// the design is not synchronous logic on the input `clk`.
Netlist read_yosys_json(const std::string& json, const std::vector<std::string>& wanted);

} // namespace comet2::prove
