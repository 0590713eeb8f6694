#include "compiler/recipe/context.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tilewright {
namespace {

Context::Fact fact_in(const Context& context, const Block* pattern) {
  const auto found = std::ranges::find(context.facts, pattern, &Context::Fact::pattern);
  return found != context.facts.end() ? *found : Context::Fact{pattern, std::nullopt, context.frame};
}

/// Stands for a pattern in the fact that says which Layer a context is in.
const Block* layer_key() {
  static const Block kLayer;
  return &kLayer;
}

}  // namespace

Context Memo::in_layer(const Context& context, int place) const {
  return bound(context, layer_key(), {job_.builder.u64(place), {}});
}

Context Memo::fresh_beside(const Context& context, ir::Point uv) const {
  return {uv, frames_.size(), {fact_in(context, layer_key())}};
}

std::optional<int> Memo::layer(const Context& context) {
  const std::optional<Unit> unit = binding(context, layer_key());
  return unit ? std::optional(static_cast<int>(unit->id.node().bits)) : std::nullopt;
}

Context Memo::bound(Context context, const Block* pattern, const Unit& unit) const {
  std::erase_if(context.facts, [pattern](const Context::Fact& fact) { return fact.pattern == pattern; });
  context.facts.push_back({pattern, unit, frames_.size()});
  return context;
}

std::optional<Unit> Memo::binding(const Context& context, const Block* pattern) {
  const Context::Fact fact = fact_in(context, pattern);
  for (std::size_t frame = frames_.size(); frame > fact.frame; --frame) {
    if (!frames_[frame - 1].reads.emplace(pattern, fact.unit).second) break;
  }
  return fact.unit;
}

std::optional<ir::Value> Memo::current_id(const Context& context) {
  const std::optional<Unit> unit = binding(context, nullptr);
  return unit ? std::optional(unit->id) : std::nullopt;
}

std::string Memo::chain(std::size_t first, const Block& last) const {
  constexpr std::size_t kShown = 24;
  std::string text;
  for (std::size_t i = first; i < frames_.size(); ++i) {
    if (i - first < kShown) text += frames_[i].block->name + " -> ";
    if (i - first == kShown) text += "... -> ";
  }
  return text + last.name;
}

bool Memo::may_enter(const Frame& frame, Span use) {
  if (cyclic_.contains(frame.block)) return false;
  // Binding one more pattern can end a recursion, so only a repeat under the same bindings is a cycle.
  const auto repeat = std::ranges::find_if(frames_, [&](const Frame& open) {
    return open.block == frame.block && open.aspect == frame.aspect && open.bound == frame.bound &&
           open.layer == frame.layer;
  });
  if (repeat != frames_.end()) {
    cyclic_.insert(frame.block);
    job_.diagnostics().report(Code::Cycle, use,
                              fmt::format("'{}' needs itself: {}", frame.block->name,
                                          chain(repeat - frames_.begin(), *frame.block)));
    return false;
  }
  const bool too_deep = frames_.size() >= kMaxNesting;
  if (!too_deep && std::max(job_.builder.nodes().size(), job_.steps) <= Job::kBudget) return true;
  job_.exhausted = true;
  job_.diagnostics().report(Code::Limit, use,
                            fmt::format("{}: {}",
                                        too_deep ? "references nest more than 256 levels deep"
                                                 : "the recipe expands past 500,000 operations",
                                        chain(0, *frame.block)));
  return false;
}

std::optional<Memo::Result> Memo::lower(const Block& block, Aspect aspect, const Context& context, Span use,
                                        const std::function<Result()>& compute) {
  if (job_.exhausted) return std::nullopt;
  std::vector<Entry>& entries = entries_[{&block, aspect, context.uv.x.id, context.uv.y.id}];
  for (const Entry& entry : entries) {
    if (!std::ranges::all_of(
            entry.reads, [&](const auto& read) { return fact_in(context, read.first).unit == read.second; }))
      continue;
    for (const auto& read : entry.reads) binding(context, read.first);
    return entry.result;
  }
  job_.steps += 1 + entries.size() / 64;
  Frame frame{&block, aspect, {}, {}, fact_in(context, layer_key()).unit};
  for (const Context::Fact& fact : context.facts) {
    if (fact.pattern != nullptr && fact.pattern != layer_key()) frame.bound.insert(fact.pattern);
  }
  if (!may_enter(frame, use)) return std::nullopt;
  lowered_.insert(&block);
  frames_.push_back(std::move(frame));
  Result result = compute();
  entries.push_back({std::move(frames_.back().reads), result});
  frames_.pop_back();
  return result;
}

}  // namespace tilewright
