// Turns VHDL's expressions and sequential statements into a netlist, for the rules of hardware.
//
// Types are not followed, so one bit stands for a whole signal. Whatever may use only a part of a
// signal, or may be cut off by a constant, becomes a `Maybe`, and the rules then say nothing.
#pragma once

#include "sim/hdl/hardware/netlist.hpp"
#include "sim/hdl/vpi/vhdl/library.hpp"

namespace comet2::sim::vhdl {

/// The source has a form that is not followed.
struct NotUnderstood : std::exception {};

/// The names, anywhere in a design, that leave doubt.
struct DoubtfulNames {
    explicit DoubtfulNames(const Units& units);

    std::set<std::string> switches; ///< Generics, and constants of one bit.
    std::set<std::string> floating; ///< Constants and functions that may give a `Z`.
    bool has_floating_values = false;
};

/// What each visible name stands for.
using Scope = std::map<std::string, hardware::Bit>;

/// The index of the first `key` from `at` on that is outside parentheses. Throws NotUnderstood.
std::size_t next_key(Tokens tokens, std::size_t at, std::string_view key);

/// The pieces between the `separator`s that are outside parentheses.
std::vector<Tokens> pieces_of(Tokens tokens, std::string_view separator);

/// Reads one process, or one concurrent statement.
class Dataflow {
public:
    /// With `may_be_absent`, it stands in a `generate`.
    Dataflow(hardware::Netlist& netlist, const Scope& signals, const DoubtfulNames& names,
             std::string file, bool may_be_absent);

    /// Hides any signal of that name.
    void declare_variable(const std::string& name);

    hardware::Bit value_of(Tokens expression);
    /// `target` is a name, with any indices and fields.
    void assign(Tokens target, hardware::Bit value);
    /// The same value, from a driver that may also be off.
    hardware::Bit or_floating(hardware::Bit value);

    /// An assignment of any form, an assertion or a call, without its `;`.
    void read_simple_statement(Tokens statement);
    /// Goes up to the `end`, `else`, `elsif` or `when` that closes them, and gives its index.
    std::size_t read_statements(Tokens tokens, std::size_t at, unsigned depth = 0);

    /// Adds what has been read to the netlist.
    void finish(hardware::Process process);

private:
    using State = std::map<hardware::Bit, hardware::Assignment>;

    /// A condition, and the state after the statements that it guards.
    struct Branch {
        hardware::Bit condition;
        State state;
        bool is_reachable = true; ///< For certain, unless a constant decides.
    };

    struct Reads {
        hardware::Bits whole;
        hardware::Bits partly;
        bool floats = false;
        bool has_switch = false;
        bool moves_bits = false;

        bool is_static() const { return has_switch || (whole.empty() && partly.empty()); }
    };

    const hardware::Bit* find(const std::string& name) const;
    void gather(Tokens expression, Reads& reads) const;
    hardware::Bit condition_of(Tokens expression);
    void join(std::vector<Branch> branches);
    void read_assignment(Tokens target, Tokens waveforms);
    void read_selection(Tokens statement);
    std::size_t read_if(Tokens tokens, std::size_t at, unsigned depth);
    std::size_t read_case(Tokens tokens, std::size_t at, unsigned depth);
    std::size_t read_loop(Tokens tokens, std::size_t at, unsigned depth);

    hardware::Netlist& netlist_;
    const Scope& signals_;
    const DoubtfulNames& names_;
    std::string file_;
    bool may_be_absent_;

    Scope variables_;
    State state_;
    unsigned loops_ = 0;    ///< Those around the statement at hand.
    bool has_doubt_;        ///< A constant may cut off what is read from here on.
    bool is_timed_ = false; ///< It has a clock edge, a `wait`, or a call that may hide one.
};

} // namespace comet2::sim::vhdl
