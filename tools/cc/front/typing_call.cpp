// Checks a call's arguments: against the prototype, and against the format of printf or scanf.
#include "tools/cc/front/typing.hpp"

#include <utility>

namespace comet2::cc {
namespace {

/// The string that an argument spells out, or null.
Object* literal_of(const Node& argument) {
    Object* string = argument.kind == Node::Kind::Address ? argument[0].object : nullptr;
    return string && string->name.empty() ? string : nullptr;
}

std::string ascii_of(const Object& string) {
    std::string text;
    for (const auto& [offset, datum] : string.data) {
        text += datum.value >= ' ' && datum.value <= '~' ? static_cast<char>(datum.value) : '?';
    }
    text.pop_back();
    return text;
}

/// Makes %d into %ld.
void lengthen(const Conversion& conversion, Object& format) {
    const int size = format.type->length;
    const int letter = size - 1 - static_cast<int>(conversion.letter_from_end);
    for (int offset = size; offset > letter; --offset) {
        format.data[offset] = format.data[offset - 1];
    }
    format.data[letter].value = 'l';
    format.type = array_of(format.type->base, size + 1);
}

/// Makes %ld into %d.
void shorten(const Conversion& conversion, Object& format) {
    const int size = format.type->length;
    const int letter = size - 1 - static_cast<int>(conversion.letter_from_end);
    for (int offset = letter; offset < size; ++offset) {
        format.data[offset - 1] = format.data[offset];
    }
    format.data.erase(size - 1);
    format.type = array_of(format.type->base, size - 1);
}

/// Does to the format what a PC's library does as it runs: printf prints a stray `%`, and scanf
/// stops at one.
void mend_strays(const std::vector<StraySign>& strays, bool scans, Object& format) {
    std::map<int, Datum> mended;
    const auto add = [&](const Datum& datum) { mended.emplace(mended.size(), datum); };
    for (auto stray = strays.begin(); const auto& [offset, datum] : format.data) {
        if (stray != strays.end() && std::cmp_equal(stray->offset, offset)) {
            add(scans ? Datum{} : datum);
            if (scans) {
                break;
            }
            ++stray;
        }
        add(datum);
    }
    format.type = array_of(format.type->base, static_cast<int>(mended.size()));
    format.data = std::move(mended);
}

void report_stray(Sources& sources, const Location& at, std::string text, const Object& callee) {
    std::erase(text, '?'); // It stands for a line end or the like.
    const std::string message = tr("'{0}' is not a conversion of {1}", text, callee.name);
    if (!callee.library->scans()) {
        sources.warn(at, message, tr("write %% to print a percent sign"));
    } else if (text.ends_with('.')) { // It could never read its number.
        sources.error(at, message, tr("a precision is only for printing, so remove it"));
    } else {
        sources.warn(at, message);
    }
}

/// What printf takes, or what scanf takes the address of.
TypeRef type_for(const Conversion& conversion) {
    if (conversion.is_floating()) {
        return basic_type(Type::Kind::Double);
    }
    if (conversion.letter == 'p') {
        return pointer_to(basic_type(Type::Kind::Void));
    }
    if (conversion.letter == 's' || conversion.letter == '[') {
        return basic_type(Type::Kind::Char);
    }
    const bool is_unsigned = std::string_view("ouxX").find(conversion.letter) != std::string::npos;
    return conversion.is_long ? long_type(is_unsigned) : int_type(is_unsigned);
}

std::string mismatch(const Conversion& conversion, const Type& wanted, const Type& given) {
    return tr("'{0}' takes '{1}', but this is '{2}'", conversion.text, spell(wanted), spell(given));
}

} // namespace

NodePtr Typing::call(const Token& token, NodePtr function, std::vector<NodePtr> arguments) {
    function = value(std::move(function));
    const TypeRef type = function->type->base;
    if (!type || !type->is_function()) {
        sources_.fail(token.at, tr("this is '{}', not a function", spell(*function->type)));
    }
    const std::size_t wanted = type->parameters.size();
    if (type->has_prototype &&
        (arguments.size() < wanted || (arguments.size() > wanted && !type->is_variadic))) {
        sources_.fail(token.at, tr("'{0}' takes {1} argument(s), not {2}",
                                   token.kind == Token::Kind::Name ? token.text : spell(*type),
                                   wanted, arguments.size()));
    }
    if (arguments.size() > most_arguments) {
        sources_.fail(token.at, tr("there may be at most {} arguments", most_arguments));
    }
    if (type->base->is_record() && !type->base->has_size()) {
        sources_.fail(token.at, has_no_size(*type->base));
    }
    NodePtr made =
        node(Node::Kind::Call, {.text = "call", .at = token.at}, type->base, std::move(function));
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        arguments[i] = i < wanted ? convert(std::move(arguments[i]), type->parameters[i])
                                  : value(std::move(arguments[i]));
    }
    if (const Object* callee = callee_of(*made); callee && callee->is_from_library()) {
        check_format(*callee, arguments);
        for (std::size_t i = 0; callee->name == "dim" && i < arguments.size(); ++i) {
            arguments[i] = convert(std::move(arguments[i]), int_type());
        }
    }
    for (NodePtr& argument : arguments) {
        adopt(*made, std::move(argument));
    }
    return made;
}

