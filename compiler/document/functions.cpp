#include "compiler/document/functions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "grammar/text.hpp"

namespace tilewright {
namespace {

using InputType = FunctionInput::Type;

constexpr std::size_t kMostUsed = 256;

std::vector<const Block*> roots_used_by(const Block& root) {
  std::vector<const Block*> roots;
  if (root.libraries == nullptr || root.spec->field(key::kUse.name) == nullptr) return roots;
  for (const std::string& alias : root[key::kUse].words | std::views::take(kMostUsed)) {
    const auto found = root.libraries->find(lower_case(alias));
    if (found != root.libraries->end() && std::ranges::count(roots, found->second) == 0)
      roots.push_back(found->second);
  }
  return roots;
}

std::vector<const Block*> roots_in_reach(const Block& root) {
  std::vector<const Block*> roots;
  for (const Block* each = &root; each != nullptr; each = each->outer) {
    roots.push_back(each);
    std::ranges::copy(roots_used_by(*each), std::back_inserter(roots));
  }
  return roots;
}

int depth_as_written(const syntax::Expr& expr) {
  int deepest = 0;
  for (const syntax::Expr& operand : expr.operands) deepest = std::max(deepest, depth_as_written(operand));
  return deepest + 1;
}

const std::vector<std::string>& inputs_of(const Block& function) {
  return function[key::function::kInputs].words;
}

std::vector<InputType> types_of_arguments(const syntax::Expr& call, const Scope& scope, bool wants_colour) {
  std::vector<InputType> types;
  for (const syntax::Expr& argument : std::span(call.operands).subspan(1)) {
    const FunctionInput* input = scope.input(argument);
    types.push_back(input != nullptr                              ? input->type
                    : gives_colour(argument, scope, wants_colour) ? InputType::Colour
                                                                  : InputType::Number);
  }
  return types;
}

bool is_whole(const Block& function) {
  return function.source != nullptr && function[key::function::kInputs].given;
}

}  // namespace

Term read_input(const FunctionInput& input, const syntax::Expr& name, const Scope& scope) {
  return {.kind = Term::Kind::Argument,
          .integer = static_cast<std::uint64_t>(&input - scope.inputs.data()),
          .span = name.span};
}

std::vector<DeclaredFunction> functions_in_reach(const Block& root) {
  std::vector<DeclaredFunction> functions;
  for (const Block* each : roots_in_reach(root)) {
    for (const Block* function : each->all(BlockKind::Function)) functions.push_back({function, each});
  }
  return functions;
}

std::optional<DeclaredFunction> find_function(const Block& root, std::string_view name) {
  const std::pair key(schema::Namespace::Function, lower_case(name));
  for (const Block* each : roots_in_reach(root)) {
    if (const auto found = each->names.find(key); found != each->names.end())
      return DeclaredFunction{found->second, each};
  }
  return std::nullopt;
}

const FunctionBody* FunctionBodies::get(const DeclaredFunction& function, std::span<const InputType> types,
                                        bool wants_colour, Span where, const Scope& caller) {
  constexpr int kDeepest = 1024;

  const Block& block = *function.block;
  if (const auto repeat = std::ranges::find(open_, &block); repeat != open_.end()) {
    std::string chain;
    for (auto each = repeat; each != open_.end(); ++each) chain += (*each)->name + " -> ";
    caller.diagnostics.report(Code::Cycle, where,
                              fmt::format("a Function cannot call itself: {}{}", chain, block.name));
    return nullptr;
  }
  const std::tuple key(&block, std::vector(types.begin(), types.end()), wants_colour);
  auto found = known_.find(key);
  const int depth = depth_as_written(*block.source);
  if (found == known_.end() && open_depth_ + depth <= kDeepest && known_.size() < kMostFunctions) {
    std::vector<FunctionInput> inputs;
    inputs.reserve(types.size());
    for (std::size_t i = 0; i < types.size(); ++i) inputs.push_back({inputs_of(block)[i], types[i]});
    FunctionBody body;
    const Scope scope{*function.root, body.diagnostics, caller.uses, nullptr, inputs, this};
    open_.push_back(&block);
    open_depth_ += depth;
    body.term = gives_colour(*block.source, scope, wants_colour) ? read_colour_term(*block.source, scope)
                                                                 : read_scalar(*block.source, scope);
    open_depth_ -= depth;
    open_.pop_back();
    body.depth = depth_of(body.term);
    body.differs_by_copy = differs_by_copy(body.term);
    found = known_.emplace(key, std::move(body)).first;
  }
  if (found != known_.end() && found->second.depth <= kDeepest) return &found->second;
  caller.diagnostics.report(Code::Limit, where,
                            known_.size() < kMostFunctions
                                ? "Functions and their expressions nest more than 1,024 levels deep"
                                : "the recipe calls more than 20,000 Functions");
  return nullptr;
}

bool FunctionBodies::has_any_of(const Block& function) const {
  const auto found = known_.lower_bound({&function, {}, false});
  return found != known_.end() && std::get<0>(found->first) == &function;
}

bool call_gives_colour(const syntax::Expr& call, const DeclaredFunction& function, const Scope& scope,
                       bool wants_colour) {
  if (!is_whole(*function.block) || call.operands.size() != inputs_of(*function.block).size() + 1)
    return wants_colour;
  Diagnostics ignored;
  const FunctionBody* body = scope.bodies->get(function, types_of_arguments(call, scope, wants_colour),
                                               wants_colour, call.span, scope.reporting_to(ignored));
  return body != nullptr ? body->term.is_colour : wants_colour;
}

Term read_function_call(const syntax::Expr& call, const DeclaredFunction& function, const Scope& scope,
                        bool wants_colour) {
  const Block& block = *scope.use(call.operands[0].span, function.block);
  Term term{.kind = wants_colour ? Term::Kind::Colour : Term::Kind::Number, .span = call.span};
  if (!is_whole(block) || !has_arguments(call, fmt::format("{}", fmt::join(inputs_of(block), " ")), scope))
    return term;
  const std::vector<InputType> types = types_of_arguments(call, scope, wants_colour);
  const FunctionBody* body = scope.bodies->get(function, types, wants_colour, call.operands[0].span, scope);
  if (body == nullptr) return term;
  scope.diagnostics.add(body->diagnostics);
  if (body->diagnostics.has_errors()) return term;
  if (body->term.is_colour != wants_colour) {
    scope.expected(call, wants_colour ? fmt::format("a colour, but {} gives a number", block.name)
                                      : fmt::format("a number, but {} gives a colour", block.name));
    return term;
  }
  term = {.kind = Term::Kind::Call, .target = &block, .span = call.span, .body = body};
  for (std::size_t i = 0; i < types.size(); ++i) {
    const syntax::Expr& argument = call.operands[i + 1];
    term.operands.push_back(types[i] == InputType::Colour ? read_colour_term(argument, scope)
                                                          : read_scalar(argument, scope));
  }
  return term;
}

void check_function(const Block& function, const Scope& scope) {
  if (!is_whole(function) || scope.bodies->has_any_of(function)) return;
  const std::vector types(inputs_of(function).size(), InputType::Either);
  if (const FunctionBody* body =
          scope.bodies->get({&function, &scope.root}, types, false, function.span, scope))
    scope.diagnostics.add(body->diagnostics);
}

void check_used_functions(const Block& root, Diagnostics& diagnostics) {
  if (root.spec->field(key::kUse.name) != nullptr && root[key::kUse].words.size() > kMostUsed)
    diagnostics.report(Code::Limit, root.where(key::kUse), "a recipe can use at most 256 others");
  std::map<std::string, const Block*> owners;
  for (const Block* used : roots_used_by(root)) {
    for (const Block* function : used->all(BlockKind::Function)) {
      const auto [first, added] = owners.try_emplace(lower_case(function->name), function);
      if (added || first->second->span.source == function->span.source ||
          root.names.contains({schema::Namespace::Function, first->first}))
        continue;
      diagnostics.report(
          Code::Duplicate, root.where(key::kUse),
          fmt::format("{} and {} both have a Function '{}'", first->second->span.source->name(),
                      function->span.source->name(), function->name));
    }
  }
}

}  // namespace tilewright
