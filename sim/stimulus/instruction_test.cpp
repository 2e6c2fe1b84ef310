// Builds the program around a test vector: set-up, the subject, and what shows its effect.
#include "sim/stimulus/instruction_test.hpp"

#include <algorithm>

namespace comet2::check {
namespace {

using enum Opcode;
using Target = TestVector::Target;

/// A program that loops for ever runs long enough to fill a counter of eight bits.
constexpr unsigned steps_of_a_loop = 300;

/// What `setter` must be given, as `r` and as its operand, to leave these flags.
std::pair<Word, Word> operands_for(Flags flags, Opcode setter) {
    if (setter == SLL) {
        return {(flags.of ? 0x8000 : 0) | (flags.sf ? 0x4000 : 0) | (flags.zf ? 0 : 0x0101), 1};
    }
    switch (flags.bits()) {
    case 0b001: return {0, 0};
    case 0b010: return {0x8000, 0x0101};
    case 0b100: return {0x8000, 0x8101};
    case 0b101: return {0x8000, 0x8000};
    case 0b110: return setter == ADDL ? std::pair{0xC000, 0xC101} : std::pair{0x4000, 0x4101};
    default: return {0x0100, 1};
    }
}

class Builder {
public:
    Builder(const TestVector& test_vector, const SetupChoice& setup,
            const CoreCapabilities& capabilities)
        : vector_(test_vector), setup_(setup), capabilities_(capabilities),
          map_(capabilities.traits), operation_(*find_operation(test_vector.opcode)),
          random_(test_vector.seed), target_(program_.new_label()), subject_(program_.new_label()),
          next_(program_.new_label()) {
        choose_registers();
        if (test_vector.flag_observer) {
            add_flag_observer(*test_vector.flag_observer);
        }
    }

    /// For the middle of a chain, where the other registers hold values already and more follows.
    void shorten() { is_short_ = true; }

    void add_flag_observer(Opcode jump) { flag_observers_.push_back(jump); }

    TestProgram build() {
        program_.special_case = vector_.special_case;
        if (vector_.target == Target::Itself || vector_.target == Target::Entry ||
            vector_.target == Target::NopBefore) {
            program_.most_steps = steps_of_a_loop;
            program_.entry = program_.mark();
        }
        if (jumps() && vector_.distance < 0) {
            program_.define(target_);
            add_ending();
            program_.space(-vector_.distance);
            program_.entry = program_.mark();
        }
        add_set_up();
        add_subject();
        add_ending();
        if (vector_.distance >= 0 || !jumps()) {
            program_.space(std::abs(vector_.distance));
            program_.define(target_);
            jumps() ? add_ending() : program_.constant(number(vector_.operand));
        }
        for (const auto& [label, value] : data_) {
            program_.define(label);
            program_.constant(value);
        }
        place();
        const bool is_early = operation_.group <= Group::Shift || vector_.opcode == NOP;
        return placed(std::move(program_), map_, is_early ? Jumping::Never : setup_.jumping);
    }

private:
    bool jumps() const {
        return operation_.group == Group::Jump || operation_.group == Group::Call;
    }
    bool pops() const { return vector_.opcode == POP || vector_.opcode == RET; }
    bool uses_r() const { return has_r(operation_.form); }
    bool uses_x() const { return vector_.x != 0 || operation_.form == Form::R1R2; }
    bool is_involved(unsigned r) const {
        return (uses_r() && r == vector_.r) || (uses_x() && r == vector_.x) ||
               (vector_.opcode == SVC && (r == 1 || r == 2));
    }

    void choose_registers() {
        std::ranges::generate(values_, [&] { return number(random_.word()); });
        if (vector_.opcode == SVC) {
            values_[2] = datum(number(0)); // The length, should the number be that of OUT.
        }
        if (uses_r()) {
            values_[vector_.r] = number(vector_.r_value);
        }
        if (uses_x()) {
            values_[vector_.x] = number(has_adr(operation_.form) ? vector_.index : vector_.operand);
        }
        constexpr std::array<unsigned, general_registers> all{0, 1, 2, 3, 4, 5, 6, 7};
        spare_ = random_.pick_if(all, [&](unsigned r) { return !is_involved(r); });
        filler_ = random_.pick_if(all, [&](unsigned r) { return !is_involved(r) && r != spare_; });
    }

    Value datum(Value value) { return at(data_.emplace_back(program_.new_label(), value).first); }

    /// A word for a result. Where only changes show, it starts as one that results hardly ever are.
    Value observed_word() {
        return datum(number(capabilities_.traits.shows_every_write ? 0 : 0x6B3D));
    }

    void load(unsigned r, Value value) {
        program_.add(setup_.loader, r, setup_.loader == LAD ? value : datum(value));
    }

