// Reads a memory by going back through its changes.
#include "sim/prove/logic/memory.hpp"

#include <ranges>

namespace comet2::prove {
namespace {

/// Gives the word of the first choice that holds.
class FirstMatch {
public:
    bool is_certain() const { return !choices_.empty() && choices_.back().first == true; }

    void add(Bit holds, const Bits& word) {
        if (holds != false) {
            choices_.emplace_back(holds, word);
        }
    }

    Bits word(Bits otherwise) const {
        for (const auto& [holds, word] : std::views::reverse(choices_)) {
            otherwise = choose(holds, word, otherwise);
        }
        return otherwise;
    }

private:
    std::vector<std::pair<Bit, Bits>> choices_;
};

} // namespace

Memory::Memory(std::size_t width, Logic& logic)
    : width_(width), first_contents_(std::make_shared<Unknown>(Unknown{logic})) {}

Bits Memory::Unknown::read(const Bits& address, Bit happens, std::size_t width) {
    FirstMatch match;
    for (const Entry& earlier : reads) {
        match.add(earlier.happens & equal(earlier.address, address), earlier.word);
        if (match.is_certain()) {
            return match.word(earlier.word);
        }
    }
    reads.push_back({happens, address, logic.inputs(width)});
    return match.word(reads.back().word);
}

Bits Memory::read(const Bits& address, Bit happens) const {
    if (happens == false) {
        return Bits(width_);
    }
    FirstMatch match;
    for (const Change& change : std::views::reverse(changes_)) {
        if (change.contents) {
            match.add(change.happens, change.contents->read(address, happens, width_));
        } else {
            match.add(change.happens & equal(change.address, address), change.word);
        }
        if (match.is_certain()) {
            return match.word(Bits(width_));
        }
    }
    return match.word(first_contents_ ? first_contents_->read(address, happens, width_)
                                      : Bits(width_));
}

void Memory::write(const Bits& address, const Bits& word, Bit happens) {
    if (happens == true) {
        std::erase_if(changes_, [&](const Change& change) { return change.address == address; });
    }
    if (happens != false) {
        changes_.push_back({{happens, address, word}});
    }
}

void Memory::scramble(Bit happens) {
    if (happens != false) {
        changes_.push_back({{happens}, std::make_shared<Unknown>(Unknown{first_contents_->logic})});
    }
}

std::vector<std::uint64_t> Memory::addresses_read(const Solution& solution) const {
    std::vector<std::uint64_t> addresses;
    for (const Entry& read : first_contents_->reads) {
        if (solution[read.happens]) {
            addresses.push_back(solution[read.address]);
        }
    }
    return addresses;
}

} // namespace comet2::prove
