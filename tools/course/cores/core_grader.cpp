// Each way in which a build can end becomes a result.
#include "tools/course/cores/core_grader.hpp"

#include "comet2/base/files.hpp"
#include "comet2/base/translate.hpp"
#include "sim/hdl/scan/design.hpp"
#include "sim/hdl/scan/rivals.hpp"
#include "sim/hdl/vpi/vpi.hpp"
#include "tools/course/cores/blank_lab.hpp"
#include "tools/course/cores/check_run.hpp"
#include "tools/course/cores/own_interface.hpp"
#include "tools/course/cores/proof_run.hpp"

#include <algorithm>

namespace comet2::course {
namespace {

namespace fs = std::filesystem;
using Result = Submission::Result;

constexpr std::size_t largest_file = std::size_t{256} << 20;

std::string with_list(std::string heading, const std::vector<std::string>& items) {
    for (const std::string& item : items) {
        heading += "\n  " + item;
    }
    return heading;
}

/// An archive usually puts the core, and its comet2.toml, a folder or two down.
fs::path folder_of_interface(const fs::path& folder) {
    const std::vector<fs::path> files = files_below(folder);
    std::vector<fs::path> found;
    for (const fs::path& file : files) {
        if (file.filename() == "comet2.toml") {
            found.push_back(file.parent_path());
        }
    }
    const bool has_all_hdl = found.size() == 1 && std::ranges::all_of(files, [&](auto& file) {
                                 return !(sim::is_verilog(file) || sim::is_vhdl(file)) ||
                                        file.string().starts_with((found[0] / "").string());
                             });
    return has_all_hdl && !found[0].empty() ? folder / found[0] : folder;
}

/// The submission does something that `grade` will not run.
struct Refusal : sim::BadCore {
    using BadCore::BadCore;
};

/// The work on one submission.
class CoreGrader {
public:
    CoreGrader(const HandIn& hand_in, std::string blank, const GradingRules& rules)
        : hand_in_(hand_in), blank_(std::move(blank)), rules_(rules), unpacked_(hand_in),
          folder_(blank_.empty() ? unpacked_.folder() : fs::canonical(lab_.emplace().path())),
          time_left_(rules.timeout), limits_{.time_left = &time_left_,
                                             .memory = rules.memory,
                                             .file_size = largest_file,
                                             .confinement = rules.confinement,
                                             .uses_cache = rules.uses_cache,
                                             .interrupt = rules.interrupt},
          submission_{.student = hand_in.student} {
        if (limits_.confinement) {
            limits_.confinement->readable.push_back(folder_);
        }
    }

    Submission grade() {
        try {
            build_and_check();
        } catch (const sim::BuildTimedOut& error) {
            end_as(Result::TimedOut, error.what());
        } catch (const Refusal& error) {
            end_as(Result::Refused, error.what());
        } catch (const sim::LeavesFolder& error) {
            end_as(Result::Refused, error.what());
        } catch (const sim::Ambiguous& error) {
            end_as_ambiguous(error);
        } catch (const sim::NotInDesign& error) {
            submission_.fit = Submission::Fit::DoesNotFit;
            end_as(Result::NotBuilt, error.what());
        } catch (const sim::WrongInterface& error) {
            if (rules_.interface_file) {
                submission_.fit = Submission::Fit::DoesNotFit;
            }
            end_as(Result::NotBuilt, error.what());
        } catch (const sim::BadCore& error) {
            end_as(speaks_of_memory(error.what()) ? Result::OutOfMemory : Result::NotBuilt,
                   error.what());
        }
        if (!unread_.empty() && submission_.result > Result::Incomplete &&
            submission_.result != Result::Ambiguous) {
            end_as(submission_.result,
                   with_list(tr("files outside its own folder were not read:"), unread_));
        }
        submission_.add_problems_of(unpacked_);
        submission_.feedback = shown(submission_.feedback);
        return submission_;
    }

private:
    std::string shown(const std::string& text) const {
        return without_path(text, folder_, submission_.student.label);
    }

    void end_as(Result result, const std::string& message) {
        submission_.end_as(result, shown(message));
    }

    void end_as_ambiguous(const sim::Ambiguous& error) {
        std::vector<std::string> rivals = error.candidates;
        std::ranges::transform(rivals, rivals.begin(), [&](auto& file) { return shown(file); });
        submission_.end_as_ambiguous(rivals, hand_in_.encoding);
        submission_.feedback += fmt::format("{}\n", error.what());
    }

    sim::CoreSource source() const {
        sim::CoreSource source{.location = folder_,
                               .top = hand_in_.top.empty() ? rules_.top : hand_in_.top,
                               .stays_in_folder = true,
                               .chosen = hand_in_.chosen,
                               .handed_out = rules_.handed_out};
        if (lab_) {
            source.top = lab_top;
            source.chosen.emplace(source.chosen.begin(), pristine_folder);
        }
        return source;
    }

