// What is left of source code when its names, comments and layout are taken away.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

namespace comet2::course {

/// A hash of each short run of tokens, in order of value and each once.
using Fingerprint = std::vector<std::uint64_t>;

/// Adds a file to `fingerprint`. Its name tells Verilog, VHDL and C, and anything else is CASL II.
void add_to_fingerprint(Fingerprint& fingerprint, const std::filesystem::path& name,
                        std::string_view text);

} // namespace comet2::course
