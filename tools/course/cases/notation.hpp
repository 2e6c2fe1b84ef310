// Writes words and text as a file of cases has them.
#pragma once

#include "tools/run/preset.hpp"

#include <span>

namespace comet2::cases {

/// A string of TOML on one line, which shows every control character and stray byte.
std::string in_quotes(std::string_view text);

/// The characters of these words, if each is a printable one.
std::optional<std::string> as_text(std::span<const Word> words, bool is_utf16);

/// 12, -4, TABLE or TABLE+2.
std::string term_text(const run::Term& term);

/// Each byte that is not UTF-8, but is a katakana of JIS X 0201, becomes that character.
std::string with_katakana(std::string_view output);

} // namespace comet2::cases
