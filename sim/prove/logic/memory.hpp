// A memory whose addresses and words need not be known.
//
// It has no array. It lists the writes so far, and a read compares its address with each, so the
// cost depends on the length of the run and not on the size of the memory.
#pragma once

#include "sim/prove/logic/logic.hpp"

#include <memory>

namespace comet2::prove {

class Memory {
public:
    /// Holds zeros.
    explicit Memory(std::size_t width) : width_(width) {}
    /// Holds whatever the solver likes. Its copies begin with the same words.
    Memory(std::size_t width, Logic& logic);

    /// Where `happens` is 0, the word means nothing.
    Bits read(const Bits& address, Bit happens = true) const;
    void write(const Bits& address, const Bits& word, Bit happens = true);
    /// Every word becomes whatever the solver likes.
    void scramble(Bit happens);

    /// The addresses of the first contents that any copy has read.
    std::vector<std::uint64_t> addresses_read(const Solution& solution) const;

private:
    struct Entry {
        Bit happens;
        Bits address;
        Bits word;
    };

    /// Contents that are made up as they are first read.
    struct Unknown {
        Logic& logic;
        std::vector<Entry> reads;

        Bits read(const Bits& address, Bit happens, std::size_t width);
    };

    /// A write, or if it has `contents`, a scramble.
    struct Change : Entry {
        std::shared_ptr<Unknown> contents;
    };

    std::size_t width_;
    std::shared_ptr<Unknown> first_contents_;
    std::vector<Change> changes_;
};

} // namespace comet2::prove
