// Says what is special about a failing program, for a bug that is no known mistake.
#pragma once

#include "sim/suite/harness.hpp"
#include "sim/suite/hints/hint.hpp"

namespace comet2::prove {

/// Each sentence is the result of an experiment on the program, which should have been shrunk.
check::Hint rare_hint(const check::TestRun& failing, const check::Harness& harness);

} // namespace comet2::prove
