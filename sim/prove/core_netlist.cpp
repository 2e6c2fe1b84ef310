// Gives Yosys the core as it was written, and if that does not work, as Verilator understood it.
#include "sim/prove/core_netlist.hpp"

#include "sim/prove/netlist/plain_verilog.hpp"
#include "sim/prove/netlist/yosys.hpp"

namespace comet2::prove {
namespace {

/// The signals of the simulated core in its first cycle.
sim::Signals first_signals(const sim::CoreType& type, std::uint64_t seed) {
    const std::unique_ptr<sim::Core> core = type.create(seed);
    sim::Signals signals(core->start_trace());
    sim::Pins pins{.rst = true};
    core->clock(pins);
    signals.apply(core->traced_cycle().rising);
    return signals;
}

std::string as_verilator_reads(const CoreVerilog& verilog, const sim::CoreType& type) {
    const sim::Signals one = first_signals(type, 1);
    const sim::Signals another = first_signals(type, 2);
    return plain_verilog(verilog.xml, [&](const std::string& path) {
        const sim::TracedSignal* signal = one.find(path);
        const bool is_fixed = signal != nullptr && signal->width <= 64 &&
                              one.number(*signal) == another.number(*signal);
        return is_fixed ? std::optional(one.number(*signal)) : std::nullopt;
    });
}

/// Nothing if the netlist fails a program that the simulated core passes.
std::optional<CoreNetlist> checked_netlist(const Verilog& verilog, const check::Harness& harness) {
    Netlist netlist = synthesise(verilog, core_outputs(), *harness.interrupt);
    Habits habits = observe(netlist, harness);
    // The two do not power up alike, so the simulated core gets many seeds.
    constexpr unsigned seeds = 500;
    for (unsigned n = 1; habits.failure && !harness.run(*habits.failure).disagreement; ++n) {
        if (n > seeds) {
            return std::nullopt;
        }
        habits.failure->seed = n;
    }
    return CoreNetlist{std::move(netlist), std::move(habits)};
}

} // namespace

CoreNetlist netlist_of(const CoreVerilog& verilog, const check::Harness& harness) {
    const sim::Design& design = verilog.design;
    const std::string mismatch =
        tr("its circuit fails a program that passes in simulation; does the "
           "core depend on an x, on a race, or on its state at power-up?");
    std::string complaint = mismatch;
    try {
        if (verilog.xml.find("<rand ") != std::string::npos) {
            throw YosysRefuses(tr("it would take $random for a constant"));
        }
        const Verilog written{design.text, design.top, verilog.data_folder,
                              verilog.is_systemverilog};
        if (std::optional<CoreNetlist> core = checked_netlist(written, harness)) {
            return std::move(*core);
        }
    } catch (const YosysRefuses& refusal) {
        complaint = design.aliases.resolve(refusal.what());
    }
    try {
        const Verilog plain{.text = as_verilator_reads(verilog, harness.core),
                            .top = design.top,
                            .data_folder = verilog.data_folder,
                            .has_stops = true};
        if (std::optional<CoreNetlist> core = checked_netlist(plain, harness)) {
            return std::move(*core);
        }
        complaint = mismatch;
    } catch (const NotPlain& construct) {
        complaint += '\n' + tr("Nor can this be rewritten for it: {}",
                               design.aliases.resolve(construct.what()));
    } catch (const YosysRefuses&) {
        // That is about text that the user has never seen.
    }
    throw sim::BadCore(tr("Yosys cannot read {0}, so there is no circuit to prove:\n{1}",
                          harness.core.name, complaint));
}

} // namespace comet2::prove
