// Works out whether the user has typed words, an instruction, a macro, a mnemonic or a float.
#include "tools/debug/explain/query.hpp"

#include "comet2/asm/expand.hpp"
#include "comet2/asm/mistakes.hpp"
#include "comet2/base/errors.hpp"
#include "comet2/base/floating.hpp"
#include "comet2/base/text.hpp"
#include "comet2/base/translate.hpp"
#include "tools/debug/explain/floating.hpp"
#include "tools/debug/explain/page.hpp"
#include "tools/debug/explain/table.hpp"

#include <algorithm>
#include <bit>

namespace comet2::debug {
namespace {

Subject subject_of(const casl::SymbolicInstruction& symbolic) {
    Subject subject{symbolic.instruction.opcode, symbolic.instruction.first_word()};
    if (const auto& adr = symbolic.adr;
        adr && adr->kind == casl::Value::Kind::Number && !adr->is_literal) {
        subject.adr = adr->number;
    } else if (adr) {
        subject.adr_name = shown(adr->text);
    }
    return subject;
}

std::string explain_macro(const casl::Statement& statement, const Dialect& dialect) {
    std::vector<casl::SymbolicInstruction> body;
    casl::expand(statement, dialect, body);
    std::string text = tr("{} is a macro. The assembler writes these instructions for it:",
                          to_upper(statement.mnemonic)) +
                       "\n\n";
    for (const casl::SymbolicInstruction& instruction : body) {
        const Subject subject = subject_of(instruction);
        const std::string second = !instruction.adr ? ""
                                   : subject.adr    ? hex(*subject.adr)
                                                    : ".....";
        text += fmt::format("  {} {:5}  {}\n", hex(subject.first), second,
                            statement_of(subject, dialect));
    }
    return fmt::format("{}\n{}\n  {}\n\n{}\n  {}\n", text, tr("Effect"),
                       sentence_on(statement.verb), tr("Flags"), tr("FR is kept."));
}

/// A bare mnemonic: each of its forms, with the fields left open.
std::string explain_in_general(const casl::Mnemonic& mnemonic, const Dialect& dialect) {
    if (casl::is_macro(mnemonic.verb)) {
        const auto label = [](std::string_view name) {
            return casl::Value{.kind = casl::Value::Kind::Label, .text = name};
        };
        return explain_macro({.mnemonic = mnemonic.name,
                              .verb = mnemonic.verb,
                              .values = {label("BUFFER"), label("LENGTH")}},
                             dialect);
    }
    if (mnemonic.verb != casl::Verb::Machine) {
        return fmt::format(
            "{}\n  {}\n",
            tr("{} is an instruction to the assembler, not to the machine.", mnemonic.name),
            sentence_on(mnemonic.verb));
    }
    std::string text;
    for (const Operation* operation : {mnemonic.operation, mnemonic.between_registers}) {
        if (operation != nullptr) {
            const Subject subject{.opcode = operation->opcode,
                                  .first = Instruction{operation->opcode}.first_word(),
                                  .is_general = operation->form != Form::None};
            text += (text.empty() ? "" : "\n") + explanation_of(subject, dialect);
        }
    }
    return text;
}

/// Empty unless all of the text is binary digits, 16 to a word, in groups of any length.
std::vector<Word> binary_words(std::string_view text) {
    constexpr std::size_t bits = 16;
    std::string digits(text);
    std::erase_if(digits, [](char c) { return c == ' ' || c == '_'; });
    if (digits.empty() || digits.size() % bits != 0 ||
        digits.find_first_not_of("01") != std::string::npos) {
        return {};
    }
    if (casl::first_word(text).size() == 4) {
        throw InputError(
            tr("groups of four 0s and 1s could be binary or hexadecimal; join the bits "
               "of a word, as in 0010_0100_0001_0010, or begin each word with 0x"));
    }
    std::vector<Word> words;
    for (std::size_t at = 0; at < digits.size(); at += bits) {
        words.push_back(static_cast<Word>(std::stoul(digits.substr(at, bits), nullptr, 2)));
    }
    return words;
}

/// 1 to 4 hexadecimal digits, bare or after # or 0x.
std::optional<Word> hex_word(std::string_view text) {
    text.remove_prefix(text.starts_with('#') ? 1 : to_upper(text).starts_with("0X") ? 2 : 0);
    return casl::hex_value('#' + std::string(text));
}

/// Empty unless all of the text is words.
std::vector<Word> machine_words(std::string_view text) {
    std::vector<Word> words = binary_words(text);
    if (!words.empty()) {
        return words;
    }
    while (!(text = casl::after_blanks(text)).empty()) {
        const std::string_view token = casl::first_word(text);
        const std::optional<Word> word = hex_word(token);
        if (!word) {
            return {};
        }
        words.push_back(*word);
        text = casl::after_blanks(text.substr(token.size()));
        text.remove_prefix(text.starts_with(',') ? 1 : 0);
    }
    return words;
}

/// Such as -3.5 or 1e-3. Digits alone would be a word in hexadecimal.
std::optional<std::uint32_t> float_written(std::string_view text) {
    const bool is_negative = text.starts_with('-');
    text.remove_prefix(is_negative || text.starts_with('+') ? 1 : 0);
    const std::optional<float> value =
        text.find_first_of(".eE") != std::string_view::npos ? nearest_float(text) : std::nullopt;
    return value ? std::optional(std::bit_cast<std::uint32_t>(is_negative ? -*value : *value))
                 : std::nullopt;
}

/// `text` follows the word "float".
std::optional<std::uint32_t> float_named(std::string_view text) {
    const std::vector<Word> words = machine_words(text);
    return words.size() == 2 ? std::uint32_t{words[0]} << 16 | words[1]
                             : float_written(casl::first_word(text));
}

/// `line` has its label, if any, in column 1.
std::string explain_line(std::string line, const Dialect& dialect) {
    const SourceFile file{.name = "instruction", .text = std::move(line)};
    casl::Reporter reporter(file, false);
    casl::Fields fields;
    casl::lex(file.text, fields);
    const casl::Mnemonic* mnemonic = casl::find_mnemonic(fields.mnemonic);
    if (mnemonic != nullptr && mnemonic->exists_in(dialect) &&
        (fields.operands.empty() ||
         !(mnemonic->operation != nullptr || is_macro(mnemonic->verb)))) {
        return explain_in_general(*mnemonic, dialect);
    }
    casl::Parser parser(dialect, reporter);
    const casl::Statement& statement = parser.parse(fields);
    for (const casl::Value& value : statement.values) {
        // With no program to define it, G2 is more likely a slip than a label.
        if (auto problem = casl::mistake::misnamed_register(value.text, dialect)) {
            reporter.error(std::move(*problem));
        }
    }
    if (reporter.has_errors() || statement.verb == casl::Verb::None) {
        std::string message = tr("give one instruction, or words in hexadecimal such as 1010 0020");
        for (const Diagnostic& diagnostic : reporter.diagnostics()) {
            message += '\n' + render(diagnostic);
            message.erase(message.find_last_not_of('\n') + 1);
        }
        throw InputError(message);
    }
    if (is_macro(statement.verb)) {
        return explain_macro(statement, dialect);
    }
    std::vector<casl::SymbolicInstruction> one;
    casl::expand(statement, dialect, one);
    return explanation_of(subject_of(one.at(0)), dialect);
}

} // namespace

std::string explain_words(std::span<const Word> words, const Dialect& dialect) {
    std::string text;
    while (!words.empty()) {
        const Instruction instruction = decode(words[0], 0, dialect);
        const std::size_t size = std::min<std::size_t>(instruction.size(), words.size());
        const Subject subject{instruction.opcode, words[0],
                              size == 2 ? std::optional(words[1]) : std::nullopt};
        text += text.empty() ? "" : "\n";
        text += instruction.is_legal() ? explanation_of(subject, dialect)
                                       : explain_illegal(words[0], dialect);
        words = words.subspan(size);
    }
    return text;
}

std::string explain_text(std::string_view text, const Dialect& dialect) {
    text = casl::after_blanks(text);
    // ADDA and DC are also hexadecimal numbers, and ADD is more likely a mistaken mnemonic.
    const std::string_view first = casl::first_word(text);
    const std::string_view rest = casl::after_blanks(text.substr(first.size()));
    if (const auto bits = to_upper(first) == "FLOAT" ? float_named(rest)
                          : rest.empty()             ? float_written(first)
                                                     : std::nullopt) {
        const std::optional<Word> word = hex_word(first);
        if (!word) {
            return explain_float(*bits);
        }
        return tr("{0} is read as the word {1}. For the number, write: float {0}", first,
                  hex(*word)) +
               "\n\n" + explain_words({&*word, 1}, dialect);
    }
    const bool is_mnemonic = casl::find_mnemonic(first) != nullptr || to_upper(first) == "ADD";
    if (const std::vector<Word> words = machine_words(text); !words.empty() && !is_mnemonic) {
        return explain_words(words, dialect);
    }
    const std::string_view second = casl::first_word(rest);
    const bool has_label = !is_mnemonic && casl::find_mnemonic(second) != nullptr;
    return explain_line((has_label ? "" : " ") + std::string(text), dialect);
}

} // namespace comet2::debug