    /// LD would change the flags, so only LAD can fill the time.
    void add_spacing() {
        for (unsigned n = 0; setup_.is_roomy && setup_.loader == LAD && n < spacing; ++n) {
            load(filler_, values_[filler_]);
        }
    }

    void store(Value value, unsigned address) {
        load(spare_, value);
        add_spacing();
        program_.add(ST, spare_, number(address));
    }

    Word target_address() const { return map_.fold(vector_.target_address); }

    Value target() const {
        switch (vector_.target) {
        case Target::Address: return number(target_address());
        case Target::Itself: return at(subject_);
        case Target::Next: return at(next_);
        case Target::Entry: return at(program_.entry);
        case Target::NopBefore: return at(subject_, -1);
        case Target::Nearby: break;
        }
        return at(target_);
    }

    /// No program can be loaded at the top of memory, so it stores what the subject will find at a
    /// fixed address: the operand, or one instruction that shows that a jump has arrived.
    void add_fixed_target() {
        if (!jumps()) {
            return store(number(vector_.operand), target_address());
        }
        program_.has_pinned_addresses = true;
        const Instruction observer{.opcode = ST, .r = static_cast<std::uint8_t>(spare_)};
        store(number(observer.first_word()), target_address());
        store(observed_word(), target_address() + 1U);
    }

    /// Leaves the operand on top of the stack, and SP as the test vector wants it.
    void add_stack() {
        const Value top = vector_.opcode == RET ? target() : number(vector_.operand);
        if (!map_.is_standard()) {
            return push_stack(top);
        }
        program_.sp = vector_.sp < exit_address ? vector_.sp : 0;
        for (Word sp = program_.sp; sp != vector_.sp; --sp) {
            program_.add(PUSH, 0, top);
        }
        if (pops() && program_.sp == vector_.sp) {
            store(top, vector_.sp);
        }
        if (pops() && vector_.target == Target::Itself) {
            store(at(target_), vector_.sp + 1U); // For the second time that it runs.
        }
    }

    /// Pushes find the stack wherever it comes to be.
    void push_stack(Value top) {
        const bool pops_twice = pops() && vector_.target == Target::Itself;
        const unsigned pushes = std::max(vector_.depth, pops_twice ? 2U : pops() ? 1U : 0U);
        for (unsigned left = pushes; left > 0; --left) {
            program_.add(PUSH, 0, pops_twice && left == 2 ? at(target_) : top);
        }
        program_.sp = static_cast<Word>(vector_.sp + pushes);
        program_.stack_depth += pushes;
    }

    void add_set_up() {
        if (vector_.target == Target::Address) {
            add_fixed_target();
        }
        add_stack();
        const bool stores_all = !capabilities_.has_retire_ports && flag_observers_.empty();
        const bool loads_all = setup_.is_roomy && (!is_short_ || stores_all);
        for (unsigned r = 0; r < values_.size(); ++r) {
            if (is_involved(r) || r == spare_ || (loads_all && r < general_registers)) {
                load(r, values_[r]);
            }
        }
        if (vector_.flags) {
            const auto [left, right] = operands_for(*vector_.flags, setup_.flag_setter);
            load(spare_, number(left));
            add_spacing();
            program_.add(setup_.flag_setter, spare_,
                         setup_.flag_setter == SLL ? number(right) : datum(number(right)));
        }
        add_spacing();
        if (vector_.target == Target::Entry) {
            add_observing_store(spare_); // It shows each time round.
        }
    }

    void add_subject() {
        const bool has_target =
            reads_operand(operation_) || jumps() || vector_.target == Target::Itself;
        if (vector_.target == Target::NopBefore) {
            program_.add(NOP);
        }
        program_.define(subject_);
        Line& line = program_.add(vector_.opcode, vector_.r,
                                  has_target ? target() : number(vector_.operand), vector_.x);
        line.role = Role::UnderTest;
        line.stray_bits = vector_.stray_bits;
        Line repeated = line;
        repeated.role = Role::Setup;
        program_.lines.insert(program_.lines.end(), vector_.repeats - 1, repeated);
        program_.define(next_);
    }

    /// Each store has a word of its own, so the address tells which way a jump went.
    void add_observing_store(unsigned r) {
        program_.add(ST, r, observed_word()).role = Role::Observer;
    }

    void add_observers() {
        const bool are_kept = vector_.opcode != SVC || capabilities_.exact;
        if (!are_kept) {
            load(spare_, values_[spare_]);
            add_spacing();
        }
        for (const Opcode jump : flag_observers_) {
            if (jump != flag_observers_.front()) {
                add_observing_store(spare_); // A jump straight to a jump would be a hazard.
            }
            const Label taken = program_.new_label();
            program_.add(jump, 0, at(taken)).role = Role::Observer;
            add_spacing();
            add_observing_store(spare_);
            program_.stop();
            program_.define(taken);
        }
        if (are_kept && flag_observers_.empty()) {
            for (unsigned r = 0; r < general_registers; ++r) {
                if (is_involved(r) || (setup_.is_roomy && r != filler_)) {
                    add_observing_store(r);
                }
            }
        }
        add_observing_store(spare_);
        if (operation_.group == Group::Stack || operation_.group == Group::Call ||
            vector_.r == general_registers) {
            program_.add(PUSH, 0, number(0x600D)).role = Role::Observer;
        }
    }

