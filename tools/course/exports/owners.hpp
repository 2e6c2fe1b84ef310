// Tells whose each entry is, in a folder that holds the submissions themselves.
#pragma once

#include "tools/course/exports/entries.hpp"

namespace comet2::course {

/// In order of label. `has_sections` says that the folder holds sections besides these `entries`,
/// and `is_split` whether the instructor has split the row with this label. Adds a sentence to
/// `warnings` for each file that gets no row, and for each name that gets several.
std::vector<HandIn> hand_ins_of(Entries entries, bool has_sections, const ExportSettings& settings,
                                const std::function<bool(const std::string&)>& is_split,
                                std::vector<std::string>& warnings);

/// Whether the instructor has said that the row with this label holds several students.
bool is_to_be_split(const std::string& label, const ExportSettings& settings);

} // namespace comet2::course