    SourceFile interface_file() const {
        if (lab_) {
            return {};
        }
        return rules_.interface_file
                   ? *rules_.interface_file
                   : sim::interface_file_beside(
                         {.location = folder_of_interface(folder_), .stays_in_folder = true});
    }

    void take_fingerprint(const std::vector<fs::path>& files) {
        for (const fs::path& file : files) {
            if (!lab_ || !file.string().starts_with(pristine_folder)) {
                add_to_fingerprint(submission_.fingerprint, file, read_file(folder_ / file));
            }
        }
    }

    /// Empty if there is none.
    std::string reason_to_refuse(const sim::Reach& design) const {
        if (!design.foreign_code.empty()) {
            return with_list(tr("grade does not run $system, $c, DPI or embedded C++:"),
                             design.foreign_code);
        }
        std::vector<std::string> uses = design.file_writes;
        uses.insert(uses.end(), design.outside_files.begin(), design.outside_files.end());
        if (rules_.confinement || uses.empty()) {
            return "";
        }
        return with_list(tr("this system cannot confine a core, so grade does not run one that "
                            "writes a file or names one outside its own folder:"),
                         uses);
    }

    void build_and_check() {
        if (lab_) {
            assemble_lab(unpacked_.folder(), blank_, folder_);
        }
        for (const fs::path& link : sim::links_out_of(folder_)) {
            unread_.push_back(tr("the link {}", link.string()));
        }
        sim::CompileRequest request{.source = source()};
        request.screen = [&](const sim::Reach& reach) {
            if (!rules_.interface_file) { // Its top module has been found.
                submission_.fit = Submission::Fit::Fits;
            }
            if (rules_.takes_fingerprints) {
                take_fingerprint(reach.sources);
            }
            if (const std::string reason = reason_to_refuse(reach); !reason.empty()) {
                throw Refusal(reason);
            }
            unread_.insert(unread_.end(), reach.outside_files.begin(), reach.outside_files.end());
        };
        sim::BuiltCore built = sim::build_user_core(request, interface_file(), limits_);
        submission_.fit = Submission::Fit::Fits;
        if (!rules_.interface_file) {
            submission_.own_interface = what_it_spares(built);
        }
        if (built.design.simulator != "verilator") {
            time_left_ += rules_.interpreter_allowance;
        }
        shorten_paths(built.design);
        const sim::Outline& outline = built.design.outline;
        submission_.feedback =
            tr("The core is module {0}, in {1}.\n", outline.top, outline.top_file);
        if (lab_) {
            submission_.feedback += tr("Only the {} is yours. The rest of the core is as it was "
                                       "handed out.\n",
                                       blank_);
        } else if (rules_.interface_file) {
            submission_.feedback += tr("Its ports are taken as the class's {} describes them.\n",
                                       rules_.interface_file->name);
        }
        submission_.feedback += built.design.warnings + "\n";
        run_check(built, folder_, rules_, limits_, submission_);
        if (rules_.proof_time) {
            run_proof(built, source(), rules_, limits_, submission_);
        }
    }

    void shorten_paths(sim::CompiledDesign& design) const {
        design.outline.top_file = shown(design.outline.top_file);
        for (const auto& [alias, real] : design.aliases.real_names()) {
            design.aliases.add(alias, shown(real));
        }
        if (design.hardware) {
            for (sim::HardwareFinding& finding : *design.hardware) {
                finding.file = shown(finding.file);
            }
        }
    }

    const HandIn& hand_in_;
    std::string blank_;
    const GradingRules& rules_;
    Unpacked unpacked_;
    std::optional<TemporaryDirectory> lab_;
    fs::path folder_;
    std::chrono::milliseconds time_left_;
    sim::BuildLimits limits_;
    Submission submission_;
    std::vector<std::string> unread_; ///< What it wanted from outside its folder.
};

} // namespace

std::optional<Confinement> grading_confinement(Confinement::Paths hidden) {
    if (!can_confine()) {
        return std::nullopt;
    }
    hidden.push_back(temporary_directory());
    hidden.push_back(cache_directory());
    Confinement::Paths programs = sim::build_programs();
    std::ranges::copy(sim::vpi_programs(), std::back_inserter(programs));
    if (const std::optional<fs::path> yosys = find_program("yosys")) {
        std::ranges::copy(installed_programs({*yosys}), std::back_inserter(programs));
        programs.push_back(fs::canonical(*yosys).parent_path().parent_path() / "share/yosys");
    }
    programs.insert(programs.end(),
                    {own_executable(), locale_directory(), share_directory() / "sim/prove"});
    return Confinement{.programs = programs, .hidden = hidden};
}

Submission grade_core(const HandIn& hand_in, const std::string& blank, const GradingRules& rules) {
    const InEnglish english;
    return CoreGrader(hand_in, blank, rules).grade();
}

} // namespace comet2::course
