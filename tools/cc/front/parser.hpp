// A recursive-descent parser. Each function is named for the rule of C's grammar that it reads.
#pragma once

#include "tools/cc/front/typing.hpp"

namespace comet2::cc {

class Parser {
public:
    Parser(Sources& sources, const Tokens& tokens, Program& program);

    void translation_unit();
    void bare_statements();

private:
    enum class Storage : std::uint8_t { None, Auto, Register, Static, Extern, Typedef };

    struct Specifiers {
        TypeRef type;
        Storage storage = Storage::None;
        bool is_inline = false;
    };

    struct Declarator {
        Token name; ///< With no text if the declarator is abstract.
        TypeRef type;
        std::size_t parameters = 0; ///< If a function is declared, the token that they start at.
    };

    /// What a name stands for: an object, an enumeration constant, or a type.
    struct Meaning {
        Object* object = nullptr;
        std::optional<Word> enumerator;
        TypeRef type;
    };
    using Scope = std::map<std::string_view, Meaning>;

    /// A part of an object that is being initialised.
    struct Slot {
        TypeRef type;
        int offset = 0;
        const Member* bit_field = nullptr;
        int position = 0; ///< Of the element or member of it that comes next.
    };
    /// A slot and its value. With none, it is filled with zeros.
    using Elements = std::vector<std::pair<Slot, NodePtr>>;

    /// A place that jumps or is jumped to, and the latest of `measured_` that is in scope there.
    struct Site {
        Location at;
        std::size_t measured = 0;
    };

    struct NamedLabel {
        int number = 0;
        std::optional<Site> place;
        std::vector<Site> jumps;
    };

    struct Enclosing {
        // Where `break`, `continue` and `case` belong.
        const Node* breakable = nullptr;
        const Node* loop = nullptr;
        Node* selection = nullptr;
        std::size_t measured_at_selection = 0;
        std::size_t measured = 0;
        Object* variable_array = nullptr; ///< The latest that is in scope.
    };

    /// Opens a scope, and at its end puts back what encloses the statement too.
    class Inner {
    public:
        explicit Inner(Parser& parser, bool is_prototype = false);
        ~Inner();
        Inner(const Inner&) = delete;
        Inner& operator=(const Inner&) = delete;

    private:
        Parser& parser_;
        Enclosing outer_;
        bool is_prototype_;
    };

    // parse.cpp: tokens, and going on after an error
    const Token& peek(std::size_t ahead = 0) const;
    const Token& take();
    bool accept(std::string_view spelling);
    const Token& expect(std::string_view spelling);
    const Token& expect_name();
    [[noreturn]] void unexpected(std::string message);
    void skip_brackets();
    void recover(std::size_t start);
    Nesting nest() { return {depth_, sources_, peek().at}; }

    // parse_scope.cpp
    const Meaning* find(std::string_view name) const;
    void bind(const Token& name, Meaning meaning);
    Object& new_object(const Token& name, TypeRef type, Object* owner);
    Object& new_temporary(const Token& name, TypeRef type);
    Object& declare_linked(const Token& name, const TypeRef& type, Storage storage);
    const LibraryFunction* in_library(const Token& name, const Type& type);
    TypeRef library_type(const LibraryFunction& function);
    Object& implicit_function(const Token& name);
    Object& undeclared(const Token& name);

    // parse_specifiers.cpp
    bool starts_type(const Token& token) const;
    bool starts_declaration() const;
    Specifiers specifiers();
    TypeRef plain_specifiers();
    TypeRef type_of_words(const std::vector<Token>& words);

    // parse_tagged.cpp
    TypeRef tagged_type(const Token& keyword);
    TypeRef enumerators();
    void members(Record& record);
    Member member(const TypeRef& type, Location& at);
    void bit_field(Member& member);
    void add_member(Record& record, Member member, const Location& at);

