#pragma once
#include <array>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "compiler/colour/colour.hpp"
#include "compiler/parameters/parameter.hpp"
#include "compiler/schema/functions.hpp"
#include "compiler/schema/keys.hpp"
#include "grammar/recipe/syntax.hpp"

/// A checked recipe: typed values, resolved names, defaults filled in. It is whole even after errors, each
/// bad value being replaced by a harmless one, so that later passes can go on to report their own.
namespace tilewright {

struct Block;
struct FunctionBody;
class FunctionBodies;

/// The roots of the files that a recipe may `use`, by their aliases in lower case.
using Libraries = std::map<std::string, const Block*>;

/// A checked scalar, colour or id expression.
struct Term {
  enum class Kind : std::uint8_t {
    Number,
    Field,     ///< `target`, or its `channel`
    Function,  ///< `function` of the operands
    Random,    ///< Operands: id, low, high. `integer` is the draw.
    Negate,
    Chain,  ///< Each operand after the first is joined to those before by its `op`.
    Id,     ///< The unit of the pattern `target`, or the current one
    Colour,
    Nearest,
    ColourMix,
    Ramp,        ///< Operands: the scalar, then colours, each with its position in `number`.
    Components,  ///< F3 of three fields.
    Hsl,
    Over,
    Channel,   ///< The `channel` of a colour.
    Call,      ///< The Function `target`, whose `body` reads the operands.
    Argument,  ///< Operand number `integer` of the call that it is the body of.
    Input,     ///< The `InputMeasure` that `integer` is.
    Baked,     ///< The `BakedMap` that `integer` is.
    Pixel,
    Index,  ///< Of the copy of the Group `target`, or of the block that is being placed.
    Host,   ///< Its extent along the axis `integer`.
    Cell,   ///< The `CellMeasure` that `integer` is.
  };
  Kind kind = Kind::Number;
  bool is_colour = false;
  char op = 0;
  Rgba8 colour{};
  float number = 0;
  std::uint64_t integer = 0;
  const Block* target = nullptr;
  const schema::ChannelSpec* channel = nullptr;
  const schema::FunctionSpec* function = nullptr;
  Span span;
  std::vector<Term> operands;
  const FunctionBody* body = nullptr;

  /// The same expression, wherever it was written.
  [[nodiscard]] bool same_as(const Term& other) const;
};

/// With the bodies of the Functions that it calls.
int depth_of(const Term& term);

/// A Function's expression, checked for one choice of which inputs are colours.
struct FunctionBody {
  Term term;
  Diagnostics diagnostics;
  int depth = 0;  ///< Of the term, with the bodies that it calls.
  bool differs_by_copy = false;
};

/// The members that `spec->type` calls for are set.
struct Field {
  const schema::FieldSpec* spec = nullptr;
  bool given = false;      ///< Written in the recipe, and valid.
  bool is_choice = false;  ///< One of the schema's words, in `text`, whatever the type.
  int choice = 0;          ///< Which of those words, from 0.
  Span key;
  Span span;
  std::array<double, 3> numbers{};  ///< Also a flag, as 0 or 1.
  std::vector<double> points;       ///< x, y, x, y...
  /// For the numbers or points that differ from copy to copy, in order. Each of those is NaN.
  std::vector<Term> formulas;
  std::uint64_t seed = 0;
  std::string text;  ///< Also an alias, or a choice as the schema spells it.
  std::vector<Rgba8> colours;
  std::vector<std::string> words;
  /// Also a space, a key or a reference, in `target`. Its operands are the expressions of a pair that has
  /// any; or the items of a list, each with its span.
  Term term;

