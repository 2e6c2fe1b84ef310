// Finds the files of someone else's core, and preprocesses them.
#pragma once

#include "sim/hdl/scan/source_copies.hpp"
#include "sim/hdl/scan/source_files.hpp"
#include "sim/hdl/tools.hpp"

namespace comet2::sim {

/// What `--core`, `--top` and `--define` say.
struct CoreSource {
    std::filesystem::path location; ///< A file or a folder.
    std::string top;                ///< Empty to find it by its ports.
    std::vector<std::string> defines;
    bool for_synthesis = false; ///< Define SYNTHESIS in place of VERILATOR.
    /// Read nothing outside `location`, which must be a folder. Links that lead out are passed
    /// over.
    bool stays_in_folder = false;
    std::vector<std::string> ports; ///< By which to find the top module, if they are not ours.
    /// Files, and folders with a slash at the end, that win over their rivals. From `location`.
    std::vector<std::filesystem::path> chosen;
    /// The text of each file that was handed out as a starter.
    std::vector<std::string> handed_out;
};

/// A core that must stay in its folder includes a file from outside it.
struct LeavesFolder : BadCore {
    using BadCore::BadCore;
};

struct Preprocessed {
    /// Every file, with `line directives. One that has a `problem` stands there as it was written,
    /// so that its modules' names and ports are known.
    std::string text;
    Aliases aliases;
    std::string named_file; ///< Its alias, if the core was given as a file.
    std::string warnings;
    std::filesystem::path base; ///< The core's folder.
    std::vector<VerilogFile> files;
    std::vector<VerilogFile> headers;
};

/// A folder means every .v and .sv file below it. A file means itself, and those beside it whose
/// names it mentions. Throws InputError.
Preprocessed preprocess(const CoreSource& source, const BuildLimits& limits,
                        const std::set<std::filesystem::path>& left_out = {});

} // namespace comet2::sim
