#pragma once
#include <functional>
#include <map>

#include "compiler/document/block.hpp"
#include "compiler/job.hpp"

namespace tilewright {

/// The unit of a pattern that a position falls in.
struct Unit {
  ir::Value id;
  ir::Point local;
  ir::Point inner;  ///< The same, never wrapped.
  ir::Point index;  ///< Column and row.
  bool operator==(const Unit&) const = default;
};

/// What an expression is evaluated in. It exists only while compiling: its parts are IR values.
struct Context {
  /// The current id (no `pattern`) or one pattern's binding. `frame` is how many definitions were being
  /// lowered when it was set; only those opened later depend on it.
  struct Fact {
    const Block* pattern = nullptr;
    std::optional<Unit> unit;
    std::size_t frame = 0;
  };

  ir::Point uv;
  std::size_t frame = 0;  ///< When the context began, and so when the facts that it lacks were settled.
  std::vector<Fact> facts;

  [[nodiscard]] Context at(ir::Point position) const { return {position, frame, facts}; }
};

/// Lowers each definition once for each position and each state of the facts that it really reads, which
/// keeps the work linear where fields share fields. It also finds cycles and enforces the limits.
class Memo {
 public:
  enum class Aspect : std::uint8_t { Value, Placement, Prefix };
  using Result = std::vector<ir::Value>;

  explicit Memo(Job& job) : job_(job) {}

  [[nodiscard]] Context fresh(ir::Point uv) const { return {uv, frames_.size(), {}}; }
  [[nodiscard]] Context with_id(const Context& context, ir::Value id) const {
    return bound(context, nullptr, {id, {}});
  }
  [[nodiscard]] Context bound(Context context, const Block* pattern, const Unit& unit) const;

  /// In a Layer: a number that tells the Tile's `Input` where it is being read.
  [[nodiscard]] Context in_layer(const Context& context, int place) const;
  /// A fresh context in the same Layer.
  [[nodiscard]] Context fresh_beside(const Context& context, ir::Point uv) const;

  std::optional<int> layer(const Context& context);
  std::optional<ir::Value> current_id(const Context& context);
  std::optional<Unit> binding(const Context& context, const Block* pattern);

  /// The remembered result, or that of `compute`. Nothing after a cycle or past a limit, reported at `use`.
  std::optional<Result> lower(const Block& block, Aspect aspect, const Context& context, Span use,
                              const std::function<Result()>& compute);
  [[nodiscard]] bool has_lowered(const Block& block) const { return lowered_.contains(&block); }

 private:
  using Reads = std::map<const Block*, std::optional<Unit>>;
  struct Frame {
    const Block* block;
    Aspect aspect;
    std::set<const Block*> bound;
    Reads reads;
    std::optional<Unit> layer;
  };
  struct Entry {
    Reads reads;
    Result result;
  };

  bool may_enter(const Frame& frame, Span use);
  [[nodiscard]] std::string chain(std::size_t first, const Block& last) const;

  Job& job_;
  std::vector<Frame> frames_;
  std::map<std::tuple<const Block*, Aspect, ir::Id, ir::Id>, std::vector<Entry>> entries_;
  std::set<const Block*> lowered_;
  std::set<const Block*> cyclic_;
};

}  // namespace tilewright
