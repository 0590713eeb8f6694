#include "compiler/document/scope.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "grammar/text.hpp"

namespace tilewright {

const Block* Scope::find(schema::Namespace space, std::string_view name) const {
  const auto found = root.names.find({space, lower_case(name)});
  if (found != root.names.end()) return found->second;
  const Block* outer = root.outer != nullptr ? Scope{*root.outer, diagnostics}.find(space, name) : nullptr;
  return outer != nullptr && outer->is(BlockKind::Parameter) ? outer : nullptr;
}

const FunctionInput* Scope::input(const syntax::Expr& expr) const {
  if (expr.kind != syntax::Expr::Kind::Name) return nullptr;
  const auto found = std::ranges::find_if(
      inputs, [&](const FunctionInput& each) { return same_word(each.name, expr.text()); });
  return found == inputs.end() ? nullptr : &*found;
}

std::optional<schema::BakedMap> Scope::baked_map(const syntax::Expr& expr) const {
  if (!root.is(BlockKind::Export) || expr.kind != syntax::Expr::Kind::Name) return std::nullopt;
  const std::span maps = schema::baked_maps();
  const auto found =
      std::ranges::find_if(maps, [&](const auto& map) { return same_word(map.name, expr.text()); });
  return found == maps.end() ? std::nullopt
                             : std::optional(static_cast<schema::BakedMap>(found - maps.begin()));
}

const Block* Scope::inherited(const syntax::Expr& member, schema::Namespace space) const {
  if (member.kind != syntax::Expr::Kind::Member || !same_word(member.operands[0].text(), "Base"))
    return nullptr;
  const auto [first, end] =
      root.inherited.equal_range({member.span.source, lower_case(member.operands[1].text())});
  const auto found =
      std::find_if(first, end, [space](const auto& entry) { return entry.second->spec->names == space; });
  return found == end ? nullptr : found->second.get();
}

const Block* Scope::use(Span name, const Block* target) const {
  if (uses != nullptr && target != nullptr) uses->push_back({name, target});
  return target;
}

const Parameter* Scope::parameter(const syntax::Expr& expr) const {
  const Block* block = expr.kind == syntax::Expr::Kind::Name && input(expr) == nullptr
                           ? find(schema::Namespace::Field, expr.text())
                           : nullptr;
  if (block == nullptr || !block->is(BlockKind::Parameter) || block->parameters.empty()) return nullptr;
  return use(expr.span, block)->parameters.data();
}

void Scope::unresolved(schema::Namespace space, Span name, std::string_view what,
                       std::vector<std::string_view> others) const {
  constexpr std::size_t kMostCandidates = 2000;
  if (diagnostics.full() || find(schema::Namespace::None, name.text()) != nullptr) return;
  // The name may be one of a base that could not be read.
  if (root.damaged && root.mentions(key::tile::kExtends)) return;
  if (root.is(BlockKind::Export)) {
    std::vector<std::string_view> maps;
    std::ranges::transform(schema::baked_maps(), std::back_inserter(maps), &schema::HostMeasure::name);
    return diagnostics.report(
        Code::Unresolved, name,
        fmt::format("'{}' is none of the baked maps: {}", name.text(), fmt::join(maps, ", ")));
  }
  for (auto entry = root.names.lower_bound({space, ""});
       entry != root.names.end() && entry->first.first == space && others.size() < kMostCandidates; ++entry) {
    others.emplace_back(entry->second->name);
  }
  diagnostics.report(
      Code::Unresolved, name,
      fmt::format("'{}' is not {} here{}", name.text(), what, did_you_mean(name.text(), others)));
}

std::nullopt_t Scope::expected(const syntax::Expr& expr, std::string_view what) const {
  if (expr.kind != syntax::Expr::Kind::Invalid)
    diagnostics.report(Code::BadValue, expr.span, fmt::format("expected {}", what));
  return std::nullopt;
}

bool is_call_of(const syntax::Expr& expr, std::string_view function) {
  return expr.kind == syntax::Expr::Kind::Call && same_word(expr.operands[0].text(), function);
}

}  // namespace tilewright
