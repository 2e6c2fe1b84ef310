// Programs for the hazards that random ones would hardly ever meet. Each stores its results, so it
// serves for a core without `retire_` ports too. `placed` must then fit it to the core.
#pragma once

#include "sim/lockstep/memory_map.hpp"
#include "sim/stimulus/random.hpp"
#include "sim/stimulus/test_program.hpp"

namespace comet2::check {

/// Runs code that it has stored across the top of memory. `n` decides which word is the last.
TestProgram wrapping_program(const sim::MemoryMap& map, unsigned n, Random& random);
/// Runs code on the stack, where PUSH or CALL overwrites the next instruction.
TestProgram code_on_the_stack(Random& random);
/// Nests calls more deeply than a return stack can remember.
TestProgram deep_recursion(Random& random);
/// Calls routines whose addresses differ in one bit, and patches them.
TestProgram aliased_routines(Random& random);
/// Returns to an address that differs in one bit from the one that CALL pushed.
TestProgram moved_return(Random& random);
/// The same, with a register named in the field that RET must ignore.
TestProgram moved_return_with_stray_field(Random& random);
/// Runs a jump, and then its address word as another jump.
TestProgram overlapping_jumps(Random& random);
/// Returns to the operating system, as an ordinary program does.
TestProgram returning_program(const sim::MemoryMap& map, Random& random);

} // namespace comet2::check
