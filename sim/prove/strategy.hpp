// Which proofs and searches to run, in what order, and what their answers add up to.
#pragma once

#include "sim/prove/race.hpp"

namespace comet2::prove {

/// Runs at most `jobs` of the deep searches at once. Gives back when nothing is left to try.
void prove_or_search(Subject subject, unsigned jobs, Race& race);

} // namespace comet2::prove
