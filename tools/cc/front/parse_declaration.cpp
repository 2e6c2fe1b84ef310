// Parses the declarations of variables and the definitions of functions.
#include "tools/cc/front/flow.hpp"
#include "tools/cc/front/parser.hpp"

#include <utility>

namespace comet2::cc {

// declaration = specifiers (declarator ("=" initialiser)? ("," ...)*)? ";"
//
// `block` takes the statements that initialise locals. It is null outside a function.
void Parser::declaration(Node* block) {
    sizes_.clear();
    if (!starts_type(peek())) {
        const bool is_new_name = peek().kind == Token::Kind::Name && !find(peek().text);
        if (is_new_name && !peek(1).is("(")) {
            undeclared(take());
            throw Mistake{};
        }
        if (peek().kind != Token::Kind::Name || !peek(1).is("(")) {
            unexpected(tr("expected a declaration"));
        }
        sources_.warn(peek().at, tr("'{}' has no type, so it returns int", peek().text));
    }
    const Specifiers common = specifiers();
    if (accept(";")) {
        return;
    }
    for (bool is_first = true; is_first || accept(","); is_first = false) {
        const Declarator declared = declarator(common.type);
        const Token& name = declared.name;
        if (name.text.empty()) {
            unexpected(tr("expected a name"));
        }
        check_storage(declared, common, block != nullptr);
        if (block &&
            (!sizes_.empty() || (declared.type->words && common.storage != Storage::Typedef))) {
            take_sizes(*block);
        }
        const bool has_names =
            declared.parameters > 0 && starts_identifier_list(declared.parameters);
        if (common.storage == Storage::Typedef) {
            bind(name, {.type = declared.type});
        } else if (!declared.type->is_function()) {
            variable(declared, common.storage, block);
        } else if (!peek().is("{") && !(has_names && starts_type(peek()))) {
            if (has_names) {
                sources_.fail(tokens_[declared.parameters].at, tr("expected a type"));
            }
            bind(name, {.object = &declare_linked(name, declared.type, common.storage)});
        } else if (block) {
            unexpected(outside_subset(tr("a function inside a function")));
        } else if (is_first && declared.parameters > 0) {
            function_definition(declared, common);
            return;
        }
    }
    expect(";");
}

void Parser::check_storage(const Declarator& declared, const Specifiers& common, bool is_local) {
    const Storage storage = common.storage;
    const bool is_function = declared.type->is_function();
    std::string_view misplaced;
    if ((storage == Storage::Auto || storage == Storage::Register) && (!is_local || is_function)) {
        misplaced = storage == Storage::Auto ? "auto" : "register";
    } else if (is_local && storage == Storage::Static && is_function) {
        misplaced = "static";
    } else if (is_local && storage == Storage::Extern && peek().is("=")) {
        misplaced = "extern";
    } else if (common.is_inline && !is_function) {
        misplaced = "inline";
    }
    if (!misplaced.empty()) {
        sources_.error(declared.name.at,
                       tr("'{0}' cannot be '{1}' here", declared.name.text, misplaced));
    }
    if ((storage == Storage::Static && declared.type->words) ||
        (storage == Storage::Extern && declared.type->is_variably_modified())) {
        sources_.fail(declared.name.at, tr("a variable-length array must be a local variable"));
    }
}

void Parser::take_sizes(Node& block) {
    for (NodePtr& size : sizes_) {
        make_.adopt(block, std::move(size));
    }
    sizes_.clear();
    measured_.push_back(enclosing_.measured);
    enclosing_.measured = measured_.size() - 1;
}

void Parser::variable(const Declarator& declared, Storage storage, Node* block) {
    const Token& name = declared.name;
    const bool is_local = block && storage != Storage::Extern;
    Object& object = is_local ? new_object(name, declared.type, function_)
                              : declare_linked(name, declared.type, storage);
    object.is_automatic = is_local && storage != Storage::Static;
    object.is_register = storage == Storage::Register;
    // The outermost variables of bare statements are their results, so they stay in memory.
    if (program_.is_bare && scopes_.size() == 2) {
        object.is_address_taken = true;
    }
    bind(name, {.object = &object});
    if (accept("=")) {
        initialise(name, object, block);
    } else if (storage == Storage::Extern) {
        return;
    }
    // A global's type may be completed later in the file.
    if (!object.type->has_size() && (is_local || object.is_initialised || object.type->is_void())) {
        sources_.fail(name.at, tr("'{}' has no size", spell(*object.type, std::string(name.text))));
    }
    if (!object.is_defined) {
        object.is_defined = true;
        object.at = name.at;
    }
    if (object.type->words) {
        NodePtr made = make_.node(Node::Kind::Allocate, implied("allocate", name.at), nullptr,
                                  make_.name(name, object));
        if (Object* before = std::exchange(enclosing_.variable_array, &object)) {
            make_.adopt(*made, make_.name(implied(before->name, name.at), *before));
        }
        make_.adopt(*block, std::move(made));
        function_->has_variable_arrays = true;
    }
}

void Parser::complete_globals() {
    for (const auto& [name, object] : linked_) {
        if (!object || !object->is_defined || object->type->is_function() ||
            object->type->has_size()) {
            continue;
        }
        if (object->type->is_array()) {
            sources_.warn(object->at, tr("'{}' is given no length, so it has one element", name));
            object->type = array_of(object->type->base, 1);
        } else {
            sources_.error(object->at, has_no_size(*object->type));
        }
    }
}

// function-definition = specifiers declarator declaration* compound-statement
void Parser::function_definition(const Declarator& declared, const Specifiers& common) {
    const Token& name = declared.name;
    Object& function = declare_linked(name, declared.type, common.storage);
    bind(name, {.object = &function});
    if (function.is_defined && (function.is_inline || common.is_inline) && peek().is("{") &&
        function.unit != unit_) {
        skip_brackets(); // Each file that includes its header has this definition.
        return;
    }
    if (function.is_defined) {
        sources_.fail(name.at, tr("'{}' is defined twice", name.text));
    }
    if (const Type& result = *declared.type->base; !result.is_void() && !result.has_size()) {
        sources_.fail(name.at, has_no_size(result));
    }
    function.at = name.at;
    function.is_inline = common.is_inline;
    function.unit = unit_;
    function_ = &function;
    variables_ = 0;
    const Inner scope(*this);
    const std::size_t after = std::exchange(next_, declared.parameters);
    if (starts_identifier_list(next_)) {
        function.parameters = old_style_parameters(after);
    } else {
        Type unused;
        function.parameters = parameter_list(unused);
        next_ = after;
    }
    for (const Object* parameter : function.parameters) {
        if (parameter->name.empty() || !parameter->type->has_size()) {
            sources_.fail(parameter->at, parameter->name.empty() ? tr("expected a name")
                                                                 : has_no_size(*parameter->type));
        }
    }
    const Type& promised = *function.type;
    if (promised.has_prototype &&
        !std::ranges::equal(promised.parameters, function.parameters, [](auto& type, auto* object) {
            return type->size() == object->type->size() &&
                   type->is_floating() == object->type->is_floating() &&
                   type->is_record() == object->type->is_record();
        })) {
        sources_.fail(name.at, tr("these parameters are not those of '{}'",
                                  spell(promised, std::string(name.text))));
    }
    if (promised.is_variadic) {
        function.further_arguments =
            &new_temporary(implied("further", name.at), array_of(int_type(), most_argument_words));
    }
    function_body(function, expect("{"));
    function.body->at = peek().at; // Where a function without `return` returns.
    expect("}");
    check_endings(function);
}

void Parser::check_endings(Object& function) {
    if (sources_.has_errors()) { // A statement may be missing.
        return;
    }
    const Endings endings = endings_of(function);
    function.never_returns = !endings.by_return && !endings.by_closing_brace;
    if (endings.by_closing_brace && !function.type->base->is_void() && function.name != "main") {
        sources_.warn(function.body->at, tr("'{}' can end here without 'return'", function.name),
                      endings.by_return ? tr("return a value on every path")
                                        : tr("return a value, or make the function void"));
    }
}

/// As Kernighan and Ritchie wrote them: `f(a, b) char *b; {`. What is not declared is an int.
std::vector<Object*> Parser::old_style_parameters(std::size_t declarations) {
    std::vector<Token> names;
    do {
        names.push_back(take());
    } while (accept(","));
    if (names.size() > most_arguments) {
        sources_.fail(names[0].at, tr("there may be at most {} arguments", most_arguments));
    }
    for (next_ = declarations; starts_type(peek()); expect(";")) {
        const Specifiers common = specifiers();
        do {
            const Object& declared = parameter(common);
            if (std::ranges::count(names, declared.name, &Token::text) == 0) {
                sources_.fail(declared.at, tr("'{}' is not a parameter", declared.name));
            }
        } while (accept(","));
    }
    std::vector<Object*> parameters;
    for (const Token& name : names) {
        Object*& object = scopes_.back()[name.text].object;
        if (!object) {
            object = &new_temporary(name, int_type());
            object->is_parameter = true;
        } else if (std::ranges::count(parameters, object) > 0) {
            sources_.fail(name.at, tr("'{}' is declared twice", name.text));
        }
        parameters.push_back(object);
    }
    return parameters;
}

void Parser::function_body(Object& function, const Token& opening) {
    if (program_.functions.size() == most_functions) {
        sources_.give_up(function.at, tr("there may be at most {} functions", most_functions));
    }
    function.is_defined = true;
    function.body = make_.node(Node::Kind::Block, opening, nullptr);
    program_.functions.push_back(&function);
    labels_.clear();
    take_sizes(*function.body);
    block_items(*function.body);
    for (const auto& [name, named] : labels_) {
        for (const Site& jump : named.jumps) {
            if (!named.place) {
                sources_.error(jump.at, tr("there is no label '{}' in this function", name));
                break;
            }
            check_jump(jump, named.place->measured);
        }
    }
    function_ = nullptr;
}

} // namespace comet2::cc
