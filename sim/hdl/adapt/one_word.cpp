// Runs a design with one and the same word on every data input.
#include "sim/hdl/adapt/one_word.hpp"

namespace comet2::sim::adapt {
namespace {

constexpr unsigned pulse_cycle = 4; ///< As `described_core` gives it.

class Runner {
public:
    Runner(Subject& subject, const Controls& controls, const OneWordRun& run, Recording& recording)
        : subject_(subject), controls_(controls), run_(run),
          design_(subject.simulator().power_up(1, {"+comet2+quiet"})),
          clock_(subject.id_of(controls.clock)) {
        const Outline& outline = subject.outline();
        for (SignalId id = 0; id < outline.ports.size(); ++id) {
            const Port& port = outline.ports[id];
            if (port.direction == Port::Direction::Input ||
                (port.direction == Port::Direction::Inout && port.width >= 16)) {
                design_->set(id,
                             port.width < narrowest_address ? 0 : run.word & mask_of(port.width));
            }
        }
        Names watched = outputs_of(outline, 1, 64);
        for (const InnerSignal& signal : outline.inner) {
            if (subject.has_array() && signal.words == 0 && signal.width >= narrowest_address &&
                signal.width <= 32) {
                watched.push_back(signal.path);
            }
        }
        for (const std::string& name : watched) {
            watched_[subject.id_of(name)] = &recording[name];
        }
    }

    void reset() {
        design_->ignore_stops(true);
        drive(false, 0);
        fill_array();
        for (unsigned i = 0; i < Interface().reset_cycles && !controls_.reset.port.empty(); ++i) {
            drive(true, 0);
            set_clock(0);
            set_clock(1);
        }
        fill_array();
        design_->ignore_stops(false);
        for (const auto& [id, samples] : watched_) {
            samples->clear();
        }
    }

    void run() {
        for (unsigned cycle = 0, changed = 0;
             cycle < run_.cycles && cycle < changed + run_.patience; ++cycle) {
            drive(false, cycle);
            changed = sample() ? cycle : changed;
            set_clock(0);
            changed = sample() ? cycle : changed;
            set_clock(1);
        }
    }

private:
    void fill_array() {
        if (const InnerSignal& array = subject_.array(); subject_.has_array()) {
            design_->load(subject_.id_of(array.path), 0,
                          std::vector<Word>(std::min(array.words, memory_words), run_.word));
        }
    }

    void drive(bool is_in_reset, unsigned cycle) {
        if (const auto& [port, is_active_low] = controls_.reset; !port.empty()) {
            design_->set(subject_.id_of(port),
                         is_in_reset != is_active_low ? mask_of(subject_.width_of(port)) : 0);
        }
        for (const auto& [name, stimulus] : controls_.others) {
            bool is_active = stimulus.kind == Stimulus::Kind::Pulse && cycle == pulse_cycle;
            if (stimulus.kind == Stimulus::Kind::Echo && cycle > 0) {
                is_active = watched_.at(subject_.id_of(stimulus.source))->back() != 0;
            }
            design_->set(subject_.id_of(name), is_active != stimulus.level ? 1 : 0);
        }
        design_->settle();
    }

    void set_clock(unsigned level) {
        design_->set(clock_, level);
        design_->settle();
    }

    /// Tells whether anything is not as it was a cycle ago.
    bool sample() {
        bool has_changed = false;
        for (const auto& [id, samples] : watched_) {
            samples->push_back(static_cast<std::uint32_t>(design_->get(id)));
            has_changed |= samples->size() > 2 && samples->back() != samples->end()[-3];
        }
        return has_changed;
    }

    Subject& subject_;
    const Controls& controls_;
    const OneWordRun& run_;
    std::unique_ptr<Simulation> design_;
    SignalId clock_;
    std::map<SignalId, Samples*> watched_;
};

} // namespace

Count count_in(const Samples& samples) {
    constexpr unsigned enough = 16; // A small memory soon wraps round, and counts again.
    Count longest;
    for (const unsigned step : {1U, 2U, 4U}) {
        std::map<Word, Count> ending_at;
        for (unsigned i = 0; i < samples.size() && longest.length < enough; ++i) {
            const auto value = static_cast<Word>(samples[i]);
            const auto before = ending_at.find(static_cast<Word>(value - step));
            Count count =
                before == ending_at.end() ? Count{samples[i], step, 0, i / 2} : before->second;
            ++count.length;
            count.last_cycle = i / 2;
            if (count.length > ending_at[value].length) {
                ending_at[value] = count;
            }
            longest = count.length > longest.length ? count : longest;
        }
    }
    return longest;
}

Count count_in(const Recording& recording) {
    Count longest;
    for (const auto& [name, samples] : recording) {
        const Count count = count_in(samples);
        longest = count.length > longest.length ? count : longest;
    }
    return longest;
}

Recording run_on_one_word(Subject& subject, const Controls& controls, const OneWordRun& run) {
    Recording recording;
    if (!subject.begin_experiment()) {
        return recording;
    }
    try {
        Runner runner(subject, controls, run, recording);
        for (unsigned resets = run.resets_twice ? 2 : 1; resets > 0; --resets) {
            runner.reset();
            runner.run();
        }
    } catch (const CoreStopped& stopped) {
        subject.last_stop = stopped.what();
    }
    return recording;
}

} // namespace comet2::sim::adapt
