// Programs that use an index register right behind the instruction that sets it.
#pragma once

#include "sim/stimulus/random_program.hpp"

namespace comet2::check {

/// How many programs it takes to try everything below.
unsigned fresh_pointer_programs(const CoreCapabilities& capabilities);

/// Over all `n`, each instruction that has an `adr` follows each kind of instruction that sets a
/// GR, with an `adr` of 0 and with another. Each pair runs twice: the second time, a cache has it.
/// LAD takes the place of an instruction that is not `sound`. `placed` must then fit the program.
TestProgram fresh_pointers(const CoreCapabilities& capabilities, const OpcodeSet& sound, unsigned n,
                           Random& random);

} // namespace comet2::check
