#pragma once
#include "compiler/schema/schema.hpp"
#include "grammar/recipe/syntax.hpp"

/// What editors ask about recipes. All of it works on text that has errors, except formatting.
namespace tilewright::editing {

/// A block's header, a field or a row, with what the schema says of it.
struct Statement {
  enum class Kind : std::uint8_t { Header, Field, Row };

  Kind kind = Kind::Header;
  Span start;                                     ///< The block's kind, the field's key, or the row's bar.
  std::uint32_t end = 0;                          ///< Before any comment.
  int depth = 0;                                  ///< As it is indented.
  int parent = -1;                                ///< The header of the block that holds it.
  const syntax::Block* block = nullptr;           ///< A header's own; otherwise the one that holds it.
  const schema::BlockSpec* spec = nullptr;        ///< Of `block`; null if it is unknown.
  const syntax::Field* field = nullptr;           ///< Of a field.
  const schema::FieldSpec* field_spec = nullptr;  ///< Null if the key is unknown.
};

/// A recipe's statements in the order of its text. The source must outlive it.
class Outline {
 public:
  Outline(const Source& source, Diagnostics& diagnostics);
  Outline(const Outline&) = delete;
  Outline& operator=(const Outline&) = delete;

  [[nodiscard]] const std::vector<Statement>& statements() const { return statements_; }
  /// The last that starts at or before `offset`, or null.
  [[nodiscard]] const Statement* before(std::uint32_t offset) const;
  [[nodiscard]] const Statement* parent_of(const Statement& statement) const {
    return statement.parent < 0 ? nullptr : &statements_[statement.parent];
  }

 private:
  void add_members(const syntax::Block& block, const schema::BlockSpec* spec, int depth, int parent);

  syntax::Block file_;
  std::vector<Statement> statements_;
};

/// A word, a literal or an operator of a value. Only brackets, commas, space and comments lie between two.
struct Token {
  enum class Role : std::uint8_t { Literal, Name, Callee, Channel, Operator, Sign };
  Role role;
  Span span;
  const syntax::Expr* whole;  ///< The call of a callee, the member of its two names, and otherwise its own.
};
std::vector<Token> tokens_of(const syntax::Expr& value);

/// The blanks that the line of `at` starts with.
std::string_view indentation_at(Span at);

/// The end counts as inside, since a cursor just after a word is still on it.
inline bool touches(Span span, std::uint32_t offset) { return span.begin <= offset && offset <= span.end; }

inline bool takes_colour(const schema::FieldSpec& spec) {
  using enum schema::FieldType;
  return spec.type == Colour || spec.type == FourColours || spec.type == ColourExpression;
}

}  // namespace tilewright::editing
