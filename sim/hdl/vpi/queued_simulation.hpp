// The inputs of a design in GHDL or Icarus. They wait as requests until a value is needed.
#pragma once

#include "sim/hdl/simulation.hpp"
#include "sim/hdl/vpi/field_walk.hpp"

namespace comet2::sim::vpi {

/// How the bridge reaches one of the outline's ports or inner signals.
struct Access {
    /// Its number; or the number of each of its words, if the bridge lists those.
    std::vector<std::uint32_t> numbers;
    std::uint32_t driver = 0; ///< The signal or array to set. In VHDL it may be one of ours.
    bool is_whole_array = false;
    bool is_inout = false;

    bool is_listed() const { return numbers.size() > 1; }
    /// An array whose words are known only by watching the writes to it.
    bool is_unlisted_array() const { return is_whole_array && !is_listed(); }
};

inline void walk_fields(FieldWalk& walk, Access& access) {
    walk(access.numbers, access.driver, access.is_whole_array, access.is_inout);
}

class QueuedSimulation : public Simulation {
public:
    /// `accesses` must outlive it.
    QueuedSimulation(const std::vector<Access>& accesses, bool has_two_states, std::uint64_t seed)
        : accesses_(accesses), has_two_states_(has_two_states) {
        if (has_two_states) {
            append(requests_, Request{.kind = Request::Kind::Randomise, .value = seed});
        }
        for (SignalId signal = 0; signal < accesses.size(); ++signal) {
            if (accesses[signal].is_inout) {
                release(signal);
            }
        }
    }

    void set(SignalId input, std::uint64_t value) final {
        using enum Request::Kind;
        const Access& access = accesses_[input];
        append(inputs_, Request{access.is_inout ? Drive : Set, access.driver, 0, value});
    }

    void release(SignalId inout) final {
        append(inputs_, Request{Request::Kind::Release, accesses_[inout].driver});
    }

    void settle() final {
        requests_ += inputs_;
        inputs_.clear();
        append(requests_, Request{Request::Kind::Settle});
    }

    std::uint64_t get(SignalId signal, std::size_t part) final {
        return read(accesses_[signal], part, false);
    }

    std::uint64_t unknown_bits(SignalId signal, std::size_t part) final {
        return has_two_states_ ? 0 : read(accesses_[signal], part, true);
    }

protected:
    /// The bits that are 1, or those that are unknown, once `requests` have been carried out.
    virtual std::uint64_t read(const Access& access, std::size_t part, bool unknown) = 0;

    std::string& requests() { return requests_; }

private:
    const std::vector<Access>& accesses_;
    bool has_two_states_;
    std::string inputs_;   ///< Requests that wait for the next `settle`,
    std::string requests_; ///< and those that wait to be carried out.
};

} // namespace comet2::sim::vpi
