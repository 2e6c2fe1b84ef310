// Quotes text, and names words.
#include "tools/course/cases/notation.hpp"

#include "comet2/base/text.hpp"
#include "comet2/golden/charset.hpp"

#include <fmt/core.h>

namespace comet2::cases {
namespace {

bool is_control(char32_t code) {
    return code < ' ' || (code >= 0x7F && code < 0xA0);
}

} // namespace

std::string in_quotes(std::string_view text) {
    std::string result = "\"";
    while (!text.empty()) {
        const std::string_view before = text;
        const char32_t code = take_code_point(text);
        if (code == '\n' || code == '\t' || code == '\r') {
            result += code == '\n' ? "\\n" : code == '\t' ? "\\t" : "\\r";
        } else if (is_control(code)) {
            result += fmt::format("\\u{:04X}", static_cast<unsigned>(code));
        } else {
            result += code == '"' || code == '\\' ? "\\" : "";
            result += legible(before.substr(0, before.size() - text.size()));
        }
    }
    return result + '"';
}

std::string with_katakana(std::string_view output) {
    std::string text;
    while (!output.empty()) {
        const std::string_view before = output;
        const auto byte = static_cast<unsigned char>(output[0]);
        const bool is_katakana = take_code_point(output) == not_utf8 && byte > 0xA0 && byte <= 0xDF;
        const std::string_view taken = before.substr(0, before.size() - output.size());
        text += is_katakana ? jis_to_utf8(taken) : std::string(taken);
    }
    return text;
}

std::optional<std::string> as_text(std::span<const Word> words, bool is_utf16) {
    std::string jis;
    for (const Word word : words) {
        if (is_control(word) || (!is_utf16 && (word == 0xA0 || word > 0xDF))) {
            return std::nullopt;
        }
        jis += static_cast<char>(word);
    }
    return is_utf16 ? utf16_to_utf8(words) : jis_to_utf8(jis);
}

std::string term_text(const run::Term& term) {
    if (term.name.empty()) {
        return std::to_string(as_signed(term.number));
    }
    return term.number == 0 ? term.name : fmt::format("{}{:+}", term.name, as_signed(term.number));
}

} // namespace comet2::cases
