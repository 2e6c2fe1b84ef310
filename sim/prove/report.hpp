// Says what a verdict promises and what it leaves out, for people and for scripts.
#pragma once

#include "sim/prove/prover.hpp"

namespace comet2::prove {

/// "proved", "bounded" or "failed", in every language.
std::string_view name_of(Result::Verdict verdict);

/// Whole lines. The last is the verdict.
std::string summary(const Result& result, const check::Harness& harness);

std::string json_report(const Result& result, const check::Harness& harness);

} // namespace comet2::prove
