// Looks for a fault in real runs: bounded model checking from reset.
#pragma once

#include "sim/prove/subject.hpp"

namespace comet2::prove {

struct Depth {
    unsigned instructions = 0;
    unsigned stalls = 0; ///< The most cycles in which the system is not ready.
    unsigned cycles = 0; ///< A run that takes longer is not followed to its end.
};

struct Search {
    Depth depth;
    bool is_clear = false; ///< If not, a fault was found that lockstep did not show.
};

/// Judges only the last instruction, which is one of `suspects`: the others are for the searches
/// that are less deep.
Search search(const Subject& subject, unsigned instructions, unsigned stalls,
              const std::vector<Opcode>& suspects);

/// A core that is only slow gives an alarm here too, so finding none promises nothing.
void search_for_hang(const Subject& subject, unsigned instructions, unsigned stalls);

/// A window's counterexample did not show in lockstep, since it needs a state that the prologue
/// does not leave. This looks for a few instructions that lead up to it. With its operands fixed,
/// the solver has no arithmetic to get through, so this is much quicker than `search`.
void search_for_lead_in(const Subject& subject, const Witness& alarm);

/// A bug that simulation misses depends on some wire that simulation never sets. Which values set
/// such a wire is an easy question for any design. Random programs that favour those values then
/// find a way to show what it does.
void search_rare_wires(const Subject& subject, unsigned stalls);

} // namespace comet2::prove
