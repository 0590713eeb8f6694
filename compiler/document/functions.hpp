#pragma once
#include "compiler/document/scope.hpp"

/// Calls of the Functions that recipes declare.
namespace tilewright {

/// A Function, and the root whose names its body sees.
struct DeclaredFunction {
  const Block* block;
  const Block* root;
};

/// Those that a root can call: its own, those of the Tile round it, and those of the files that either may
/// `use`. Of two with one name the first counts.
std::vector<DeclaredFunction> functions_in_reach(const Block& root);
std::optional<DeclaredFunction> find_function(const Block& root, std::string_view name);

inline constexpr std::size_t kMostFunctions = 20'000;

/// The bodies that one root calls. A Function has no types written, so its body is checked once for each
/// choice of which inputs are colours.
class FunctionBodies {
 public:
  /// Null, with a diagnostic at `where`, if it calls itself or nests too deeply.
  const FunctionBody* get(const DeclaredFunction& function, std::span<const FunctionInput::Type> types,
                          bool wants_colour, Span where, const Scope& caller);

  [[nodiscard]] bool has_any_of(const Block& function) const;

 private:
  std::map<std::tuple<const Block*, std::vector<FunctionInput::Type>, bool>, FunctionBody> known_;
  std::vector<const Block*> open_;
  int open_depth_ = 0;
};

/// Whether a call of it gives a colour. It reports nothing.
bool call_gives_colour(const syntax::Expr& call, const DeclaredFunction& function, const Scope& scope,
                       bool wants_colour);
Term read_function_call(const syntax::Expr& call, const DeclaredFunction& function, const Scope& scope,
                        bool wants_colour);

/// Checks its body, if nothing has called it.
void check_function(const Block& function, const Scope& scope);
/// Reports two files that a root uses which both have a Function of one name.
void check_used_functions(const Block& root, Diagnostics& diagnostics);

/// A read of one of the scope's inputs, where `name` is written.
Term read_input(const FunctionInput& input, const syntax::Expr& name, const Scope& scope);

}  // namespace tilewright
