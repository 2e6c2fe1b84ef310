// A signal's value with four states.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace comet2::sim::vpi {

class Value {
public:
    /// A character for each bit, the highest first.
    void assign(std::string_view text) {
        text_ = text;
        scanned_ = no_part;
    }

    /// Of `01xz`.
    std::string bits() const {
        std::string bits = text_;
        std::ranges::transform(bits, bits.begin(), state_of);
        return bits;
    }

    /// Of 64 bits, those that are 1, or those that are unknown.
    std::uint64_t select(std::size_t part, bool unknown) {
        if (part != scanned_) {
            scan(part);
        }
        return unknown ? unknown_ : ones_;
    }

private:
    static constexpr std::size_t no_part = -1;

    /// VHDL has nine values.
    static constexpr char state_of(char bit) {
        return bit == '0' || bit == 'L'   ? '0'
               : bit == '1' || bit == 'H' ? '1'
               : bit == 'z' || bit == 'Z' ? 'z'
                                          : 'x';
    }

    void scan(std::size_t part) {
        const std::size_t end = text_.size() - std::min(text_.size(), 64 * part);
        std::uint64_t ones = 0;
        std::uint64_t unknown = 0;
        for (std::size_t at = end - std::min<std::size_t>(end, 64); at < end; ++at) {
            // No branch may depend on whether it is 0 or 1, which no processor can predict.
            const char bit = (text_[at] | 1) == '1' ? text_[at] : state_of(text_[at]);
            ones = ones << 1 | (bit == '1' ? 1 : 0);
            unknown = unknown << 1 | (bit > '1' ? 1 : 0);
        }
        ones_ = ones;
        unknown_ = unknown;
        scanned_ = part;
    }

    std::string text_;
    std::size_t scanned_ = no_part; ///< The part that the two below are of.
    std::uint64_t ones_ = 0;
    std::uint64_t unknown_ = 0;
};

} // namespace comet2::sim::vpi
