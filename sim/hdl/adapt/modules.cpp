// Picks the modules that could be the core, from among test benches, board tops and RAMs.
#include "sim/hdl/adapt/modules.hpp"

#include "comet2/base/translate.hpp"
#include "sim/hdl/adapt/subject.hpp"
#include "sim/hdl/scan/units.hpp"
#include "sim/hdl/verilator.hpp"
#include "sim/hdl/vpi/vhdl/files.hpp"
#include "sim/hdl/vpi/vpi.hpp"

namespace comet2::sim::adapt {
namespace {

/// A module or an entity, as its source shows it.
struct Text {
    std::size_t tokens = 0;
    std::set<std::string> references;
    bool is_module = false;
    bool is_in_named_file = false;
};

using Texts = std::map<std::string, Text>;

Texts verilog_texts(const CoreSource& source, const BuildLimits& limits) {
    const Preprocessed input = preprocess(source, limits);
    const std::vector<VerilogToken> tokens = split_verilog(input.text);
    Texts texts;
    for (const DesignUnit& unit : split_into_units(tokens)) {
        Text& text = texts[std::string(unit.name)];
        text.tokens = unit.tokens.size();
        text.is_in_named_file |= unit.file() == input.named_file;
        text.is_module =
            unit.is_module() && std::ranges::count(unit.tokens, "input", &VerilogToken::text) != 0;
        for (const std::string_view name : unit.references()) {
            text.references.emplace(name);
        }
    }
    return texts;
}

Texts vhdl_texts(const CoreSource& source) {
    const std::list<vhdl::File> files = vhdl::read_files(source);
    const bool is_one_file = !std::filesystem::is_directory(source.location);
    Texts texts;
    for (const vhdl::File& file : files) {
        for (const vhdl::Unit& unit : vhdl::split_into_units(file)) {
            Text& text = texts[unit.name->key];
            text.tokens += unit.tokens.size();
            text.references.merge(unit.references());
            text.is_in_named_file |= is_one_file && &file == &files.front();
            text.is_module |= unit.kind == vhdl::Unit::Kind::Entity && !unit.ports().empty();
        }
    }
    return texts;
}

std::size_t size_with_parts(const Texts& texts, const std::string& top) {
    std::size_t size = 0;
    std::set<std::string> seen{top};
    for (Names open{top}; !open.empty();) {
        const Text& text = texts.at(open.back());
        open.pop_back();
        size += text.tokens;
        for (const std::string& name : text.references) {
            if (texts.contains(name) && seen.insert(name).second) {
                open.push_back(name);
            }
        }
    }
    return size;
}

/// The largest first. Of a single file, only its own modules count.
Names modules_by_size(const Texts& texts) {
    constexpr std::size_t most_modules = 24;
    constexpr std::size_t most_measured = 2000;
    const bool is_one_file =
        std::ranges::any_of(texts, [](auto& entry) { return entry.second.is_in_named_file; });
    std::multimap<std::size_t, std::string, std::greater<>> by_size;
    for (const auto& [name, text] : texts) {
        if (text.is_module && text.is_in_named_file == is_one_file &&
            by_size.size() < most_measured) {
            by_size.emplace(size_with_parts(texts, name), name);
        }
    }
    Names names;
    for (auto entry = by_size.begin(); entry != by_size.end() && names.size() < most_modules;
         ++entry) {
        names.push_back(entry->second);
    }
    return names;
}

/// Verilator gives it without compiling. The other simulators compile quickly.
Outline outline_of(const CompileRequest& request, bool is_vhdl, const BuildLimits& limits) {
    try {
        return is_vhdl
                   ? compile_design(request, limits).outline
                   : outline_with_verilator(read_design(request.source, limits), request, limits);
    } catch (const BadCore&) {
        if (is_vhdl) {
            throw;
        }
        return compile_design(request, limits).outline;
    }
}

/// A core has room for a few registers, at least.
bool has_registers(const Outline& outline) {
    std::size_t words = 0;
    for (const InnerSignal& signal : outline.signals) {
        if (!may_be_memory(signal)) {
            words += signal.width / 16 * std::max<std::size_t>(signal.words, 1);
        }
    }
    return words >= 6 || outline.signals.empty();
}

} // namespace

bool Module::has_memory_ports() const {
    return !inputs_of(outline, 16, 64).empty() && !outputs_of(outline, 1, 4).empty() &&
           outputs_of(outline, narrowest_address, 64).size() >= 2;
}

bool Module::has_memory_inside() const {
    return std::ranges::any_of(outline.signals, may_be_memory);
}

Names Module::memories() const {
    constexpr std::size_t most_arrays = 2;
    std::vector<InnerSignal> arrays;
    std::ranges::copy_if(outline.signals, std::back_inserter(arrays), may_be_memory);
    std::ranges::stable_sort(arrays, std::greater(), &InnerSignal::words);
    Names names(has_memory_ports() ? 1 : 0);
    for (std::size_t i = 0; i < std::min(arrays.size(), most_arrays); ++i) {
        names.push_back(arrays[i].path);
    }
    return names;
}

std::vector<Module> find_modules(const CoreSource& source, const BuildLimits& limits) {
    const bool is_vhdl = is_vhdl_core(source);
    const Names names = !source.top.empty() ? Names{source.top}
                        : is_vhdl           ? modules_by_size(vhdl_texts(source))
                                            : modules_by_size(verilog_texts(source, limits));
    std::vector<Module> modules;
    for (const std::string& name : names) {
        Module& module = modules.emplace_back(Module{name});
        CompileRequest request{source};
        request.source.top = name;
        try {
            module.outline = outline_of(request, is_vhdl, limits);
        } catch (const BadCore& error) {
            module.refusal = error.what();
            module.is_unreadable = true;
            continue;
        }
        if (inputs_of(module.outline, 1, 1).empty()) {
            module.refusal = tr("it has no input that could be a clock");
        } else if (!module.has_memory_ports() && !module.has_memory_inside()) {
            module.refusal = tr("it has neither ports for a memory of 16-bit words, nor an array "
                                "of {} such words or more",
                                smallest_memory);
        } else if (!has_registers(module.outline)) {
            module.refusal = tr("it has too few registers");
        }
    }
    // A datapath has ports like a core's, but also many inputs that steer it.
    std::ranges::stable_partition(modules, [](const Module& module) {
        return module.has_memory_ports() && !module.has_memory_inside() &&
               inputs_of(module.outline, 1, narrowest_address - 1).size() <= 8 &&
               inputs_of(module.outline, 2, narrowest_address - 1).size() <= 1;
    });
    return modules;
}

} // namespace comet2::sim::adapt
