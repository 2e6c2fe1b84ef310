// What the compiler knows of the runtime in runtime/: its headers, functions and entry names.
#pragma once

#include "comet2/base/source_file.hpp"

#include <optional>
#include <span>
#include <string_view>

namespace comet2::cc {

/// Or one of the runtime's few variables.
struct LibraryFunction {
    std::string_view name;
    std::string label;
    std::string_view header; ///< Empty if only the compiler and the runtime use it.
    std::string_view prototype;
    std::string_view source; ///< Its file in runtime/, if it is written in C.

    /// Whether it calls a function that it is given.
    bool calls_back() const { return name == "qsort" || name == "bsearch"; }
    bool ends_the_run() const {
        return name == "exit" || name == "abort" || name == "__assert_failed";
    }
    /// Whether it may leave part of a line waiting to be written.
    bool may_print() const;
    /// For printf, scanf and those like them that take `...`: which argument is the format.
    std::optional<std::size_t> format_position() const;
    bool scans() const { return name.ends_with("scanf"); }
};

/// Those that the standard headers declare.
std::span<const LibraryFunction> all_library_functions();
const LibraryFunction* library_function(std::string_view name);
const LibraryFunction* library_function_labelled(std::string_view label);

/// Whether the runtime may have this entry name, which no other C name may then be given.
bool is_runtime_label(std::string_view label);
/// What the entry names start with that a C file of the runtime has for its static things.
std::string private_prefix(std::string_view source);
bool has_private_prefix(std::string_view label);

/// Whether this is a well-known name of C's library that the runtime lacks.
bool is_missing_from_library(std::string_view name);

std::optional<SourceFile> built_in_header(std::string_view name);
std::string header_names();
/// The first header that declares or defines the name. Empty if there is none.
std::string_view header_that_has(std::string_view name);
/// Whether a file with this name is one of those headers, which go by names like <stdio.h>.
bool is_built_in(std::string_view file);

} // namespace comet2::cc
