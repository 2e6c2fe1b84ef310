// The proof and the quick searches go first. The deep searches follow if there is no proof.
#include "sim/prove/strategy.hpp"

#include "comet2/base/translate.hpp"
#include "sim/prove/induction.hpp"
#include "sim/prove/stalls.hpp"

namespace comet2::prove {
namespace {

using Verdict = Result::Verdict;

/// The first deep search waits no longer than this, though a proof that fails would narrow it down.
constexpr std::chrono::seconds head_start{25};

/// How many of a proof's counterexamples get a search of their own.
constexpr std::size_t most_lead_ins = 2;

/// Where stalls do matter, a proof is tried for up to so many in an instruction.
constexpr unsigned most_proved_stalls = 3;

constexpr unsigned few_stalls = 2;
constexpr unsigned many_stalls = 12;

/// From the easiest question to the hardest.
constexpr auto depths = std::to_array<Depth>({{1, 0},
                                              {1, few_stalls},
                                              {2, 0},
                                              {3, 0},
                                              {1, many_stalls},
                                              {2, few_stalls},
                                              {4, 0},
                                              {3, few_stalls},
                                              {5, 0},
                                              {4, few_stalls},
                                              {6, 0}});

std::string names_of(const std::vector<Opcode>& opcodes) {
    std::string names;
    for (const Opcode opcode : opcodes) {
        names += (names.empty() ? "" : "; ") + check::name_of(opcode);
    }
    return names;
}

check::Sentence obstacle_in(const Induction& induction) {
    if (!induction.is_complete) {
        return {tr_later("many instructions go wrong from states that may be out of reach, as is "
                         "usual for a core that fetches ahead")};
    }
    if (induction.unproved.empty()) {
        return {tr_later(
            "the first instruction goes wrong after a reset in a state that may be out of reach")};
    }
    if (induction.unproved == induction.too_slow) {
        return {tr_later("these may take more than {0} cycles: {1}"),
                {std::to_string(induction.cycles), names_of(induction.too_slow)}};
    }
    return {tr_later("these go wrong from a state that may be out of reach: {}"),
            {names_of(induction.unproved)}};
}

class Strategy {
public:
    Strategy(Subject subject, Race& race)
        : subject_(std::move(subject)), race_(race), suspects_(subject_.specification.opcodes()) {}

    void run(unsigned jobs) {
        std::vector<std::future<void>> lead_ins;
        subject_.follow_up = [&](const Witness& alarm) {
            if (lead_ins.size() < most_lead_ins && !alarm.is_after_reset && !alarm.needs_stalls) {
                lead_ins.push_back(
                    race_.start([this, alarm] { search_for_lead_in(subject_, alarm); }));
            }
        };
        const std::future<void> proof = race_.start([&] { attempt_proof(); });
        const std::future<void> rare = race_.start([&] {
            search_rare_wires(subject_, 0);
            search_rare_wires(subject_, many_stalls);
        });
        const Race::Clock::time_point late = Race::Clock::now() + head_start;
        rare.wait_until(late);
        proof.wait_until(late);

        std::vector<std::future<void>> searches;
        while (searches.size() < jobs && !race_.stop_formal) {
            searches.push_back(race_.start([&] { search_in_turn(); }));
            proof.wait(); // More than one would take its processor away.
        }
    }

private:
    void give_up(const check::Sentence& obstacle) {
        race_.update([&](Result& result) {
            result.verdict = Verdict::Bounded;
            result.obstacle = obstacle;
        });
        race_.tell(tr("no proof: {}", check::text_of({obstacle})));
        race_.set_status(tr("searching real runs for a fault"));
    }

