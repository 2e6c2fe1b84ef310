// Prints a design that Verilator has elaborated as plain Verilog.
//
// Yosys reads little SystemVerilog. In Verilator's tree the structures, enumerations, parameters
// and generate loops have become bit vectors and constants, which Yosys does read.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

namespace comet2::prove {

/// The value that a signal, such as "queue.depth", has once a simulation has started.
using FirstValue = std::function<std::optional<std::uint64_t>(const std::string& path)>;

/// Something has no plain form. `what` is like "core.sv:12: rand", with Verilator's name for it.
struct NotPlain : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// `xml` is from `verilator --xml-only`. `$finish` and `$stop` become assertions that fail. An
/// `initial` block that is no hardware, such as one that reads a plusarg, becomes the values that
/// it sets. Throws NotPlain.
std::string plain_verilog(const std::string& xml, const FirstValue& first_value);

} // namespace comet2::prove
