// What the directed programs have in common.
#pragma once

#include "sim/stimulus/random.hpp"
#include "sim/stimulus/test_program.hpp"

namespace comet2::check {

/// Stores GR1, so that a core without `retire_` ports shows it too.
inline void show_gr1(TestProgram& program) {
    program.add(Opcode::ST, 1, number(0x0040)).role = Role::Observer;
}

inline void place_anywhere(TestProgram& program, Random& random) {
    program.place(no_label, static_cast<Word>(random.between(0x2000, 0x6000)));
}

} // namespace comet2::check
