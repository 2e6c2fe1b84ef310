// Within each run of tokens, a name counts only by where in the run it first stood. So renaming
// changes nothing, but `a = a + b` still differs from `a = b + c`.
#include "tools/course/similarity/fingerprint.hpp"

#include "comet2/asm/lex.hpp"
#include "comet2/base/text.hpp"
#include "sim/hdl/scan/source_files.hpp"
#include "sim/hdl/scan/tokens.hpp"
#include "sim/hdl/vpi/vhdl/tokens.hpp"
#include "tools/run/load.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace comet2::course {
namespace {

struct Symbol {
    std::uint64_t hash;
    bool is_name;
};

Symbol symbol_of(std::string_view text, bool is_name) {
    return {std::hash<std::string_view>()(text), is_name};
}

/// Verilog's tokens do for C too.
std::vector<Symbol> symbols_of_verilog_or_c(std::string_view text) {
    constexpr std::string_view keywords =
        "module endmodule input output inout parameter localparam assign always always_ff "
        "always_comb posedge negedge if else case casez casex endcase default for while function "
        "endfunction generate endgenerate genvar integer signed "
        "int char unsigned void struct return do switch break continue";
    // These come and go as code is tidied.
    constexpr std::string_view optional = "begin end wire reg logic";
    const std::string code = sim::without_comments(text);
    std::vector<Symbol> symbols;
    for (const sim::VerilogToken& token : sim::split_verilog(code)) {
        const bool is_word = token.kind == sim::VerilogToken::Kind::Word;
        if (is_word ? !sim::mentions(optional, token.text)
                    : token.text != "(" && token.text != ")") {
            symbols.push_back(
                symbol_of(token.text, is_word && !sim::mentions(keywords, token.text)));
        }
    }
    return symbols;
}

std::vector<Symbol> symbols_of_vhdl(std::string_view text) {
    constexpr std::string_view keywords =
        "entity architecture package component port generic map in out inout signal variable "
        "constant type array record process function procedure return if then elsif else case when "
        "others with select for while loop generate is of to downto and or xor not sll srl";
    // "end process p;" may also be "end process;".
    bool is_after_end = false;
    const std::string code = sim::vhdl::readable_text(text);
    std::vector<Symbol> symbols;
    for (const sim::vhdl::Token& token : sim::vhdl::split_vhdl(code)) {
        is_after_end = token.key == "end" || (is_after_end && token.key != ";");
        if (!is_after_end && token.key != "(" && token.key != ")") {
            symbols.push_back(
                symbol_of(token.key, token.is_word() && !sim::mentions(keywords, token.key)));
        }
    }
    return symbols;
}

/// A register is a name like any other, and a number counts by its value.
Symbol symbol_of_operand(std::string_view operand) {
    const bool is_literal = operand.starts_with('=');
    operand.remove_prefix(is_literal ? 1 : 0);
    if (const std::optional<Word> number = run::parse_word(operand)) {
        return symbol_of(fmt::format("{}{}", is_literal ? "=" : "", *number), false);
    }
    return operand.starts_with('\'') ? symbol_of("'", false) : symbol_of(to_upper(operand), true);
}

std::vector<Symbol> symbols_of_casl(std::string_view text) {
    std::vector<Symbol> symbols;
    casl::Fields fields;
    for (const std::string_view line : split_lines(text)) {
        casl::lex(line, fields);
        if (!fields.label.empty()) {
            symbols.push_back(symbol_of(to_upper(fields.label), true));
        }
        if (!fields.mnemonic.empty()) {
            symbols.push_back(symbol_of(to_upper(fields.mnemonic), false));
        }
        std::ranges::transform(fields.operands, std::back_inserter(symbols), symbol_of_operand);
    }
    return symbols;
}

std::uint64_t hash_of_run(std::span<const Symbol> run) {
    constexpr std::uint64_t prime = 0x100000001B3;
    std::uint64_t hash = 1;
    for (const Symbol& symbol : run) {
        const auto first = std::ranges::find(run, symbol.hash, &Symbol::hash) - run.begin();
        hash = (hash ^ (symbol.is_name ? static_cast<std::uint64_t>(first) : symbol.hash)) * prime;
    }
    return hash;
}

} // namespace

void add_to_fingerprint(Fingerprint& fingerprint, const std::filesystem::path& name,
                        std::string_view text) {
    const bool is_casl = !sim::is_verilog(name) && !sim::is_vhdl(name) &&
                         to_upper(name.extension().string()) != ".C";
    const std::vector<Symbol> symbols = is_casl              ? symbols_of_casl(text)
                                        : sim::is_vhdl(name) ? symbols_of_vhdl(text)
                                                             : symbols_of_verilog_or_c(text);
    // About three instructions, or two statements.
    const std::size_t length = is_casl ? 9 : 14;
    for (std::size_t at = 0; at + length <= symbols.size(); ++at) {
        fingerprint.push_back(hash_of_run(std::span(symbols).subspan(at, length)));
    }
    std::ranges::sort(fingerprint);
    fingerprint.erase(std::ranges::unique(fingerprint).begin(), fingerprint.end());
}

} // namespace comet2::course
