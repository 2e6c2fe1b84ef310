// Finds the ways in which a function can end.
#pragma once

#include "tools/cc/front/tree.hpp"

namespace comet2::cc {

struct Endings {
    bool by_return = false;
    bool by_closing_brace = false;
};

/// Any condition that is not a constant may go either way.
Endings endings_of(const Object& function);

} // namespace comet2::cc
