#pragma once
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grammar/diagnostic.hpp"
#include "grammar/source.hpp"

/// The syntax tree of a recipe. It records what was typed and where; the schema gives it meaning.
namespace tilewright::syntax {

struct Expr {
  enum class Kind : std::uint8_t {
    Invalid,  ///< Did not parse; already reported.
    Number,
    String,
    Hex,      ///< `#a0b1c2`
    Name,     ///< `Grain`
    Setting,  ///< `$Grain`
    Member,   ///< `Wall.height`: two Name operands
    Call,     ///< `Mix(a, b, f)`: a Name, then the arguments
    Signed,   ///< `-a` or `+a`
    Chain,    ///< `a + b - c` or `a * b / c`: terms, with an Operator between each two
    Operator,
    List,  ///< `a, b, c`
    Word,  ///< A path-like word that is no expression, such as `2x4/oak`.
  };

  Kind kind = Kind::Invalid;
  Span span;
  std::vector<Expr> operands;

  [[nodiscard]] std::string_view text() const { return span.text(); }
  /// A String's contents, with `\"` and `\\` undone; any other kind's text.
  [[nodiscard]] std::string unquoted() const;
  /// A List's operands. Any other kind is a list of one.
  [[nodiscard]] std::span<const Expr> items() const {
    return kind == Kind::List ? std::span(operands) : std::span(this, 1);
  }
};

struct Field {
  Span key;
  Expr value;
  Span whole_value;  ///< Brackets round the value included.
};

struct Block {
  Span kind;
  Span name;  ///< Empty when the block has none.
  std::vector<Field> fields;
  std::vector<Block> blocks;
  std::vector<Span> rows;  ///< The text after each `|`.
  bool damaged = false;    ///< One of its lines did not parse, so something may only seem to be missing.
  /// On a root that was laid over its base: the blocks of the base that are read as `Base.Name`. Each has
  /// that Name for its `alias`, spelt in the file that reads it.
  std::vector<Block> inherited;
  Span alias;
};

/// Parses a whole file into a nameless block that holds its outermost lines. A line with a syntax error is
/// reported and left out, with all that is indented under it, and parsing goes on.
Block parse_recipe(const Source& source, Diagnostics& diagnostics);

/// Parses `text` as the right-hand side of a field.
Expr parse_value(Span text, Diagnostics& diagnostics);

}  // namespace tilewright::syntax
