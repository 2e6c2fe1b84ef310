// Reads the names that Google Classroom and Google Forms give to files.
#pragma once

#include "tools/course/exports/platforms.hpp"

namespace comet2::course {

/// A file that was copied for each student is "STUDENT - FILE.ext". One that was uploaded through
/// a form is "FILE - STUDENT.ext". Any other keeps the name that the student gave it. `folder` is
/// the name of the one they are in, and `titles` are what the work is called.
void read_google_names(std::vector<Entry>& entries, const std::string& folder,
                       const std::vector<std::string>& titles);

} // namespace comet2::course
