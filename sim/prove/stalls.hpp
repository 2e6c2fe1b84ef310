// The proof that stalls change nothing but time.
//
// Take the last stall out of any run. If the core then does the same things and comes to the same
// state, every stall can be taken out in turn. So a core that is right with no stalls is right with
// any number.
#pragma once

#include "sim/prove/subject.hpp"

namespace comet2::prove {

/// False means only that this argument does not apply, as to a core that fetches ahead.
bool stalls_change_nothing(const Subject& subject);

} // namespace comet2::prove