    // parse_declarator.cpp
    Declarator declarator(TypeRef type);
    TypeRef suffixes(TypeRef type);
    TypeRef array_suffix(const TypeRef& type);
    TypeRef variable_array(const Token& bracket, const TypeRef& element, NodePtr length);
    TypeRef function_suffix(TypeRef result);
    bool starts_identifier_list(std::size_t first) const;
    std::vector<Object*> parameter_list(Type& function);
    Object& parameter(const Specifiers& common);
    TypeRef checked(TypeRef type);
    TypeRef type_name();

    // parse_declaration.cpp
    void declaration(Node* block);
    void check_storage(const Declarator& declared, const Specifiers& common, bool is_local);
    void take_sizes(Node& block);
    void variable(const Declarator& declared, Storage storage, Node* block);
    void complete_globals();
    void function_definition(const Declarator& declared, const Specifiers& common);
    std::vector<Object*> old_style_parameters(std::size_t declarations);
    void check_endings(Object& function);
    void function_body(Object& function, const Token& opening);

    // parse_initialiser.cpp
    void initialise(const Token& name, Object& object, Node* block);
    void assign_elements(const Token& name, Object& object, Elements& elements, Node& block);
    int initialiser(const Slot& slot, Elements& elements);
    int initialiser_list(const Slot& whole, Elements& elements);
    void designation(std::vector<Slot>& path);
    void list_item(std::vector<Slot>& path, Elements& elements);
    Slot next_slot(const Slot& whole);
    int string_initialiser(const Slot& slot, Elements& elements);
    NodePtr compound_literal(const Token& bracket, const TypeRef& type);

    // parse_statement.cpp
    void block_items(Node& block);
    NodePtr statement();
    NodePtr compound_statement();
    NodePtr labelled_statement();
    NodePtr label();
    NodePtr if_statement();
    NodePtr switch_statement();
    NodePtr iteration_statement();
    NodePtr jump_statement();
    NodePtr return_statement();
    NodePtr expression_statement(std::string_view end);
    NodePtr condition(bool is_of_loop);
    NodePtr controlling_expression(bool is_of_loop);
    NodePtr empty_block();
    bool starts_label() const;
    int new_label() { return ++function_->labels; }
    NamedLabel& named_label(const Token& name);
    void check_jump(const Site& from, std::size_t measured_at_target);

    // parse_expression.cpp
    NodePtr expression();
    NodePtr assignment_expression();
    NodePtr conditional_expression();
    NodePtr binary_expression(int weakest);
    NodePtr unary_expression();
    NodePtr cast_expression();
    NodePtr sizeof_expression();
    NodePtr after_sizes(std::size_t first, NodePtr value);
    NodePtr postfix_expression(const Token& first, NodePtr left);
    NodePtr call(const Token& first, NodePtr function);
    NodePtr constant_expression();

    // parse_primary.cpp
    NodePtr primary_expression();
    NodePtr number();
    NodePtr identifier();
    NodePtr next_argument(const Token& name);
    NodePtr string_literal();
    NodePtr string(const Token& token, std::vector<Word> codes, const TypeRef& element);
    std::vector<Word> adjacent_strings();

    Sources& sources_;
    const Tokens& tokens_;
    Program& program_;
    Typing make_;
    unsigned unit_;

    std::size_t next_ = 0;
    unsigned depth_ = 0;
    std::size_t characters_ = 0; ///< In all strings so far, which macros can multiply.
    std::vector<Scope> scopes_;
    std::vector<std::map<std::string_view, TypeRef>> tags_;
    /// This file's names that have linkage, wherever in it they were declared.
    std::map<std::string_view, Object*> linked_;
    unsigned prototypes_ = 0; ///< How many lists of parameters are open.
    /// What computes the sizes of the variable-length arrays in the declarator that was just read.
    std::vector<NodePtr> sizes_;

    Object* function_ = nullptr;
    std::size_t variables_ = 0; ///< Of that function.
    std::map<std::string_view, NamedLabel> labels_;
    /// No jump may pass a declaration that computes a size. For each of those, from 1, this has the
    /// one before it in scope.
    std::vector<std::size_t> measured_{0};
    Enclosing enclosing_;
};

} // namespace comet2::cc