  [[nodiscard]] double number() const { return numbers[0]; }
  [[nodiscard]] int integer(std::size_t axis = 0) const { return static_cast<int>(numbers.at(axis)); }
  [[nodiscard]] bool flag() const { return numbers[0] != 0; }
};

/// The names that one root declares, in lower case.
using Names = std::map<std::pair<schema::Namespace, std::string>, const Block*>;

/// A place where a declared name is written.
struct Use {
  Span name;
  const Block* target;
};

struct Block {
  const schema::BlockSpec* spec = nullptr;
  std::string name;
  Span span;
  std::vector<Field> fields;  ///< Those written, valid or not.
  std::vector<std::unique_ptr<Block>> children;
  std::vector<Span> rows;
  Names names;           ///< On a root.
  bool damaged = false;  ///< A member could not be read, so what seems to be missing may not be.
  /// On a root, so that it can be checked again with other parameters.
  const syntax::Block* syntax = nullptr;
  const Block* outer = nullptr;            ///< The root round a root, whose parameters it sees.
  const Libraries* libraries = nullptr;    ///< On a root.
  std::shared_ptr<FunctionBodies> bodies;  ///< On a root: those of the Functions that it calls.
  /// On a root: what `Base.Name` stands for in each file, by that name in lower case.
  std::multimap<std::pair<const Source*, std::string>, std::unique_ptr<Block>> inherited;
  const syntax::Expr* source = nullptr;  ///< Of a Function.
  std::vector<Parameter> parameters;     ///< With the values in force: all of a root's, or a Parameter's own.
  std::vector<Override> settings;        ///< Of a Set.
  std::vector<Property> properties;      ///< Of a Properties block.
  std::map<std::size_t, Term> formulas;  ///< For those of either that differ from copy to copy.
  std::vector<Use> uses;                 ///< On a root, for editors. One may be listed twice.

  [[nodiscard]] Span name_span() const {
    return {span.source, span.end - static_cast<std::uint32_t>(name.size()), span.end};
  }
  [[nodiscard]] bool is(const AnyKind& kind) const { return spec->kind == kind; }

  [[nodiscard]] bool is_solid() const { return std::holds_alternative<SolidKind>(spec->kind); }
  [[nodiscard]] bool holds_solids() const { return is(SolidKind::Group) || is(SolidKind::Part); }
  /// Which of a family of kinds it is. Requires: that it is one of them.
  template <class Family>
  [[nodiscard]] Family kind() const {
    return std::get<Family>(spec->kind);
  }

  /// The field as written, else its default. Throws `std::logic_error` if this kind of block has no such
  /// field.
  [[nodiscard]] const Field& operator[](schema::AnyKey key) const;

  /// That field's value. A pair or a triple comes as three numbers. An expression has no value until it is
  /// lowered, and the numbers of a block that is placed are read through `Formulas`.
  template <schema::FieldType kType>
  [[nodiscard]] decltype(auto) get(schema::Key<kType> key) const {
    using schema::FieldType;
    const Field& field = (*this)[key];
    if constexpr (kType == FieldType::Number) {
      return field.number();
    } else if constexpr (kType == FieldType::Integer) {
      return field.integer();
    } else if constexpr (kType == FieldType::Flag) {
      return field.flag();
    } else if constexpr (kType == FieldType::Seed) {
      return field.seed;
    } else if constexpr (kType == FieldType::Colour) {
      return field.colours.front();
    } else if constexpr (kType == FieldType::Text || kType == FieldType::Alias || kType == FieldType::Path) {
      return std::as_const(field.text);
    } else {
      static_assert(kType == FieldType::Int2 || kType == FieldType::Int3 || kType == FieldType::Float2 ||
                    kType == FieldType::Float3);
      return std::as_const(field.numbers);
    }
  }

  template <class Enum>
  [[nodiscard]] Enum get(schema::ChoiceKey<Enum> key) const {
    return static_cast<Enum>((*this)[key].choice);
  }

  /// Whether the recipe has a line for the field, valid or not.
  [[nodiscard]] bool mentions(schema::AnyKey key) const;

  /// Where to report a problem with a field: at its value if it is written, else at the block.
  [[nodiscard]] Span where(schema::AnyKey key) const;

  [[nodiscard]] const Block* child(const AnyKind& kind) const;
  [[nodiscard]] std::vector<const Block*> all(const AnyKind& kind) const;
};

/// The Shape that an Sdf stands for, as a reference. Requires: an Sdf's root, or one that is written in a
/// Tile.
Term shown_shape(const Block& sdf);
/// Whether an Sdf that is written in a Tile has a primitive or Shapes inside it.
bool has_own_shape(const Block& sdf);
/// The Sdf of this root that has this name and a shape of its own, or null.
const Block* own_sdf(const Block& root, std::string_view name);

/// Whether a Tile's Output reads `Input`, directly or not.
bool has_coating_height(const Block& tile);

/// A Tile's Layers from the bottom: its MaterialMap's, then its own.
std::vector<const Block*> layers_of(const Block& tile);

}  // namespace tilewright
