// Programs that catch a cache, a prefetch queue or a predictor holding code that memory no longer
// has. Each stores its results, so it serves for a core without `retire_` ports too. `placed` must
// then fit it to the core.
#pragma once

#include "sim/lockstep/memory_map.hpp"
#include "sim/stimulus/random.hpp"
#include "sim/stimulus/test_program.hpp"

namespace comet2::check {

/// Patches several words of one routine by stores that follow each other at once.
TestProgram patches_in_a_row(Random& random);
/// Takes a jump until it is predicted, and then patches its target and some of the words behind it.
TestProgram patched_jump(Random& random);

inline constexpr unsigned aliased_store_programs = 11;

/// Patches the next instruction, just after a store to an address 32 × 2^n words from it.
TestProgram aliased_store(unsigned n, Random& random);

/// Has an SVC patch a program so small that it fills only one corner of a cache.
TestProgram service_over_tiny_program(const Dialect& dialect, Random& random);
/// Has an SVC patch the next instruction, every 10 words for 4,096 words or as memory allows.
TestProgram service_over_every_line(const Dialect& dialect, const sim::MemoryMap& map,
                                    Random& random);
/// Runs code in every 16 of 1,024 words, patches it, runs it again, and waits. A reset brings back
/// the first version.
TestProgram patches_before_reset(const sim::MemoryMap& map, Random& random);
/// Runs 4,608 words once, each instruction waiting for the last, so fetching can get far ahead.
TestProgram long_dependent_run(const sim::MemoryMap& map, Random& random);

} // namespace comet2::check
