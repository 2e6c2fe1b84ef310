// Parses statements. Every place that can be jumped to gets a number here.
#include "tools/cc/front/parser.hpp"

namespace comet2::cc {

using Kind = Node::Kind;

// block-items = (declaration | statement)*
void Parser::block_items(Node& block) {
    while (!peek().is("}") && peek().kind != Token::Kind::End) {
        const std::size_t start = next_;
        try {
            if (starts_label()) {
                make_.adopt(block, label());
            } else if (starts_declaration()) {
                declaration(&block);
            } else {
                make_.adopt(block, statement());
            }
        } catch (const Mistake&) {
            sizes_.clear();
            recover(start);
        }
    }
}

NodePtr Parser::statement() {
    const Nesting nesting = nest();
    const Token& first = peek();
    if (starts_label()) {
        return labelled_statement();
    }
    if (first.is("{")) {
        return compound_statement();
    }
    if (first.is("if")) {
        return if_statement();
    }
    if (first.is("switch")) {
        return switch_statement();
    }
    if (first.is("while") || first.is("do") || first.is("for")) {
        return iteration_statement();
    }
    if (first.is("goto") || first.is("break") || first.is("continue")) {
        return jump_statement();
    }
    if (first.is("return")) {
        return return_statement();
    }
    if (first.is("else")) {
        sources_.fail(first.at, tr("this 'else' has no 'if'"),
                      tr("only one statement, or one block in braces, may stand between them"));
    }
    return expression_statement(";");
}

NodePtr Parser::empty_block() {
    return make_.node(Kind::Block, peek(), nullptr);
}

// compound-statement = "{" block-items "}"
NodePtr Parser::compound_statement() {
    const Inner scope(*this);
    NodePtr block = make_.node(Kind::Block, take(), nullptr);
    block_items(*block);
    if (!accept("}")) {
        sources_.give_up(block->at, tr("the closing {} is missing", '}'));
    }
    return block;
}

// expression-statement = expression? ";"
NodePtr Parser::expression_statement(std::string_view end) {
    NodePtr made = peek().is(end) ? empty_block() : make_.decay(expression());
    expect(end);
    return made;
}

bool Parser::starts_label() const {
    return peek().is("case") || peek().is("default") ||
           (peek().kind == Token::Kind::Name && peek(1).is(":"));
}

// labelled-statement = label+ statement
NodePtr Parser::labelled_statement() {
    NodePtr block = empty_block();
    while (starts_label()) {
        make_.adopt(*block, label());
    }
    make_.adopt(*block, statement());
    return block;
}

Parser::NamedLabel& Parser::named_label(const Token& name) {
    NamedLabel& named = labels_[name.text];
    named.number = named.number == 0 ? new_label() : named.number;
    return named;
}

void Parser::check_jump(const Site& from, std::size_t measured_at_target) {
    std::size_t passed = from.measured;
    while (passed > measured_at_target) {
        passed = measured_[passed];
    }
    if (passed != measured_at_target) {
        sources_.error(from.at, tr("this jumps into the scope of a variable-length array"));
    }
}

// label = (name | "case" constant-expression | "default") ":"
NodePtr Parser::label() {
    const Token& first = take();
    NodePtr made = make_.node(Kind::Label, first, nullptr);
    bool is_new = true;
    if (first.kind == Token::Kind::Name) {
        NamedLabel& named = named_label(first);
        is_new = !named.place;
        named.place = {first.at, enclosing_.measured};
        made->label = named.number;
    } else if (!enclosing_.selection) {
        sources_.fail(first.at, tr("'{}' is not inside a switch", first.text));
    } else if (first.is("default")) {
        is_new = enclosing_.selection->continue_label == enclosing_.selection->label;
        enclosing_.selection->continue_label = made->label = new_label();
    } else {
        Node& selection = *enclosing_.selection;
        const Type& key = *selection[0].type;
        make_.adopt(*made, make_.convert(constant_expression(), common_type(key, key)));
        made->label = new_label();
        is_new = selection.cases.emplace(*(*made)[0].constant, made->label).second;
    }
    if (first.kind != Token::Kind::Name) {
        check_jump({first.at, enclosing_.measured_at_selection}, enclosing_.measured);
    }
    if (!is_new) {
        sources_.error(first.at, tr("the same label comes earlier"));
    }
    expect(":");
    return made;
}

// condition = "(" expression ")"
NodePtr Parser::condition(bool is_of_loop) {
    expect("(");
    NodePtr test = controlling_expression(is_of_loop);
    expect(")");
    return test;
}

/// `if (a = 2)` is a slip. `if (p = malloc(n))` and `while (*d++ = *s++)` are not: they fetch a new
/// value, and test it.
NodePtr Parser::controlling_expression(bool is_of_loop) {
    NodePtr test = expression();
    if (test->kind == Kind::Assign && test->text == "=" && !test->is_in_parentheses) {
        const Node* value = &(*test)[1];
        while (value->kind == Kind::Cast) {
            value = &(*value)[0];
        }
        const bool is_fixed = value->constant || value->kind == Kind::Name;
        if (is_of_loop ? is_fixed : value->kind != Kind::Call) {
            sources_.warn(test->at, tr("this assigns, and does not compare"),
                          tr("write == to compare, or put the assignment in parentheses"));
        }
    }
    return make_.condition(std::move(test));
}

// if-statement = "if" condition statement ("else" statement)?
//
// A chain of `else if` is one node, so that its length does not count as nesting.
NodePtr Parser::if_statement() {
    NodePtr made = make_.node(Kind::If, take(), nullptr);
    do {
        make_.adopt(*made, condition(false));
        make_.adopt(*made, statement());
        if (!accept("else")) {
            return made;
        }
    } while (accept("if"));
    make_.adopt(*made, statement());
    return made;
}

// switch-statement = "switch" "(" expression ")" statement
NodePtr Parser::switch_statement() {
    const Inner scope(*this);
    NodePtr made = make_.node(Kind::Switch, take(), nullptr);
    made->continue_label = made->label = new_label();
    expect("(");
    make_.adopt(*made, make_.integer(expression()));
    expect(")");
    enclosing_.measured_at_selection = enclosing_.measured;
    enclosing_.breakable = enclosing_.selection = made.get();
    make_.adopt(*made, statement());
    return made;
}

// iteration-statement = "while" condition statement
//                     | "do" statement "while" condition ";"
//                     | "for" "(" (declaration | expression? ";") expression? ";" expression? ")"
//                       statement
NodePtr Parser::iteration_statement() {
    const Inner scope(*this);
    const Token& keyword = take();
    const Kind kind = keyword.is("while") ? Kind::While : keyword.is("do") ? Kind::Do : Kind::For;
    NodePtr loop = make_.node(kind, keyword, nullptr);
    loop->label = new_label();
    loop->continue_label = new_label();
    if (kind == Kind::While) {
        make_.adopt(*loop, condition(true));
    } else if (kind == Kind::For) {
        expect("(");
        NodePtr start = empty_block();
        if (peek().is("static") || peek().is("extern") || peek().is("typedef")) {
            sources_.error(peek().at, tr("'{}' cannot stand here", peek().text));
        }
        if (starts_declaration()) {
            declaration(start.get());
        } else {
            start = expression_statement(";");
        }
        make_.adopt(*loop, std::move(start));
        make_.adopt(*loop, peek().is(";") ? make_.number(peek(), 1) : controlling_expression(true));
        expect(";");
        make_.adopt(*loop, expression_statement(")"));
    }
    enclosing_.breakable = enclosing_.loop = loop.get();
    make_.adopt(*loop, statement());
    if (kind == Kind::Do) {
        expect("while");
        make_.adopt(*loop, condition(true));
        expect(";");
    }
    return loop;
}

// jump-statement = ("goto" name | "break" | "continue") ";"
NodePtr Parser::jump_statement() {
    const Token& keyword = take();
    NodePtr made = make_.node(Kind::Goto, keyword, nullptr);
    if (keyword.is("goto")) {
        const Token& name = expect_name();
        NamedLabel& named = named_label(name);
        named.jumps.push_back({name.at, enclosing_.measured});
        made->label = named.number;
        made->text = name.text;
    } else if (keyword.is("break") && enclosing_.breakable) {
        made->label = enclosing_.breakable->label;
    } else if (keyword.is("continue") && enclosing_.loop) {
        made->label = enclosing_.loop->continue_label;
    } else {
        sources_.error(keyword.at, tr("'{}' is not inside a loop", keyword.text));
    }
    expect(";");
    return made;
}

// return-statement = "return" expression? ";"
NodePtr Parser::return_statement() {
    const Token& keyword = take();
    NodePtr made = make_.node(Kind::Return, keyword, nullptr);
    const TypeRef result = function_->type->base;
    if (peek().is(";")) {
        if (!result->is_void()) {
            sources_.warn(keyword.at, tr("'{}' should return a value", function_->name));
        }
    } else if (NodePtr value = expression(); !result->is_void()) {
        make_.adopt(*made, make_.convert(std::move(value), result));
    } else {
        if (!value->type->is_void()) {
            sources_.warn(keyword.at, tr("'{}' is void, so it returns no value", function_->name));
        }
        make_.adopt(*made, make_.cast(keyword, result, std::move(value)));
    }
    expect(";");
    return made;
}

} // namespace comet2::cc
