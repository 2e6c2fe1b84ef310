// Drives a core's ports for one cycle.
#include "sim/prove/bus.hpp"

#include "comet2/golden/registers.hpp"
#include "sim/hdl/ports.hpp"

namespace comet2::prove {
namespace {

/// A core may have no `svc_` ports.
Bits port_or_zeros(const Ports& ports, std::string_view name, std::size_t width = 16) {
    return ports.contains(name) ? ports.at(name) : Bits(width);
}

} // namespace

Bits MachineState::differences(const MachineState& other) const {
    Bits differs;
    for (std::size_t r = 0; r < general_registers; ++r) {
        differs.push_back(!equal(register_word(r), other.register_word(r)));
    }
    differs.insert(differs.end(), {!equal(sp, other.sp), !equal(pr, other.pr), fr[0] ^ other.fr[0],
                                   fr[1] ^ other.fr[1], fr[2] ^ other.fr[2]});
    return differs;
}

Bit Call::is_same(const Call& other) const {
    return equal(number, other.number) & equal(gr1, other.gr1) & equal(gr2, other.gr2);
}

std::vector<std::string> core_outputs() {
    std::vector<std::string> names;
    for (const sim::Port& port : sim::core_ports()) {
        if (port.direction == sim::Port::Direction::Output) {
            names.push_back(port.name);
        }
    }
    return names;
}

Activity clock_core(const Netlist& netlist, Netlist::State& state, const Drive& drive) {
    const Bit runs = !drive.reset;
    Ports inputs{{"rst", {drive.reset}},
                 {"mem_ready", {drive.ready}},
                 {"mem_rdata", drive.read_data},
                 {"boot_pr", drive.boot_pr},
                 {"boot_sp", drive.boot_sp}};
    state.nodes.clear();
    Netlist::State next = state;
    Ports outputs = netlist.clock(next, inputs, drive.x);

    // An SVC changes the inputs of the cycle in which it is seen, so that cycle is taken again.
    const Bit asks = runs & port_or_zeros(outputs, "svc_valid", 1)[0];
    const Bit answers =
        asks & drive.ready & drive.may_answer & any_of(port_or_zeros(outputs, "svc_number"));
    const Bit accepts = but_not(drive.ready, asks);
    if (asks != false) {
        inputs["mem_ready"] = {accepts};
        inputs["svc_ready"] = {answers};
        next = state;
        outputs = netlist.clock(next, inputs, drive.x);
    }
    state = std::move(next);

    const Bit is_accepted = runs & accepts & outputs["mem_valid"][0];
    return {
        .reads = but_not(is_accepted, outputs["mem_write"][0]),
        .writes = is_accepted & outputs["mem_write"][0],
        .address = outputs["mem_addr"],
        .written = outputs["mem_wdata"],
        .calls = runs & port_or_zeros(outputs, "svc_valid", 1)[0],
        .is_answered = answers,
        .call = {port_or_zeros(outputs, "svc_number"), port_or_zeros(outputs, "svc_gr1"),
                 port_or_zeros(outputs, "svc_gr2")},
        .retires = runs & outputs["retire_valid"][0],
        .is_illegal = outputs["retire_illegal"][0],
        .shown = {outputs["retire_gr"], outputs["retire_pr"], outputs["retire_sp"],
                  outputs["retire_fr"]},
        .stops = runs & outputs[Netlist::stop_output][0],
    };
}

System System::arbitrary(const Netlist& netlist, Logic& logic) {
    return {netlist,
            {logic.inputs(netlist.flops.size())},
            Memory(16, logic),
            logic.input(),
            logic.inputs(16)};
}

Bits System::read_data(const Bits& noise) const {
    return choose(is_reading, memory.read(read_address, is_reading), noise);
}

Activity System::clock(const Drive& drive) {
    Activity activity = clock_core(netlist, core, drive);
    memory.write(activity.address, activity.written, activity.writes);
    is_reading = activity.reads;
    read_address = activity.address;
    return activity;
}

Bits System::state() const {
    Bits bits = core.flops;
    bits.push_back(is_reading);
    bits.insert(bits.end(), read_address.begin(), read_address.end());
    return bits;
}

void System::set_state(const Bits& bits) {
    const std::size_t flops = core.flops.size();
    core.flops = slice(bits, 0, flops);
    is_reading = bits[flops];
    read_address = slice(bits, flops + 1, 16);
}

} // namespace comet2::prove
