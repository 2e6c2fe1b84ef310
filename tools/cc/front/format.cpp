// The conversions that runtime/printf.cas and runtime/scan.c can do.
#include "tools/cc/front/format.hpp"

#include <algorithm>

namespace comet2::cc {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

/// Gives what it has passed.
std::string_view skip(std::string_view& text, std::string_view characters) {
    const std::string_view passed = text.substr(0, text.find_first_not_of(characters));
    text.remove_prefix(passed.size());
    return passed;
}

bool skip_one(std::string_view& text, char character) {
    const bool is_there = text.starts_with(character);
    text.remove_prefix(is_there ? 1 : 0);
    return is_there;
}

/// A width or a precision.
void take_amount(std::string_view& text, Format& format) {
    if (skip_one(text, '*')) {
        format.conversions.push_back({.text = "*", .letter = '*'});
    } else {
        skip(text, decimal_digits);
    }
}

// These two give whether the conversion takes an argument.

bool take_printf_modifiers(std::string_view& text, Format& format) {
    skip(text, "-+ 0#");
    take_amount(text, format);
    if (skip_one(text, '.')) {
        take_amount(text, format);
    }
    return true;
}

bool take_scanf_modifiers(std::string_view& text, Format& /*format*/) {
    const bool is_dropped = skip_one(text, '*');
    skip(text, decimal_digits);
    return !is_dropped;
}

Format read_format(std::string_view text, bool (*take_modifiers)(std::string_view&, Format&),
                   std::string_view letters) {
    Format format;
    const std::size_t length = text.size();
    for (std::size_t start = 0; (start = text.find('%')) != std::string_view::npos;) {
        const std::string_view field = text.substr(start);
        text = field.substr(1);
        const std::size_t earlier = format.conversions.size();
        const bool takes_argument = take_modifiers(text, format);
        const std::string_view size = skip(text, "hlztL");
        const Conversion conversion{
            .text = std::string(field.substr(0, field.size() - text.size() + 1)),
            .letter = text.empty() ? '\0' : text[0],
            .is_long = size == "l",
            .letter_from_end = text.size()};
        const bool is_ours = letters.find(conversion.letter) != text.npos;
        std::size_t last = 0;
        if (is_ours && conversion.letter == '[') {
            last = text.find(']', text.starts_with("[^") ? 3 : 2);
        }
        // C has the size j, and POSIX has %1$d and %'d.
        if (last == text.npos ||
            (!is_ours && std::string_view("j$'").find(conversion.letter) == text.npos)) {
            format.conversions.resize(earlier);
            format.strays.push_back({conversion.text, length - field.size()});
            text = last == text.npos ? "" : field.substr(1);
            continue;
        }
        const bool is_wide_text =
            conversion.is_long && std::string_view("cs[").find(conversion.letter) != text.npos;
        if (!is_ours || (size.size() > 1 && size != "hh") ||
            (size == "L" && !conversion.is_floating()) || is_wide_text) {
            format.unsupported = conversion.text;
            break;
        }
        if (takes_argument && conversion.letter != '%') {
            format.conversions.push_back(conversion);
        }
        text.remove_prefix(last + 1);
    }
    return format;
}

} // namespace

Format read_printf_format(std::string_view text) {
    return read_format(text, take_printf_modifiers, "diuxXopcsnaefgAEFG%");
}

Format read_scanf_format(std::string_view text) {
    return read_format(text, take_scanf_modifiers, "diuxXopcsn[aefgAEFG%");
}

} // namespace comet2::cc
