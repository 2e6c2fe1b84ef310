// Reads a format of printf or scanf as the runtime will.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace comet2::cc {

/// One that takes an argument.
struct Conversion {
    std::string text; ///< Such as "%5ld".
    char letter = 0;  ///< `*` for a width or a precision that is an argument.
    bool is_long = false;
    std::size_t letter_from_end = 0; ///< How far the letter is from the format's end.

    bool is_floating() const { return std::string_view("aefgAEFG").find(letter) != text.npos; }
    bool is_integer() const { return std::string_view("diouxX").find(letter) != text.npos; }
};

/// A `%` that begins no conversion of C's, as in "100%\n".
struct StraySign {
    std::string text; ///< As far as it could be read.
    std::size_t offset = 0;
};

struct Format {
    std::vector<Conversion> conversions;
    std::vector<StraySign> strays;
    std::string unsupported; ///< The first conversion that the runtime lacks, such as "%lld".
};

Format read_printf_format(std::string_view text);
Format read_scanf_format(std::string_view text);

} // namespace comet2::cc
