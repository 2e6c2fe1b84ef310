// Packs a compiled design into bytes, and unpacks it.
#include "sim/hdl/vpi/vpi_design.hpp"

namespace comet2::sim {

static void walk_fields(vpi::FieldWalk& walk, Port& port) {
    walk(port.name, port.direction, port.width);
}

static void walk_fields(vpi::FieldWalk& walk, VpiSignal& signal) {
    walk(signal.path, signal.width, signal.words, signal.number, signal.literals);
}

static void walk_fields(vpi::FieldWalk& walk, VpiDesign& design) {
    walk(design.simulator, design.top, design.ports, design.files, design.analysis_options,
         design.run_options, design.folder, design.signals, design.accesses, design.has_two_states);
}

std::string VpiDesign::packed() const {
    return vpi::FieldWalk::pack(*this);
}

VpiDesign VpiDesign::unpack(std::string_view bytes) {
    return vpi::FieldWalk::unpack<VpiDesign>(bytes);
}

} // namespace comet2::sim
