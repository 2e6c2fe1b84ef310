// Makes the commonest Verilog that only Icarus accepts fit for Verilator to elaborate.
#pragma once

#include <string>
#include <string_view>

namespace comet2::sim::hardware {

/// Where a port of the port list is declared again as `reg` or `wire`, gives the second declaration
/// another name. No line number changes.
std::string without_redeclared_ports(std::string_view verilog);

} // namespace comet2::sim::hardware
