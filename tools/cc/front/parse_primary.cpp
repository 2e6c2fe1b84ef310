// Parses the leaves of expressions: names, constants and strings.
#include "tools/cc/front/parser.hpp"

namespace comet2::cc {

// primary-expression = name | number | character | string+ | "(" expression ")"
NodePtr Parser::primary_expression() {
    const Token& token = peek();
    switch (token.kind) {
    case Token::Kind::Name: return identifier();
    case Token::Kind::String: return string_literal();
    case Token::Kind::Number: return number();
    case Token::Kind::Character:
        return make_.number(token, decode_character(sources_, take(), program_.charset),
                            is_wide_text(token));
    default: break;
    }
    if (!accept("(")) {
        unexpected(tr("expected an expression"));
    }
    NodePtr inner = expression();
    expect(")");
    inner->is_in_parentheses = true;
    return inner;
}

/// An integer has the first type that can hold it. Only a `u` makes a decimal one unsigned.
NodePtr Parser::number() {
    const Token& token = take();
    if (is_floating(token)) {
        const bool has_f = token.text.ends_with('f') || token.text.ends_with('F');
        return make_.constant(token, decode_floating(sources_, token),
                              basic_type(has_f ? Type::Kind::Float : Type::Kind::Double));
    }
    const Number written = decode_number(sources_, token);
    if (written.longs > 1) {
        sources_.fail(token.at, outside_subset("'long long'"));
    }
    for (const TypeRef& type : {int_type(), int_type(true), long_type(), long_type(true)}) {
        const bool is_allowed =
            (type->is_unsigned ? written.has_u || !written.is_decimal : !written.has_u) &&
            (type->is_wide() || written.longs == 0);
        if (is_allowed && is_in_range(static_cast<double>(written.value), *type)) {
            return make_.constant(token, static_cast<Bits>(written.value), type);
        }
    }
    sources_.fail(token.at, tr("{} does not fit in a long, which has 32 bits", token.text));
}

NodePtr Parser::identifier() {
    const Meaning* meaning = find(peek().text);
    if (meaning && meaning->type) {
        unexpected(tr("expected an expression"));
    }
    const Token& name = take();
    if (meaning && meaning->enumerator) {
        return make_.number(name, *meaning->enumerator);
    }
    if (name.is("__func__") && function_) {
        return string(name, {function_->name.begin(), function_->name.end()},
                      basic_type(Type::Kind::Char));
    }
    // <stdarg.h> is built on these two.
    if (name.is("__further_arguments")) {
        if (!function_ || !function_->further_arguments) {
            sources_.fail(name.at, tr("va_start needs a function whose parameters end with '...'"));
        }
        return make_.name(name, *function_->further_arguments);
    }
    if (name.is("__next_argument_of")) {
        return next_argument(name);
    }
    Object& object = meaning ? *meaning->object : undeclared(name);
    object.first_use = object.first_use.value_or(name.at);
    return make_.name(name, object);
}

// next-argument = "(" assignment-expression "," type-name ")"
//
// This is `*(type *)((list += words) - words)`. For a struct, the list has its address.
NodePtr Parser::next_argument(const Token& name) {
    const auto sign = [&](std::string_view text) { return implied(text, name.at); };
    expect("(");
    NodePtr list = assignment_expression();
    expect(",");
    const std::size_t first_size = sizes_.size();
    const TypeRef type = type_name();
    expect(")");
    const TypeRef passed = type->is_record() ? pointer_to(type) : type;
    if (!passed->is_scalar()) {
        sources_.fail(name.at, tr("nothing can be cast to '{}'", spell(*type)));
    }
    NodePtr after = make_.assign(sign("+="), std::move(list), make_.number(name, passed->size()));
    NodePtr place = make_.binary(sign("-"), std::move(after), make_.number(name, passed->size()));
    NodePtr argument =
        make_.unary(sign("*"), make_.cast(name, pointer_to(passed), std::move(place)));
    return after_sizes(first_size, type->is_record() ? make_.unary(sign("*"), std::move(argument))
                                                     : std::move(argument));
}

NodePtr Parser::string_literal() {
    const Token& first = peek();
    return string(first, adjacent_strings(),
                  is_wide_text(first) ? int_type(true) : basic_type(Type::Kind::Char));
}

/// A string is an array with no name.
NodePtr Parser::string(const Token& token, std::vector<Word> codes, const TypeRef& element) {
    characters_ += token.kind == Token::Kind::String ? 0 : codes.size();
    if (characters_ > most_tokens) {
        sources_.give_up(token.at, too_big_for_memory());
    }
    codes.push_back(0);
    Object& object =
        new_object({.at = token.at}, array_of(element, static_cast<int>(codes.size())), function_);
    object.is_defined = true;
    object.spelling = token.text;
    for (int offset = 0; const Word code : codes) {
        object.data[offset++] = {.value = code};
    }
    return make_.name(token, object);
}

std::vector<Word> Parser::adjacent_strings() {
    const bool is_wide = is_wide_text(peek());
    std::vector<Word> codes;
    while (peek().kind == Token::Kind::String) {
        const Token& token = take();
        if (is_wide_text(token) && !is_wide) {
            sources_.fail(token.at, outside_subset(tr("a wide string after a plain one")));
        }
        const std::vector<Word> more =
            decode_text(sources_, token, is_wide ? Charset::Utf16 : program_.charset);
        codes.insert(codes.end(), more.begin(), more.end());
        characters_ += more.size();
        if (std::ssize(codes) >= memory_words || characters_ > most_tokens) {
            sources_.give_up(token.at, too_big_for_memory());
        }
    }
    return codes;
}

} // namespace comet2::cc
