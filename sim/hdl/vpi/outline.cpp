// Makes the outline of a design from the bridge's list of its signals.
#include "sim/hdl/vpi/vhdl/tokens.hpp"
#include "sim/hdl/vpi/vpi_design.hpp"

#include <algorithm>

namespace comet2::sim {
namespace {

struct Reachable {
    InnerSignal signal;
    vpi::Access access;
};

class SignalIndex {
public:
    explicit SignalIndex(const VpiDesign& design) : ignores_case_(design.simulator == ghdl_name) {
        std::map<std::string, std::map<long, const VpiSignal*>> arrays;
        for (const VpiSignal& signal : design.signals) {
            add({{signal.path, signal.width, signal.words},
                 {{signal.number}, signal.number, signal.words != 0}});
            if (const std::size_t bracket = signal.path.rfind('['); signal.path.ends_with(']')) {
                const long index = std::strtol(&signal.path[bracket + 1], nullptr, 10);
                arrays[signal.path.substr(0, bracket)][index] = &signal;
            }
        }
        for (const auto& [path, words] : arrays) {
            Reachable array{{path, words.begin()->second->width, words.size()}, {}};
            for (const auto& [index, word] : words) {
                array.access.numbers.push_back(word->number);
            }
            // Icarus also gives the whole, through which alone it can be loaded.
            if (const auto whole = by_key_.find(key_of(path)); whole != by_key_.end()) {
                whole->second.access.numbers = array.access.numbers;
            }
            add(array);
        }
    }

    const Reachable* find(const std::string& path) const {
        const auto found = by_key_.find(key_of(path));
        return found == by_key_.end() ? nullptr : &found->second;
    }

    /// Without the words of arrays.
    std::vector<InnerSignal> all() const {
        std::vector<InnerSignal> signals;
        for (const auto& [key, reachable] : by_key_) {
            if (!key.ends_with(']') && !key.ends_with(driver_suffix)) {
                signals.push_back(reachable.signal);
            }
        }
        return signals;
    }

private:
    /// VHDL's own way to write an index also works.
    std::string key_of(std::string path) const {
        std::ranges::replace(path, '(', '[');
        std::ranges::replace(path, ')', ']');
        return ignores_case_ ? vhdl::lower_case(path) : path;
    }

    void add(const Reachable& reachable) {
        by_key_.emplace(key_of(reachable.signal.path), reachable);
    }

    bool ignores_case_;
    std::map<std::string, Reachable> by_key_;
};

void require_our_ports(const Outline& outline) {
    std::vector<Port> ports = outline.ports;
    for (Port& port : ports) {
        port.name = outline.ignores_case ? vhdl::lower_case(port.name) : port.name;
    }
    std::string text;
    for (const std::string& mistake : port_mistakes(ports)) {
        text += "\n  " + mistake;
    }
    if (!text.empty()) {
        throw WrongPorts(tr("the ports of {0}, in {1}, are not those of a core:{2}", outline.top,
                            outline.top_file, text));
    }
}

} // namespace

CompiledDesign finish_design(VpiDesign design, const std::string& top_file,
                             const CompileRequest& request) {
    const SignalIndex index(design);
    Outline outline{.top = design.top,
                    .top_file = top_file,
                    .ports = design.ports,
                    .signals = index.all(),
                    .ignores_case = design.simulator == ghdl_name};
    const auto add_access = [&](const std::string& path) {
        vpi::Access& access = design.accesses.emplace_back(index.find(path)->access);
        if (const Reachable* driver = index.find(path + std::string(driver_suffix))) {
            access.driver = driver->access.driver;
        }
    };
    for (const Port& port : design.ports) {
        add_access(port.name);
        design.accesses.back().is_inout = port.direction == Port::Direction::Inout;
    }
    for (const std::string& path : request.inner) {
        if (const Reachable* found = index.find(path)) {
            outline.inner.push_back({path, found->signal.width, found->signal.words});
            add_access(path);
        }
    }
    if (request.has_our_ports) {
        require_our_ports(outline);
    }
    if (request.check_outline) {
        request.check_outline(outline);
    }
    if (const Reachable* memory = index.find(request.memory_array);
        outline.ignores_case && !request.memory_array.empty() &&
        (memory == nullptr || memory->signal.width != 16 ||
         index.find(request.memory_array + std::string(driver_suffix)) == nullptr)) {
        throw NotInDesign(tr("in VHDL, the memory must be a signal of 16-bit vectors, which one "
                             "process with a sensitivity list writes"),
                          "memory.0.array");
    }
    std::erase_if(design.signals,
                  [](auto& signal) { return signal.path.ends_with(driver_suffix); });
    return {.simulator = vhdl::lower_case(design.simulator),
            .product = design.packed(),
            .outline = outline,
            .aliases = design.aliases};
}

} // namespace comet2::sim
