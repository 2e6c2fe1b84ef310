// What a source file shows at a glance: enough to tell a whole answer from a part of one.
#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>

namespace comet2::course {

struct SourceOutline {
    std::set<std::string> defines; ///< Entry names, functions or modules.
    std::set<std::string> needs;
    bool is_answer = false;  ///< It has what is marked: the cases' entry, or a core's ports.
    bool is_starter = false; ///< It does nothing, or it is as it was handed out.
};

inline bool share_a_name(const std::set<std::string>& some, const std::set<std::string>& others) {
    return std::ranges::any_of(some, [&](auto& name) { return others.contains(name); });
}

/// Gives nothing for a file that is not the kind of work that is marked. Throws InputError.
using Outliner = std::function<std::optional<SourceOutline>(const std::filesystem::path&)>;

} // namespace comet2::course
