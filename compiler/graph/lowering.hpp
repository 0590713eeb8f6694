#pragma once
#include "compiler/document/scope.hpp"
#include "compiler/graph/node.hpp"

namespace tilewright {

/// Lowers the nodes of one graph. A sub-graph gets a lowering of its own on the same canvas, so it is
/// inlined.
class GraphLowering {
 public:
  /// `caller` is the `graph` node that uses this graph, or null.
  GraphLowering(const Asset& asset, Job& job, const ir::Canvas& canvas, std::uint64_t seed,
                const GraphNode* caller);

  void run();

  struct Result {
    std::string id;
    Entry entry;
    Signal signal;
  };
  /// The `output` nodes, in file order.
  [[nodiscard]] std::vector<Result> results() const;

  // For the nodes.
  [[nodiscard]] const Asset& asset() const { return asset_; }
  [[nodiscard]] const GraphNode* caller() const { return caller_; }
  [[nodiscard]] std::uint64_t seed() const { return root_.get(key::kSeed); }
  [[nodiscard]] RecipeLowerer& lowerer() { return lowerer_; }
  [[nodiscard]] Signal broken() const;
  /// A block that lives as long as the lowering.
  Block& keep(Block block) { return blocks_.emplace_back(std::move(block)); }
  /// A gray signal as a term of a recipe expression.
  Term term_of(const Signal& signal);
  /// A port's value: `"node"`, `"node.port"`, a number or a colour.
  Signal connect(const Entry& entry);
  /// A number or a colour, as a literal or `"=expr"`.
  Signal constant(const Entry& entry);
  /// A setting of any type as the text of an override.
  std::optional<std::string> setting_text(const Entry& entry);
  Field read_setting(const schema::FieldSpec& spec, const Entry& entry);
  std::optional<double> number(const Entry& entry);
  /// A scalar expression in which `names` stand beside the parameters.
  Term expression(const Entry& entry, const std::map<std::string, const Block*>& names);
  /// The asset with the values of a `set` object.
  Asset with_settings(Asset asset, const Entry& set);
  /// Runs `check` and reports what it finds as problems of `entry`.
  void reporting_at(const Entry& entry, const std::function<void(Diagnostics&)>& check);

 private:
  struct Slot {
    Entry entry;
    std::string id;
    const NodeSpec* spec = nullptr;
    enum class State : std::uint8_t { Waiting, Open, Done } state = State::Waiting;
    Ports ports;
  };

  void declare(const Entry& entry);
  Slot* source_of(const Entry& port);
  void lower_with_sources(Slot& first);
  void lower(Slot& slot);
  void connect_inputs(const NodeSpec& spec, GraphNode& node);
  [[nodiscard]] Signal flat(double value) const;
  /// Empty after an error.
  std::vector<double> pair(const Entry& entry);
  syntax::Expr parse(std::string text, const Entry& entry, Diagnostics& diagnostics);

  const Asset& asset_;
  Job& job_;
  const ir::Canvas& canvas_;
  const GraphNode* caller_;
  std::deque<Block> blocks_;
  std::deque<Source> texts_;
  Block root_;
  RecipeLowerer lowerer_;
  std::deque<Slot> slots_;
  std::map<std::string, Slot*> by_id_;
};

Lowered lower_graph(const Asset& asset, Job& job);
/// The same at another size, for a Layer.
Lowered lower_graph_on(const Asset& asset, Job& job, const ir::Canvas& canvas);

}  // namespace tilewright