    /// What follows the subject, on each path that it can take.
    void add_ending() {
        if (is_short_ && capabilities_.has_retire_ports) {
            return program_.stop();
        }
        add_spacing();
        if (!capabilities_.has_retire_ports) {
            add_observers();
        } else {
            load(spare_, values_[spare_]);
        }
        program_.stop();
    }

    /// The test vector's address gives way where the stack, a store or a fixed target needs the
    /// room.
    void place() {
        if (!map_.is_standard()) {
            return program_.place(subject_, vector_.address);
        }
        first_usable_page(vector_.address, [&](Word address) {
            program_.place(subject_, address);
            return program_.is_clear_of(vector_.sp, 4) &&
                   (vector_.opcode != ST || program_.is_clear_of(vector_.operand, 16)) &&
                   (vector_.target != Target::Address ||
                    program_.is_clear_of(vector_.target_address, 16));
        });
    }

    const TestVector& vector_;
    const SetupChoice& setup_;
    const CoreCapabilities& capabilities_;
    sim::MemoryMap map_;
    const Operation& operation_;
    Random random_;

    bool is_short_ = false;
    std::vector<Opcode> flag_observers_;
    TestProgram program_;
    Label target_; ///< The subject's operand, or where it jumps to.
    Label subject_;
    Label next_; ///< What follows the subject.
    std::array<Value, general_registers + 1> values_;
    unsigned spare_ = 0;  ///< A register that the subject does not use.
    unsigned filler_ = 0; ///< Another, which only the spacing writes.
    std::vector<std::pair<Label, Value>> data_;
};

/// How many test vectors make the first link of a chain.
std::size_t first_link(std::span<const TestVector> vectors) {
    const auto other = std::ranges::find_if(vectors.subspan(1), [&](const TestVector& next) {
        return !next.flag_observer || next.seed != vectors.front().seed;
    });
    return other - vectors.begin();
}

} // namespace

TestProgram program_for(const TestVector& test_vector, const SetupChoice& setup,
                        const CoreCapabilities& capabilities) {
    return Builder(test_vector, setup, capabilities).build();
}

bool can_be_chained(const TestVector& test_vector) {
    return find_operation(test_vector.opcode)->group <= Group::Shift && test_vector.opcode != ST &&
           test_vector.stray_bits == 0;
}

std::span<const TestVector> first_chain(std::span<const TestVector> vectors,
                                        const CoreCapabilities& capabilities) {
    constexpr unsigned words_of_a_link = 100;
    const unsigned room = room_for_a_program(sim::MemoryMap(capabilities.traits), Jumping::Never);
    std::size_t length = 0;
    for (unsigned links = std::clamp(room / words_of_a_link, 1U, 32U);
         links > 0 && length < vectors.size(); --links) {
        length += first_link(vectors.subspan(length));
    }
    return vectors.first(length);
}

TestProgram chain_of(std::span<const TestVector> vectors, const SetupChoice& setup,
                     const CoreCapabilities& capabilities) {
    TestProgram chain;
    std::vector<Line> data;
    for (std::size_t first = 0, end = 0; first < vectors.size(); first = end) {
        end = first + first_link(vectors.subspan(first));
        Builder builder(vectors[first], setup, capabilities);
        for (std::size_t same = first + 1; same < end; ++same) {
            builder.add_flag_observer(vectors[same].flag_observer.value());
        }
        if (first > 0 && end < vectors.size()) {
            builder.shorten();
        }
        TestProgram link = builder.build();
        // Its data begins after its last `stop`, and with the stops gone its code runs on.
        const auto is_stop = [](const Line& line) { return line.kind == Line::Kind::Space; };
        auto stops_left = std::ranges::count_if(link.lines, is_stop);
        for (Line& line : link.lines) {
            line.value.label += line.value.label == no_label ? 0 : chain.labels;
            line.role = line.role == Role::UnderTest ? Role::Setup : line.role;
            if (is_stop(line)) {
                --stops_left;
            } else {
                (stops_left > 0 ? chain.lines : data).push_back(line);
            }
        }
        chain.labels += link.labels;
    }
    chain.stop();
    chain.lines.insert(chain.lines.end(), data.begin(), data.end());
    chain.place(no_label, vectors.front().address);
    return placed(std::move(chain), sim::MemoryMap(capabilities.traits), Jumping::Never);
}

} // namespace comet2::check
