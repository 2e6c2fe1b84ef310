// Loads the files as `comet2 test` would, and then looks at what was read.
#include "tools/course/programs/link_files.hpp"

#include "base/host/confinement.hpp"
#include "comet2/base/encoding.hpp"
#include "comet2/base/errors.hpp"
#include "comet2/base/translate.hpp"

#include <algorithm>

namespace comet2::course {
namespace {

bool may_read(const std::string& file, const std::filesystem::path& folder,
              const casl::Options& options) {
    std::error_code unknown; // The compiler's own headers are no files.
    return !std::filesystem::exists(file, unknown) || is_within(file, folder) ||
           is_within(file, options.runtime) ||
           std::ranges::any_of(options.libraries,
                               [&](auto& library) { return is_within(file, library); });
}

} // namespace

Linked link_files(const ProgramFiles& files, const std::filesystem::path& folder,
                  const ProgramRules& rules) {
    run::LoadSettings settings = rules.load;
    settings.has_entry = rules.cases.names_an_entry();
    for (const ProgramFile* file : files) {
        settings.files.push_back(folder / file->path);
    }
    for (std::filesystem::path& library : settings.assembler.libraries) {
        library = std::filesystem::canonical(library);
    }
    // In one class, some save as UTF-8 and some do not.
    if (std::ranges::all_of(files, is_utf8, &ProgramFile::text)) {
        settings.assembler.encoding.clear();
    }
    run::Loaded loaded;
    try {
        loaded = run::load(settings);
    } catch (const InputError& error) { // The files have been read once, so it is their text.
        return {.messages = error.what(), .first_error = error.what()};
    }
    if (!std::ranges::all_of(loaded.files_read, [&](auto& file) {
            return may_read(file, folder, rules.load.assembler);
        })) {
        const std::string reason = tr("it includes a file from outside its own folder");
        return {.messages = reason, .first_error = reason, .leaves_folder = true};
    }
    Linked linked{std::move(loaded.program)};
    for (const Diagnostic& diagnostic : loaded.diagnostics) {
        const std::string text = render(diagnostic);
        linked.messages += text.ends_with('\n') ? text : text + '\n';
        if (linked.first_error.empty() && diagnostic.severity == Severity::Error) {
            linked.first_error = text.substr(0, text.find('\n'));
        }
    }
    return linked;
}

} // namespace comet2::course
