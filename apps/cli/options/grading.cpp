// Declares the options of `grade`, and checks their values before any work is done.
#include "apps/cli/options/grading.hpp"

#include "comet2/base/encoding.hpp"
#include "comet2/base/translate.hpp"
#include "tools/course/starter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <sstream>
#include <thread>

namespace comet2::cli {
namespace {

void declare_for_all(CommandLine& line, GradeOptions& options) {
    line.operand("EXPORT", options.location,
                 tr("The submissions: a folder, or an archive as the learning platform gives it"));
    line.option("--csv", "OUT.csv", options.csv, tr("Write the marks for a spreadsheet"));
    line.option("--junit", "OUT.xml", options.junit, tr("Write the results as JUnit XML"));
    line.option("--feedback", "DIR", options.feedback,
                tr("Write each student's report, failing programs and waveforms there"));
    line.option("--similarity", "OUT.csv", options.similarity,
                tr("List the submissions that are alike; no mark changes"));
    line.option("--starter", "PATH", options.starters,
                tr("A file or folder that you handed out, and that is no student's work"));
    line.option("--choose", "WHO=FILE", options.choices,
                tr("Settle an ambiguous submission for this file or folder; may be repeated"));
    line.option("--depth", "N", options.depth,
                tr("The submissions lie N levels down in EXPORT (default: as its names show)"));
    line.option("--split", "WHO", options.splits,
                tr("This row holds several students: give each a row; may be repeated"));
    line.option("--encoding", "NAME", options.load.encoding,
                tr("The encoding, such as cp932, of the names and programs that are not UTF-8"));
    line.option("--jobs", "N", options.jobs,
                tr("Check this many at once (default: one for each processor)"));
}

void declare_for_programs(CommandLine& line, GradeOptions& options) {
    line.option("--cases", "CASES.toml", options.cases,
                tr("Mark CASL II or C programs by these cases, and not cores"));
    line.option("-L,--library", "DIR", options.load.libraries,
                tr("Take missing entry names from the sources in this folder"));
    line.flag("--with-runtime", options.load.with_runtime,
              tr("Let CASL II call the C runtime, such as PRINTF and MUL16"));
    line.flag("--strict", options.load.strict,
              tr("Refuse what the IPA specification does not allow"));
}

void declare_for_cores(CommandLine& line, GradeOptions& options) {
    line.option("--weight", "STAGE=N", options.weights,
                tr("Count this stage N times in the mark (default 1); may be repeated"));
    std::vector<std::string> units = course::blank_units();
    units.emplace_back("none");
    line.choice("--blank", units, options.blank,
                tr("The unit that the lab leaves to write (default: as the submissions show)"));
    line.option("--timeout", "SECONDS", options.timeout,
                tr("Processor time for each submission, its build included (default 120, or "
                   "1200 on GHDL or Icarus)"));
    line.option("--memory", "MIB", options.memory,
                tr("The memory for each submission (default 2048; 0 for no limit)"));
    line.option("--top", "MODULE", options.top,
                tr("The core's top module, if its ports do not single it out"));
    line.option("--interface", "FILE", options.interface,
                tr("One comet2.toml for the whole class, in place of each submission's own "
                   "(default: the one in EXPORT, if there is one)"));
    line.flag("--prove", options.prove,
              tr("Add a column with the verdict of prove; no mark changes"));
    line.option("--seconds", "N", options.seconds, tr("The time for each proof (default 300)"));
    declare(line, options.stages);
    declare(line, options.conformance);
}

void require_between(const char* option, std::uint64_t value, std::uint64_t least,
                     std::uint64_t most) {
    if (value < least || value > most) {
        throw UsageError(tr("{0} takes {1} to {2}", option, least, most));
    }
}

/// Reads "shifts=2".
void set_weight(std::vector<course::MarkSheet::Part>& stages, const std::string& setting) {
    const std::size_t sign = std::min(setting.find('='), setting.size());
    const char* end = setting.data() + setting.size();
    double weight = -1;
    const char* stop = std::from_chars(std::min(setting.data() + sign + 1, end), end, weight).ptr;
    constexpr double most = 1e6;
    const bool is_in_range = weight >= 0 && weight <= most;
    if (stop != end || !is_in_range) {
        throw UsageError(
            tr("--weight takes a stage and a number, as in shifts=2, not '{}'", setting));
    }
    const std::string name = setting.substr(0, sign);
    const auto stage = std::ranges::find(stages, name, &course::MarkSheet::Part::name);
    if (stage == stages.end()) {
        throw UsageError(tr("--weight names '{}', which is not a stage that is marked", name));
    }
    stage->weight = weight;
}

} // namespace

GradeOptions parse_grade_options(CommandLine& line) {
    GradeOptions options{.jobs = std::max(std::thread::hardware_concurrency(), 1U)};
    declare_for_all(line, options);
    declare_for_programs(line, options);
    declare_for_cores(line, options);
    line.parse();
    options.load.dialect = options.conformance.dialect;
    require_between("--jobs", options.jobs, 1, 1024);
    require_between("--depth", options.depth.value_or(1), 1, 16);
    if (!options.load.encoding.empty()) {
        to_utf8("", options.load.encoding);
    }
    for (const char* option : {"--library", "--with-runtime", "--strict"}) {
        if (options.cases.empty() && line.has(option)) {
            throw UsageError(tr("{} is for programs, and needs --cases", option));
        }
    }
    for (const char* option :
         {"--weight", "--blank", "--timeout", "--memory", "--top", "--interface", "--stage",
          "--through", "--exact", "--seed", "--hang-after", "--prove", "--seconds"}) {
        if (!options.cases.empty() && line.has(option)) {
            throw UsageError(tr("{} is for cores, and cannot go with --cases; a case has its own "
                                "'points' and 'max_steps'",
                                option));
        }
    }
    if (line.has("--seconds") && !options.prove) {
        throw UsageError(tr("--seconds is for --prove; the limit for the tests is --timeout"));
    }
    return options;
}

std::vector<course::MarkSheet::Part> weighted_stages(const GradeOptions& options) {
    std::vector<course::MarkSheet::Part> stages;
    for (const std::string& name :
         chosen_stages(options.stages, run::dialect_named(options.conformance.dialect),
                       options.conformance.exact)) {
        stages.push_back({name});
    }
    for (const std::string& list : options.weights) {
        std::istringstream settings(list);
        for (std::string setting; std::getline(settings, setting, ',');) {
            set_weight(stages, setting);
        }
    }
    if (std::ranges::all_of(stages, [](auto& stage) { return stage.weight == 0; })) {
        throw UsageError(tr("--weight leaves no stage that counts"));
    }
    return stages;
}

course::GradingRules core_rules(const GradeOptions& options,
                                const std::vector<course::MarkSheet::Part>& stages) {
    const std::uint64_t timeout = options.timeout.value_or(120);
    require_between("--timeout", timeout, 1, 86'400);
    const ConformanceOptions& conformance = options.conformance;
    require_between("--hang-after", conformance.hang_after, 1, 1'000'000'000);
    course::GradingRules rules{
        .top = options.top,
        .check_options = {"--dialect=" + conformance.dialect,
                          fmt::format("--seed={}", conformance.seed),
                          fmt::format("--hang-after={}", conformance.hang_after)},
        .timeout = std::chrono::seconds(timeout),
        .interpreter_allowance = std::chrono::seconds(options.timeout ? 0 : 9 * timeout),
        .keeps_failures = !options.feedback.empty(),
        .takes_fingerprints = !options.similarity.empty(),
        .handed_out = course::empty_cores(),
    };
    if (options.prove) {
        require_provable(conformance, options.seconds);
        rules.proof_time = std::chrono::seconds(options.seconds);
    }
    if (options.memory != 0) { // With less, the compiler would fail on every submission.
        require_between("--memory", options.memory, 512, 1 << 20);
        rules.memory = options.memory << 20;
    }
    for (const course::MarkSheet::Part& stage : stages) {
        rules.check_options.push_back("--stage=" + stage.name);
    }
    if (!options.top.empty()) {
        rules.check_options.push_back("--top=" + options.top);
    }
    if (conformance.exact) {
        rules.check_options.emplace_back("--exact");
    }
    return rules;
}

} // namespace comet2::cli
