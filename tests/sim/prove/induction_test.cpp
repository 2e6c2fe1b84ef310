// The solver alone must refuse a broken netlist. It is given the habits of the unbroken one, and no
// counterexample is tried in lockstep, so no simulation can do its work for it.
#include "sim/hdl/load_core.hpp"
#include "sim/prove/core_netlist.hpp"
#include "sim/prove/induction.hpp"
#include "sim/prove/search.hpp"
#include "sim/prove/stalls.hpp"
#include "sim/stimulus/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"

using namespace comet2;
using namespace comet2::prove;

namespace {

struct Alarm {};

struct BasicCore {
    std::atomic<bool> stop = false;
    check::Harness harness{.core = sim::our_core("basic"), .exact = true, .interrupt = &stop};
    CoreNetlist core =
        netlist_of(read_core({test::source_directory() / "rtl", "comet2_basic"}, {}, {}), harness);
    Specification specification{harness.capabilities(), stop};
    Solver solver{stop};

    Subject subject_for(const Netlist& netlist) const {
        return {.netlist = netlist,
                .specification = specification,
                .habits = core.habits,
                .clears_registers = true,
                .solver = solver,
                .try_out = [](const Witness&) { throw Alarm(); }};
    }

    bool is_proved(const Netlist& netlist) const try {
        const Subject subject = subject_for(netlist);
        return stalls_change_nothing(subject) &&
               prove_by_induction(subject, 0, [](std::size_t) {}).holds();
    } catch (const Alarm&) {
        return false;
    }

    /// Each has one gate stuck at 0 or 1, and fails a random program.
    void require_refusals(std::uint64_t seed, unsigned count) const {
        check::Random random(seed);
        for (unsigned refused = 0; refused < count;) {
            Netlist broken = core.netlist;
            const unsigned gate = random.below(broken.nodes.size());
            const Literal value = random.below(2);
            if (broken.nodes[gate].kind != Netlist::Node::Kind::And) {
                continue;
            }
            broken.nodes[gate] = {Netlist::Node::Kind::And, value, value};
            if (observe(broken, harness).failure) {
                CAPTURE(gate, value);
                CHECK_FALSE(is_proved(broken));
                ++refused;
            }
        }
    }
};

} // namespace

TEST_CASE("the solver proves the basic core, and refuses it with a gate stuck") {
    const BasicCore basic;
    CHECK(basic.is_proved(basic.core.netlist));
    basic.require_refusals(1, 2);

    // The search of real runs, by which other cores are bounded, tells the two apart too.
    const Search clear = search(basic.subject_for(basic.core.netlist), 2, 0, {Opcode::LAD});
    CHECK(clear.is_clear);
    CHECK(clear.depth.instructions == 2);
    Netlist silent = basic.core.netlist;
    silent.outputs["mem_write"] = {0};
    CHECK_THROWS_AS(search(basic.subject_for(silent), 1, 0, {Opcode::ST}), Alarm);
}

TEST_CASE("it refuses a hundred such faults", "[.campaign]") {
    BasicCore().require_refusals(2, 100);
}
