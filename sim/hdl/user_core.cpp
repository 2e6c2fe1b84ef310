// Builds someone else's core as its comet2.toml says, and loads it so that what it says when it
// stops is in its author's terms.
#include "sim/hdl/user_core.hpp"

#include "comet2/base/errors.hpp"
#include "comet2/base/translate.hpp"
#include "sim/hdl/described_core.hpp"
#include "sim/hdl/interface_file.hpp"
#include "sim/hdl/load_core.hpp"
#include "sim/hdl/loop_guard.hpp"
#include "sim/hdl/vpi/vpi.hpp"
#include "sim/hdl/wiring.hpp"

#include <sys/mman.h>

#include <cstring>

namespace comet2::sim {
namespace {

class UserCore final : public Core {
public:
    UserCore(std::unique_ptr<Core> core, Aliases aliases)
        : core_(std::move(core)), aliases_(std::move(aliases)) {}

    void attach_memory(const Word* words) override { core_->attach_memory(words); }

    void clock(Pins& pins) override {
        try {
            core_->clock(pins);
        } catch (const CoreStopped& stopped) {
            throw CoreStopped(explained(stopped.what()));
        }
    }

    SignalTable start_trace() override { return core_->start_trace(); }
    const CycleChanges& traced_cycle() const override { return core_->traced_cycle(); }

private:
    std::string explained(std::string_view cause) const {
        if (cause == endless_loop) {
            return tr("a loop in its Verilog never ends; is a counter too narrow to reach its "
                      "limit, or does an 'always' or 'forever' wait only for a # delay?");
        }
        if (cause.find("did not converge") != cause.npos) {
            return tr("its logic never settles; does a signal depend on itself, with no register "
                      "in between?");
        }
        return aliases_.resolve(cause);
    }

    std::unique_ptr<Core> core_;
    Aliases aliases_;
};

CoreType core_type_of(const BuiltCore& built, std::vector<std::string> arguments) {
    if (built.design.is_plugin) {
        return load_core(loadable_copy(built.design.product), std::move(arguments));
    }
    Interface interface = read_interface(built.interface_file);
    if (is_our_interface(interface)) {
        interface.reset_cycles = 2; // All that docs/ports.md promises.
    }
    return built.design.simulator == "verilator"
               ? described_core(load_design(built.design), interface, std::move(arguments))
               : core_through_vpi(built.design, interface, std::move(arguments));
}

} // namespace

SourceFile interface_file_beside(const CoreSource& source) {
    const std::filesystem::path path = interface_file_of(source.location);
    std::error_code unknown;
    if (!exists(symlink_status(path, unknown))) {
        return {};
    }
    if (source.stays_in_folder && !is_within(path, source.location)) {
        throw LeavesFolder(tr("{} is a link to a file outside the core's folder", path.string()));
    }
    try {
        if (!is_regular_file(path, unknown)) {
            throw InputError(tr("{} is not a plain file", path.string()));
        }
        return read_source(path);
    } catch (const InputError& error) {
        throw BadCore(error.what());
    }
}

BuiltCore build_user_core(CompileRequest request, const SourceFile& interface_file,
                          const BuildLimits& limits) {
    const Interface interface = read_interface(interface_file);
    const bool top_is_chosen = !request.source.top.empty();
    if (!top_is_chosen) {
        request.source.top = interface.top;
    }
    if (!is_our_interface(interface)) {
        request.source.ports = main_ports(interface);
    }
    if (request.simulator.empty()) {
        request.simulator = interface.simulator;
    }
    request.parameters = interface.parameters;
    request.inner = inner_signals(interface);
    request.memory_array = interface.memory_array;
    request.has_our_ports = is_our_interface(interface) && request.inner.empty();
    request.check_outline = [&](const Outline& outline) { wire_up(interface, outline); };

    BuiltCore built{.interface_file = interface_file};
    try {
        built.design = compile_design(request, limits);
    } catch (const NotInDesign& error) {
        InterfaceMistakes mistakes(interface);
        if (error.key != "top" || !top_is_chosen) {
            mistakes.add(error.key, error.what());
        }
        mistakes.report();
        throw;
    } catch (const WrongPorts& error) {
        throw WrongPorts(
            tr("{0}\nIf the core has ports of its own, 'comet2 adapt {1}' works out what they mean",
               error.what(), shell_word(request.source.location.string())));
    }
    if (!built.design.is_plugin) {
        for (const std::string& input : wire_up(interface, built.design.outline).unnamed_inputs) {
            built.design.warnings +=
                tr("comet2: warning: {0} has an extra input, {1}, which is held at 0\n",
                   built.design.outline.top, input);
        }
    }
    return built;
}

std::filesystem::path loadable_copy(std::string_view library) {
    // Never closed: the loader would take another library under the same name for this one.
    const int file = memfd_create("core", MFD_CLOEXEC);
    if (file < 0 || write(file, library.data(), library.size()) != std::ssize(library)) {
        throw InputError(tr("cannot load the core: {}", std::strerror(errno)));
    }
    return fmt::format("/proc/self/fd/{}", file);
}

CoreType load_user_core(const BuiltCore& built, std::vector<std::string> arguments) {
    CoreType type = core_type_of(built, std::move(arguments));
    type.top_module = built.design.outline.top;
    type.top_file = built.design.outline.top_file;
    type.is_interpreted = built.design.simulator != "verilator";
    type.hardware = built.design.hardware;
    if (type.is_interpreted) { // Its messages are in its author's terms already.
        return type;
    }
    type.create = [create = type.create,
                   aliases = built.design.aliases](std::uint64_t seed) -> std::unique_ptr<Core> {
        return std::make_unique<UserCore>(create(seed), aliases);
    };
    return type;
}

} // namespace comet2::sim
