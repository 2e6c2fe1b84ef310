// Finds the clock, the reset and the other one-bit inputs that make a design fetch instructions.
#include "sim/hdl/adapt/controls.hpp"

#include "sim/hdl/adapt/names.hpp"

namespace comet2::sim::adapt {
namespace {

constexpr std::size_t most_controls = 12;
constexpr std::size_t most_guesses = 1200;

/// By how unlikely they are.
using Guesses = std::multimap<unsigned, Controls>;

/// The levels that the names suggest, all high, all low, and small changes to the first.
void guess_others(const Subject& subject, Controls controls, const Names& inputs, unsigned cost,
                  Guesses& guesses) {
    const auto add = [&](unsigned more, const Controls& guess) {
        guesses.emplace(cost + more, guess);
        if (guesses.size() > most_guesses) {
            guesses.erase(std::prev(guesses.end()));
        }
    };
    for (const std::string& name : inputs) {
        if (name != controls.clock && name != controls.reset.port) {
            controls.others[name] = {suggests_active_low(name)};
        }
    }
    add(0, controls);
    Controls opposite = controls;
    for (auto& [name, stimulus] : opposite.others) {
        stimulus.level = !stimulus.level;
    }
    if (opposite.others.size() > 1) {
        add(1, opposite);
    }
    for (const auto& [name, stimulus] : controls.others) {
        for (Controls changed : {controls, opposite}) {
            const bool is_opposite = changed.others[name].level != stimulus.level;
            if (!is_opposite || changed.others.size() > 2) {
                changed.others[name].level = !changed.others[name].level;
                add(is_opposite ? 3 : 2, changed);
            }
            changed.others[name] = {stimulus.level, Stimulus::Kind::Pulse};
            add(4, changed);
            for (const std::string& output : outputs_of(subject.outline(), 1, 1)) {
                changed.others[name] = {stimulus.level, Stimulus::Kind::Echo, output};
                add(suggests(output, Role::Read) ? 5 : 7, changed);
            }
        }
        for (auto other = controls.others.upper_bound(name);
             other != controls.others.end() && controls.others.size() > 3; ++other) {
            Controls changed = controls;
            changed.others[name].level = !stimulus.level;
            changed.others[other->first].level = !other->second.level;
            add(5, changed);
        }
    }
}

Guesses guess_controls(const Subject& subject) {
    Names inputs = inputs_of(subject.outline(), 1, 1);
    inputs = likely_first(likely_first(inputs, Role::Reset), Role::Clock);
    inputs.resize(std::min(inputs.size(), most_controls));
    const auto unlikeliness = [&](const std::string& name, Role role) -> unsigned {
        const bool has_likely =
            std::ranges::any_of(inputs, [&](auto& n) { return suggests(n, role); });
        return suggests(name, role) ? 0 : has_likely ? 6 : 1;
    };
    // On a board, the reset is often one of a row of buttons.
    Names resets = inputs;
    append_new(resets, inputs_of(subject.outline(), 2, narrowest_address - 1));
    resets.resize(std::min(resets.size(), 2 * most_controls));
    Guesses guesses;
    for (const std::string& clock : inputs) {
        const unsigned cost = unlikeliness(clock, Role::Clock);
        for (const std::string& reset : resets) {
            for (const bool is_low : {false, true}) {
                if (reset != clock) {
                    const unsigned oddness = is_low == suggests_active_low(reset) ? 0 : 1;
                    guess_others(subject, {clock, {reset, is_low}}, inputs,
                                 cost + unlikeliness(reset, Role::Reset) + oddness, guesses);
                }
            }
        }
        guess_others(subject, {clock}, inputs, cost + unlikeliness("", Role::Reset) + 1, guesses);
    }
    return guesses;
}

/// First values may be all that started the design, so a reset must start it a second time. One
/// that fails to, but has the name of a reset, is a faulty reset.
bool is_reset(Subject& subject, const Controls& controls, OneWordRun run) {
    const auto counts = fetch_counts(subject, controls, run);
    run.resets_twice = true;
    Recording again = run_on_one_word(subject, controls, run);
    return std::ranges::any_of(counts, [&](const auto& entry) {
        const Count count = count_in(again[entry.first]);
        return suggests(controls.reset.port, Role::Reset) ||
               (count && count.first == entry.second.first);
    });
}

void look_for_reset(Subject& subject, Controls& controls, const OneWordRun& run) {
    for (const auto& [name, stimulus] : controls.others) {
        Controls changed = controls;
        changed.reset = {name, stimulus.level};
        changed.others.erase(name);
        if (is_reset(subject, changed, run)) {
            controls = changed;
            return;
        }
    }
}

/// How many of the kinds of access the design gets through.
unsigned progress(Subject& subject, const Controls& controls, OneWordRun run,
                  const std::string& address) {
    unsigned kinds = 0;
    for (const Word word : {Word{run.word}, all_st, all_ld}) {
        run.word = word;
        if (count_in(run_on_one_word(subject, controls, run)[address])) {
            ++kinds;
        } else if (kinds == 0) {
            break;
        }
    }
    return kinds;
}

/// Gives each input the level at which the design does most, or a pulse if that is all it needs.
void simplify(Subject& subject, Controls& controls, const OneWordRun& run,
              const std::string& address) {
    bool has_pulse = false;
    for (auto& other : controls.others) {
        const std::string& name = other.first;
        Stimulus& stimulus = other.second;
        const Stimulus before = stimulus;
        const auto progress_with = [&](const Stimulus& tried) {
            stimulus = tried;
            return progress(subject, controls, run, address);
        };
        const bool usual = suggests_active_low(name);
        const unsigned as_usual = progress_with({usual});
        const unsigned otherwise = progress_with({!usual});
        const unsigned steady = std::max(as_usual, otherwise);
        const bool level = otherwise > as_usual ? !usual : usual;
        const Stimulus pulse{!level, Stimulus::Kind::Pulse};
        if (before.kind != Stimulus::Kind::Steady && progress_with(before) > steady) {
            stimulus = before;
        } else if (!has_pulse && std::min(as_usual, otherwise) == 0 &&
                   progress_with(pulse) >= steady) {
            stimulus = pulse;
        } else {
            stimulus = {level};
        }
        has_pulse |= stimulus.kind == Stimulus::Kind::Pulse;
    }
}

} // namespace

std::map<std::string, Count> fetch_counts(Subject& subject, const Controls& controls,
                                          const OneWordRun& run) {
    std::map<std::string, Count> counts;
    Recording recording = run_on_one_word(subject, controls, run);
    if (!count_in(recording)) {
        return counts;
    }
    // A counter of cycles counts too, but whatever the instruction is.
    for (const Word word : {all_jump, all_st, all_nop}) {
        OneWordRun other = run;
        other.word = word;
        for (const auto& [name, samples] : run_on_one_word(subject, controls, other)) {
            if (const Count count = count_in(recording[name]);
                count && samples != recording[name]) {
                counts[name] = count;
            }
        }
    }
    return counts;
}

unsigned find_controls(Subject& subject,
                       const std::function<bool(const Controls&, const OneWordRun&)>& accept) {
    constexpr unsigned most_offers = 3;
    constexpr unsigned likeliest = 8;
    unsigned offers = 0;
    unsigned tried = 0;
    for (auto [cost, controls] : guess_controls(subject)) {
        std::vector<OneWordRun> runs{{all_lad}, {all_nop}};
        if (++tried <= likeliest) { // It may be slow, or may clear a cache before it begins.
            runs.push_back({all_lad, 2400, 2400});
        }
        for (const OneWordRun& run : runs) {
            const auto counts = fetch_counts(subject, controls, run);
            if (counts.empty()) {
                continue;
            }
            if (controls.reset.port.empty()) {
                look_for_reset(subject, controls, run);
            } else if (!is_reset(subject, controls, run)) {
                break;
            }
            simplify(subject, controls, run, counts.begin()->first);
            ++offers;
            if (accept(controls, run) || offers == most_offers) {
                return offers;
            }
            break;
        }
    }
    return offers;
}

} // namespace comet2::sim::adapt
