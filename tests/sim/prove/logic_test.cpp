// The graph, the memory without an array, and the questions for the solvers.
#include "sim/prove/logic/memory.hpp"
#include "sim/prove/logic/solver.hpp"
#include "sim/stimulus/random.hpp"
#include "tests/support/catch.hpp"

#include <map>

using namespace comet2;
using namespace comet2::prove;

namespace {

const std::atomic<bool> never_stops = false;

/// Whether `pigeons` fit into `holes`, one to a hole. It takes a solver many conflicts.
Bit pigeons_fit(Logic& logic, unsigned pigeons, unsigned holes) {
    Bit fits = true;
    std::vector<Bits> by_hole(holes);
    for (unsigned pigeon = 0; pigeon < pigeons; ++pigeon) {
        const Bits is_in = logic.inputs(holes);
        fits &= any_of(is_in);
        for (unsigned hole = 0; hole < holes; ++hole) {
            by_hole[hole].push_back(is_in[hole]);
        }
    }
    for (const Bits& hole : by_hole) {
        fits &= at_most(1, hole);
    }
    return fits;
}

Bits product(const Bits& a, const Bits& b) {
    Bits sum(a.size() + b.size());
    for (std::size_t row = 0; row < b.size(); ++row) {
        Bit carry = false;
        for (std::size_t n = row; n < sum.size(); ++n) {
            const Bit term = n - row < a.size() ? a[n - row] & b[row] : false;
            const Bit half = sum[n] ^ term;
            const Bit next = (sum[n] & term) | (half & carry);
            sum[n] = half ^ carry;
            carry = next;
        }
    }
    return sum;
}

void require_hard_answers(const Solver& solver) {
    Logic logic;
    const Bit is_impossible = pigeons_fit(logic, 9, 8);
    CHECK_FALSE(solver.solve(logic, is_impossible));

    const Bits a = logic.inputs(17);
    const Bits b = logic.inputs(17);
    const Bit are_factors = equal(product(a, b), 99'991ULL * 130'003);
    REQUIRE_FALSE(solver.try_briefly(logic, are_factors));
    const std::optional<Solution> factors = solver.solve(logic, are_factors);
    REQUIRE(factors);
    CHECK(std::min((*factors)[a], (*factors)[b]) == 99'991);
}

} // namespace

TEST_CASE("a question has a solution exactly when the truth table has one") {
    constexpr unsigned inputs = 6;
    const Solver solver(never_stops);
    check::Random random(1);
    unsigned solved = 0;
    constexpr unsigned questions = 40;
    for (unsigned question = 0; question < questions; ++question) {
        Logic logic;
        std::vector<std::pair<Bit, std::uint64_t>> bits; // Each with its truth table.
        for (unsigned n = 0; n < inputs; ++n) {
            std::uint64_t table = 0;
            for (unsigned row = 0; row < 64; ++row) {
                table |= std::uint64_t{row >> n & 1} << row;
            }
            bits.emplace_back(logic.input(), table);
        }
        for (unsigned gate = 0; gate < 30; ++gate) {
            const auto [a, in_a] = random.pick(bits);
            const auto [b, in_b] = random.pick(bits);
            const auto [c, in_c] = random.pick(bits);
            bits.push_back(random.pick(
                std::array{std::pair{but_not(a, b), in_a & ~in_b}, std::pair{a ^ b, in_a ^ in_b},
                           std::pair{choose(a, b, c), (in_a & in_b) | (~in_a & in_c)}}));
        }
        std::pair<Bit, std::uint64_t> goal{true, ~0ULL};
        for (unsigned term = 0; term < 3; ++term) {
            const auto [bit, table] = random.pick(bits);
            goal = {goal.first & bit, goal.second & table};
        }
        const bool has_solution = solver.solve(logic, goal.first).has_value();
        CHECK(has_solution == (goal.second != 0));
        solved += has_solution ? 1 : 0;
    }
    CHECK(solved > 5);
    CHECK(solved < questions - 5);
}

TEST_CASE(
    "a memory of unknown words behaves like an array, whatever the addresses turn out to be") {
    check::Random random(2);
    for (unsigned trial = 0; trial < 50; ++trial) {
        struct Access {
            unsigned kind;
            Bit happens;
            Bits address;
            Bits word;
        };
        Logic logic;
        Memory memory(8, logic);
        std::vector<Access> accesses;
        for (unsigned n = 0; n < 25; ++n) {
            Access access{random.below(10), random.percent(50) ? logic.input() : true,
                          random.percent(50) ? logic.inputs(2) : constant(random.below(4), 2),
                          logic.inputs(8)};
            if (access.kind == 0) {
                memory.scramble(access.happens);
            } else if (access.kind < 4) {
                memory.write(access.address, access.word, access.happens);
            } else {
                access.word = memory.read(access.address, access.happens);
            }
            accesses.push_back(access);
        }

        std::vector<bool> values(logic.nodes().size());
        std::generate(values.begin(), values.end(), [&] { return random.percent(50); });
        const Solution solution(logic, values);
        std::map<std::uint64_t, std::uint64_t> array;
        for (const Access& access : accesses) {
            const std::uint64_t word = solution[access.word];
            if (!solution[access.happens]) {
                continue;
            }
            if (access.kind == 0) {
                array.clear();
            } else if (access.kind < 4) {
                array[solution[access.address]] = word;
            } else {
                CHECK(array.try_emplace(solution[access.address], word).first->second == word);
            }
        }
    }
}

TEST_CASE("a word that is read again after a scramble can be another") {
    Logic logic;
    Memory memory(8, logic);
    const Bits address = logic.inputs(4);
    const Bits before = memory.read(address);
    const Bit happens = logic.input();
    memory.scramble(happens);
    const Bit differs = !equal(before, memory.read(address));
    const Solver solver(never_stops);
    CHECK(solver.solve(logic, differs & happens));
    CHECK_FALSE(solver.solve(logic, but_not(differs, happens)));
}

TEST_CASE("ABC answers questions that a brief attempt does not") {
    require_hard_answers(Solver(never_stops));
}

TEST_CASE("Bitwuzla answers them too", "[.bitwuzla]") {
    Solver solver(never_stops);
    REQUIRE(solver.use_bitwuzla_after(1));
    require_hard_answers(solver);
}