    void attempt_proof() {
        const Habits& habits = subject_.habits;
        if (!subject_.netlist.rams.empty()) {
            return give_up({tr_later("the core has a RAM of more than 32 words, such as a cache")});
        }
        if (!habits.lead || *habits.lead > habits.earliest_start + 1) {
            return give_up({tr_later("the core has several instructions under way at once")});
        }
        race_.set_status(tr("looking for invariants"));
        const bool ignores_stalls = stalls_change_nothing(subject_);
        race_.update([&](Result& result) { result.ignores_stalls = ignores_stalls; });
        if (ignores_stalls) {
            race_.tell(tr("proved: stalls change nothing but time"));
        }
        for (unsigned stalls = 0; stalls <= (ignores_stalls ? 0 : most_proved_stalls); ++stalls) {
            if (!prove_with(stalls)) {
                return;
            }
        }
        if (ignores_stalls || --left_of_limited_proof_ == 0) {
            race_.stop_formal = true;
        }
    }

    bool prove_with(unsigned stalls) {
        const Induction induction = prove_by_induction(subject_, stalls, [&](std::size_t done) {
            race_.set_status(tr("proved so far: {0} of {1} opcodes (stalls allowed: {2})", done,
                                subject_.specification.opcodes().size(), stalls));
        });
        if (!induction.holds()) {
            if (stalls == 0 && induction.is_complete && induction.has_proved_first) {
                const std::scoped_lock lock(mutex_);
                suspects_ = induction.unproved;
            }
            give_up(obstacle_in(induction));
            return false;
        }
        race_.update([&](Result& result) {
            result.cycles = stalls == 0 ? induction.cycles : result.cycles;
            result.proved_stalls = stalls;
            result.verdict =
                result.ignores_stalls || stalls > 0 ? Verdict::Proved : Verdict::Bounded;
        });
        race_.tell(tr("proved: every instruction (stalls allowed: {})", stalls));
        race_.set_status(tr("searching real runs for a fault"));
        return true;
    }

    /// What a proof covers is not searched.
    bool is_worth_searching(Depth depth) {
        const Result result = race_.result();
        if (!result.proved_stalls) {
            return depth.stalls == 0 || !result.ignores_stalls;
        }
        return depth.stalls > *result.proved_stalls &&
               (result.verdict != Verdict::Proved || depth.instructions == 1);
    }

    void search_in_turn() {
        for (std::size_t n = next_++; n < depths.size(); n = next_++) {
            const Depth depth = depths.at(n);
            if (!is_worth_searching(depth)) {
                continue;
            }
            std::unique_lock lock(mutex_);
            const std::vector<Opcode> last =
                depth.stalls == 0 ? suspects_ : subject_.specification.opcodes();
            lock.unlock();
            note(search(subject_, depth.instructions, depth.stalls, last));
            search_for_hang(subject_, depth.instructions, depth.stalls);
            if (depth.stalls == many_stalls && --left_of_limited_proof_ == 0) {
                race_.stop_formal = true;
            }
        }
    }

    /// A depth counts only when all those below it are clear too.
    void note(const Search& found) {
        const std::scoped_lock lock(mutex_);
        const unsigned stalls = found.depth.stalls;
        if (!found.is_clear) {
            return race_.update([](Result& result) { result.has_unconfirmed_fault = true; });
        }
        std::map<unsigned, Depth>& clear = clear_[stalls];
        clear[found.depth.instructions] = found.depth;
        Depth deepest;
        while (clear.contains(deepest.instructions + 1)) {
            deepest = clear.at(deepest.instructions + 1);
        }
        if (deepest.instructions >= found.depth.instructions) {
            race_.update([&](Result& result) { result.depths[stalls] = deepest; });
            race_.tell(tr("no fault up to instruction {0} (stalls allowed: {1})",
                          deepest.instructions, stalls));
        }
    }

    Subject subject_;
    Race& race_;
    std::atomic<std::size_t> next_ = 0; ///< Of `depths`.
    /// A proof for a few stalls, and the search with many, are all that such a core can get.
    std::atomic<unsigned> left_of_limited_proof_ = 2;

    std::mutex mutex_; ///< For all below.
    /// With no stalls, only one of these can be the first instruction to go wrong.
    std::vector<Opcode> suspects_;
    std::map<unsigned, std::map<unsigned, Depth>> clear_; ///< By stalls and instructions.
};

} // namespace

void prove_or_search(Subject subject, unsigned jobs, Race& race) {
    Strategy(std::move(subject), race).run(jobs);
}

} // namespace comet2::prove
