// A simulation seen through wires: it settles only when an input has changed, and knows which
// level of a strobe is the active one.
#pragma once

#include "comet2/base/translate.hpp"
#include "sim/hdl/wiring.hpp"

#include <optional>

namespace comet2::sim {

class DrivenDesign {
public:
    DrivenDesign(std::unique_ptr<Simulation> simulation, const Wiring& wiring, std::size_t ports)
        : simulation_(std::move(simulation)), driven_(ports) {
        for (const auto& [input, value] : wiring.inputs) {
            simulation_->set(input, value);
            driven_[input] = value;
        }
    }

    Simulation& simulation() const { return *simulation_; }

    void set(const Wire& input, std::uint64_t value) {
        value &= mask_of(input);
        if (input && driven_[input.id] != value) {
            simulation_->set(input.id, value);
            driven_[input.id] = value;
            is_settled_ = false;
        }
    }

    /// All the bits of a wide one, such as a board's row of buttons, change together.
    void activate(const Wire& strobe, bool is_active) {
        set(strobe, is_active != strobe.is_active_low ? mask_of(strobe) : 0);
    }

    void release(const Wire& inout) {
        if (driven_[inout.id]) {
            simulation_->release(inout.id);
            driven_[inout.id].reset();
            is_settled_ = false;
        }
    }

    void load(const Wire& array, std::size_t first, std::span<const Word> words) {
        simulation_->load(array.id, first, words);
        is_settled_ = false;
    }

    /// Gives false if there was nothing to do.
    bool settle() {
        if (is_settled_) {
            return false;
        }
        is_settled_ = true;
        simulation_->settle();
        return true;
    }

    /// An `x` or a `z` reads as 0.
    std::uint64_t peek(const Wire& wire, std::size_t part = 0) const {
        return wire ? simulation_->get(wire.id, part) : 0;
    }

    /// Throws CoreStopped if any of `bits` is `x` or `z`.
    std::uint64_t get(const Wire& wire, std::uint64_t bits = 0xFFFF) const {
        if (wire && (simulation_->unknown_bits(wire.id) & bits & mask_of(wire)) != 0) {
            throw CoreStopped(tr("its port {} is unknown (x or z); is a register behind it never "
                                 "reset, or does nothing drive it?",
                                 wire.name));
        }
        return peek(wire) & bits;
    }

    /// A wide strobe, such as one for each byte, is active if any of its bits is.
    static bool is_active(const Wire& strobe, std::uint64_t value) {
        return strobe && value != (strobe.is_active_low ? mask_of(strobe) : 0);
    }

private:
    static std::uint64_t mask_of(const Wire& wire) {
        return wire.width >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << wire.width) - 1;
    }

    std::unique_ptr<Simulation> simulation_;
    std::vector<std::optional<std::uint64_t>> driven_;
    bool is_settled_ = false;
};

} // namespace comet2::sim