void Typing::check_format(const Object& callee, std::vector<NodePtr>& arguments) {
    const std::optional<std::size_t> position = callee.library->format_position();
    Object* string =
        position && *position < arguments.size() ? literal_of(*arguments[*position]) : nullptr;
    if (!string) {
        return;
    }
    const Location at = arguments[*position]->at;
    const bool scans = callee.library->scans();
    const auto read = scans ? read_scanf_format : read_printf_format;
    Format format = read(ascii_of(*string));
    if (!format.strays.empty()) {
        report_stray(sources_, at, format.strays[0].text, callee);
        mend_strays(format.strays, scans, *string);
        format = read(ascii_of(*string));
    }
    if (!format.unsupported.empty()) {
        sources_.error(at, outside_subset(tr("'{0}' in {1}", format.unsupported, callee.name)));
        return;
    }
    const std::size_t given = arguments.size() - *position - 1;
    if (given != format.conversions.size()) {
        sources_.warn(
            at, tr("this format takes {0} argument(s), not {1}", format.conversions.size(), given));
    }
    for (std::size_t i = 0; i < std::min(given, format.conversions.size()); ++i) {
        NodePtr& argument = arguments[*position + 1 + i];
        if (scans) {
            check_scanned(format.conversions[i], *argument, *string);
        } else {
            check_printed(format.conversions[i], argument, *string);
        }
    }
}

/// C leaves a mismatch undefined. But `%d` with a long, or `%lu` with `sizeof`, works on a PC, so
/// a number and its conversion are made to agree.
void Typing::check_printed(const Conversion& conversion, NodePtr& argument, Object& format) {
    const TypeRef given = argument->type;
    TypeRef wanted = type_for(conversion);
    if (conversion.letter == 'n') {
        check_scanned(conversion, *argument, format);
        return;
    }
    if (conversion.letter == 's' || conversion.letter == 'p') {
        const bool is_text = conversion.letter == 's';
        if (!given->is_pointer() ||
            (is_text && given->base->kind != Type::Kind::Char && !given->base->is_void())) {
            sources_.warn(argument->at,
                          mismatch(conversion, is_text ? *pointer_to(wanted) : *wanted, *given));
        }
        argument =
            given->is_integer() ? adapt(std::move(argument), int_type()) : std::move(argument);
        return;
    }
    const bool is_narrowed = given->kind == Type::Kind::Long && !wanted->is_wide();
    const bool fits = is_narrowed && argument->constant &&
                      is_in_range(real_value(*argument->constant, *given),
                                  *int_type(conversion.letter != 'd' && conversion.letter != 'i'));
    if (!fits && (!given->is_arithmetic() || given->is_floating() != wanted->is_floating() ||
                  given->size() != wanted->size())) {
        sources_.warn(argument->at, mismatch(conversion, *wanted, *given));
    }
    if (is_narrowed && !fits && conversion.is_integer()) {
        lengthen(conversion, format);
    } else if (given->is_arithmetic() || (given->is_pointer() && wanted->is_integer())) {
        argument = adapt(std::move(argument), wanted);
    }
}

/// `%d` with a long works on many PCs. Here it would fill only the high word, and `%ld` with an int
/// would change the next variable. So the conversion is given the size of its integer.
void Typing::check_scanned(const Conversion& conversion, const Node& argument, Object& format) {
    const Type& given = *argument.type;
    const bool is_plain = conversion.text.find_first_of("hlztL") == std::string::npos;
    const TypeRef wanted =
        conversion.is_floating() && is_plain ? basic_type(Type::Kind::Float) : type_for(conversion);
    if (!given.is_pointer()) {
        sources_.warn(argument.at, mismatch(conversion, *pointer_to(wanted), given),
                      is_lvalue(argument) ? tr("write & before it, to pass its address") : "");
        return;
    }
    const Type& target = given.base->element();
    if (!target.is_void() &&
        (target.is_floating() != wanted->is_floating() || target.size() != wanted->size() ||
         target.is_pointer() != wanted->is_pointer() || target.is_record() ||
         (target.is_floating() && target.kind != wanted->kind))) {
        sources_.warn(argument.at, mismatch(conversion, *pointer_to(wanted), given));
    }
    if (conversion.is_integer() && target.is_integer()) {
        if (is_plain && target.is_wide()) {
            lengthen(conversion, format);
        } else if (conversion.is_long && !target.is_wide()) {
            shorten(conversion, format);
        }
    }
}

const Object* callee_of(const Node& call) {
    const Object* named = call[0].kind == Node::Kind::Address ? call[0][0].object : nullptr;
    return named && named->type->is_function() ? named : nullptr;
}

} // namespace comet2::cc
