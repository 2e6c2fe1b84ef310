// Prints the declarations, statements and subroutines of Verilator's tree.
#pragma once

#include "sim/prove/netlist/plain_expression.hpp"

namespace comet2::prove {

/// Such as a `$display`, or a variable, which `declarations` prints.
bool makes_no_hardware(Element element);

class StatementPrinter {
public:
    explicit StatementPrinter(ExpressionPrinter& expressions) : expressions_(expressions) {}

    std::string declaration(Element variable);
    /// Only those that are in use, so it is called after the rest of the scope has been printed.
    std::string declarations(Element scope);
    std::string subroutine(Element routine);

    /// Its statements, between `begin` and `end`.
    std::string block(Element scope);
    /// The same, for an `initial`. It may throw NotPlain and leave the printer fit for use.
    std::string initial_block(Element scope);
    /// With no semicolon.
    std::string plain_assignment(Element statement);
    /// The scope's name, or a new one if it has none.
    std::string label(Element scope);

private:
    std::string statements(Element scope);
    std::string statement(Element one);
    std::string action(Element one);
    std::string read_memory(Element call);
    std::string case_statement(Element choice);
    std::string loop(Element one);
    std::string jump_block(Element one);

    ExpressionPrinter& expressions_;
    unsigned labels_ = 0;
    std::string gone_; ///< The flag of the jump block that is being printed.
    bool is_in_initial_ = false;
};

} // namespace comet2::prove
