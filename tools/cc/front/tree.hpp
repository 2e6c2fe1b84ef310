// The second stage: tokens become a typed syntax tree.
#pragma once

#include "tools/cc/front/constant.hpp"
#include "tools/cc/front/token.hpp"
#include "tools/cc/library.hpp"

#include <algorithm>
#include <map>

namespace comet2::cc {

struct Node;
using NodePtr = std::unique_ptr<Node>;

struct Node {
    // The comments list the children.
    enum class Kind : std::uint8_t {
        Number,
        Name,        ///< Of `object`.
        Address,     ///< operand
        Dereference, ///< pointer
        Member,      ///< a struct or a union, of which this is `member`
        Literal,     ///< the block that initialises `object`, a compound literal
        Measure,     ///< the length and the element's size, of a variable-length array
        Cast,        ///< operand
        Arithmetic,  ///< one or two operands of `op`, which may be a comparison
        Not,         ///< operand
        LogicalAnd,  ///< left, right
        LogicalOr,   ///< left, right
        Conditional, ///< condition, then, else
        Comma,       ///< left, right
        Assign,      ///< target, value; `op` is Copy, or the operation of += and the like
        Postfix,     ///< target, step; as Assign, but gives the old value
        Call,        ///< function, arguments...; a struct that it returns goes in `object`

        Block,    ///< statements...
        If,       ///< condition, statement, as often as there is `else if`; then perhaps the else
        While,    ///< condition, body
        Do,       ///< body, condition
        For,      ///< start, condition, step, body
        Switch,   ///< value, body
        Label,    ///< Named, `case` or `default`.
        Goto,     ///< Also `break` and `continue`.
        Return,   ///< perhaps a value
        Clear,    ///< what is to be filled with zeros
        Allocate, ///< the name of a variable-length array; perhaps that of the one before it
    };

    Kind kind = Kind::Block;
    Location at;
    std::string_view text; ///< The operator, keyword or label, for showing.
    TypeRef type;          ///< Of an expression.
    Op op = Op::Copy;
    Object* object = nullptr;
    const Member* member = nullptr; ///< Also of a bit-field that is being initialised.
    std::vector<NodePtr> children;
    unsigned height = 1;
    bool holds_call = false; ///< Somewhere among its children.
    bool is_in_parentheses = false;

    std::optional<Bits> constant; ///< The value, if it is known without running anything.

    int label = 0;          ///< Of a Label or Goto; for a loop or Switch, where `break` goes.
    int continue_label = 0; ///< For a Switch, where `default` is.
    std::map<Bits, int> cases;

    const Node& operator[](std::size_t child) const { return *children[child]; }
};

/// One word of a static initialiser: a number, or an address plus a number.
struct Datum {
    Word value = 0;
    const Object* base = nullptr;
};

/// A variable, a function or a string.
struct Object {
    std::string_view name;     ///< Empty for a string.
    std::string_view spelling; ///< Of a string, with its quotes.
    TypeRef type;
    Location at;
    Object* owner = nullptr; ///< The function that it is declared in.
    bool is_external = false;
    bool is_automatic = false;
    bool is_register = false;
    bool is_parameter = false;
    bool is_literal = false; ///< A compound literal.
    bool is_defined = false;
    bool is_address_taken = false;
    std::optional<Location> first_use;
    std::optional<Bits> constant;             ///< Of a `const` number.
    const LibraryFunction* library = nullptr; ///< What it means unless the program defines it.

    bool is_initialised = false;
    std::map<int, Datum> data; ///< By offset. The other words are zero.

    // Only for a function.
    NodePtr body;
    std::vector<Object*> parameters;
    std::vector<Object*> locals; ///< With the parameters, the static ones and the strings.
    std::vector<const Object*> callees;
    Object* further_arguments = nullptr; ///< The array that holds those after `...`.
    unsigned unit = 0;                   ///< The translation unit that defines it.
    bool is_inline = false;
    bool has_variable_arrays = false;
    bool calls_through_pointer = false;
    bool is_reentrant = false; ///< It may be called again before it returns.
    bool never_returns = false;
    int labels = 0;

    bool is_from_library() const { return library && !is_defined; }
    /// Its words are not its function's own, and a local points to them.
    bool is_indirect() const { return type->words || (is_parameter && type->is_record()); }
    /// Whether a register will not do for it.
    bool needs_address() const {
        return !is_indirect() && (is_address_taken || type->is_volatile || !type->is_scalar());
    }
};

/// All the files that are compiled together.
struct Program {
    std::deque<Object> objects;
    std::deque<Record> records;
    std::map<std::string_view, Object*> externals;
    std::vector<Object*> functions; ///< Those with a body, in order.
    bool is_bare = false;           ///< Statements with no function round them, as in a lecture.
    bool is_whole = false;          ///< No CASL II will be linked with it, apart from the runtime.
    Charset charset = Charset::Utf8;
    /// Only for a file of the runtime: what the entry names that are its own business start with.
    std::string private_prefix;
    unsigned units = 0;
    std::map<std::string_view, TypeRef> library_types; ///< Those that have been looked up.
    std::deque<std::deque<Record>> library_records;    ///< That those point to.
    std::map<std::string_view, Object*> helpers;

    bool is_runtime() const { return !private_prefix.empty(); }
    /// A function or a word of the runtime that the compiler uses for itself.
    const Object& helper(std::string_view name);

    /// Null if there is none.
    const Object* main() const;
};

/// Writes a value of a static initialiser into an object's words. Gives false if it is not
/// constant.
bool put_data(std::map<int, Datum>& data, int offset, const Member* bit_field, const Node& value);

std::string has_no_size(const Type& type);

/// Adds one file's declarations to the program.
void parse(Sources& sources, const Tokens& tokens, Program& program);

/// As `parse`, but the tokens may be statements, which become the body of `main`. Names that they
/// do not declare are `int` variables.
void parse_bare(Sources& sources, const Tokens& tokens, Program& program);

/// After the last file: finds what is used but missing, and sets `is_reentrant`.
void resolve(Sources& sources, Program& program);

} // namespace comet2::cc
