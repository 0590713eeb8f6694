#pragma once
#include <cmath>
#include <optional>

#include "compiler/document/block.hpp"
#include "grammar/diagnostic.hpp"
#include "grammar/recipe/syntax.hpp"

namespace tilewright {

/// An input of the Function whose body is being read.
struct FunctionInput {
  enum class Type : std::uint8_t { Number, Colour, Either };

  std::string_view name;
  Type type;
};

/// What reading a value needs: the root whose names it may use, and somewhere to report.
struct Scope {
  const Block& root;
  Diagnostics& diagnostics;
  std::vector<Use>* uses = nullptr;
  /// If it is given, a number may differ from copy to copy. Its term then goes here, and it reads as NaN.
  std::vector<Term>* formulas = nullptr;
  std::span<const FunctionInput> inputs;  ///< They hide the root's names.
  FunctionBodies* bodies = root.bodies.get();

  /// The same, with no formulas, and reporting elsewhere.
  [[nodiscard]] Scope reporting_to(Diagnostics& other) const {
    return {root, other, uses, nullptr, inputs, bodies};
  }

  /// The input that a bare name stands for, or null.
  [[nodiscard]] const FunctionInput* input(const syntax::Expr& expr) const;
  /// The map that a bare name stands for in an Export.
  [[nodiscard]] std::optional<schema::BakedMap> baked_map(const syntax::Expr& expr) const;
  /// What `Base.Name` stands for among these names, or null.
  [[nodiscard]] const Block* inherited(const syntax::Expr& member, schema::Namespace space) const;

  [[nodiscard]] const Block* find(schema::Namespace space, std::string_view name) const;
  /// Notes that `name` stands for `target`, and returns that.
  const Block* use(Span name, const Block* target) const;
  /// The parameter that a bare name stands for, or null. It counts as a use.
  [[nodiscard]] const Parameter* parameter(const syntax::Expr& expr) const;
  /// Reports PR0008 with the closest of the declared names and `others`. `what` is such as "a pattern".
  void unresolved(schema::Namespace space, Span name, std::string_view what,
                  std::vector<std::string_view> others = {}) const;
  /// Reports PR0006, unless `expr` is a syntax error that was reported already.
  std::nullopt_t expected(const syntax::Expr& expr, std::string_view what) const;
};

// Each reader reports what is wrong and then returns nothing.
std::optional<double> read_number(const syntax::Expr& expr, const Scope& scope);
/// Whether the scope takes formulas and this is one, which it has then taken.
bool take_formula(const syntax::Expr& expr, const Scope& scope);
std::optional<std::uint64_t> read_unsigned(const syntax::Expr& expr, const Scope& scope);
/// `F2(a, b)`, `I3(a, b, c)` and the like. The I forms take whole numbers, and stand for the F forms too.
/// With `least`, only they will do.
std::optional<std::array<double, 3>> read_vector(const syntax::Expr& expr, std::size_t size,
                                                 std::optional<int> least, const Scope& scope);
std::optional<Property> read_property(const syntax::Field& line, const Scope& scope);
/// The value of `$Name`.
std::optional<std::string> read_named_setting(const syntax::Expr& expr, const Scope& scope);
std::optional<Rgba8> read_colour(const syntax::Expr& expr, const Scope& scope);

/// Whether an expression gives a colour. A name that both a colour and a number have counts as `wants_colour`
/// says.
bool gives_colour(const syntax::Expr& expr, const Scope& scope, bool wants_colour);
/// Reports a call whose arguments do not suit `parameters`, which are as a `FunctionSpec` has them.
bool has_arguments(const syntax::Expr& call, std::string_view parameters, const Scope& scope);
/// Whether a term, or a Function that it calls, reads something that is not the same in every copy of a
/// block.
bool differs_by_copy(const Term& term);

// These return a stand-in after an error.
Term read_scalar(const syntax::Expr& expr, const Scope& scope);
Term read_colour_term(const syntax::Expr& expr, const Scope& scope);
Term read_id(const syntax::Expr& expr, const Scope& scope);
Term read_space(const syntax::Expr& expr, const Scope& scope);

/// False for NaN, which stands for a formula and is checked later.
inline bool has_fraction(double number) { return std::floor(number) < number; }

bool is_call_of(const syntax::Expr& expr, std::string_view function);

}  // namespace tilewright
