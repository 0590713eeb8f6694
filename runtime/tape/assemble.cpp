#include <algorithm>
#include <cassert>
#include <optional>
#include <ranges>

#include "runtime/tape/per_unit.hpp"
#include "runtime/tape/schedule.hpp"
#include "runtime/tape/tape.hpp"

namespace tilewright {
namespace {

using ir::Id;
using ir::Node;
using ir::Op;
using ir::Type;

Kernel kernel_for(Op op) {
  for (const auto family : {lane_kernel, unit_kernel, pixel_kernel, noise_kernel, cell_kernel,
                            grid_noise_kernel, supersampled_kernel, outline_kernel}) {
    if (const Kernel kernel = family(op)) return kernel;
  }
  assert(false && "every lane and block operation has a kernel");
  return nullptr;
}

bool is_wide(const Node& node) { return node.type == Type::U64 || node.type == Type::F64; }

/// Linear-scan allocation. The register freed last is taken first, since it is still in the cache.
class Assembler {
 public:
  explicit Assembler(std::span<const Node> program)
      : program_(program), schedule_(schedule(program)), uses_(program.size()), place_(program.size()) {
    for (const Node& node : program) {
      if (node.op == Op::Result) continue;
      for (const Id operand : node.operands) ++uses_[operand];
    }
    find_pairs();
  }

  Tape run() {
    for (const Id id : schedule_.order) {
      const Node& node = program_[id];
      if (node.type == Type::Image) place_[id] = static_cast<std::uint32_t>(node.bits);
      if (node.op == Op::Constant) place_[id] = add_register({is_wide(node), true, node.bits});
      if (class_of(node.op) != ir::OpClass::Structure && !is_inner_[id]) emit(id);
    }
    enter(0);
    thread_jumps();
    return std::move(tape_);
  }

 private:
  struct OpenJump {
    std::uint32_t guard;
    std::size_t instruction;
  };

  /// A cheap operation with one reader runs inside that one, and its result never goes to memory.
  void find_pairs() {
    for (Id id = 0; id < program_.size(); ++id) {
      const Node& node = program_[id];
      for (std::size_t place = 0; place < node.operands.size() && !inner_place_[id]; ++place) {
        const Id inner = node.operands[place];
        if (uses_[inner] != 1 || inner_place_[inner] ||
            fused_kernel(program_[inner].op, node.op, place) == nullptr)
          continue;
        inner_place_[id] = place;
        is_inner_[inner] = true;
      }
    }
  }

  /// The kernel of a node, or of the pair that it ends, with the nodes that this reads.
  [[nodiscard]] std::pair<Kernel, std::vector<Id>> call_of(Id id) const {
    const Node& node = program_[id];
    const std::optional<std::size_t> place = inner_place_[id];
    if (!place) return {kernel_for(node.op), node.operands};
    const Node& inner = program_[node.operands[*place]];
    std::vector<Id> operands = inner.operands;
    for (std::size_t i = 0; i < node.operands.size(); ++i) {
      if (i != *place) operands.push_back(node.operands[i]);
    }
    return {fused_kernel(inner.op, node.op, *place), operands};
  }

  std::uint32_t add_register(Tape::Slot slot) {
    tape_.registers.push_back(slot);
    return static_cast<std::uint32_t>(tape_.registers.size() - 1);
  }

  void acquire(Id id) {
    std::vector<std::uint32_t>& free = free_.at(is_wide(program_[id]) ? 1 : 0);
    if (free.empty()) free.push_back(add_register({.wide = is_wide(program_[id])}));
    place_[id] = free.back();
    free.pop_back();
  }

  void release(Id id) {
    const Node& node = program_[id];
    if (node.op != Op::Constant && node.type != Type::Image)
      free_.at(is_wide(node) ? 1 : 0).push_back(place_[id]);
  }

  void release_operands(std::span<const Id> operands) {
    for (const Id operand : operands) {
      if (--uses_[operand] == 0) release(operand);
    }
  }

  /// Lands the jumps of guards that end here, and starts those of guards that begin.
  void enter(std::uint32_t guard) {
    std::vector<std::uint32_t> path;
    for (; guard != 0; guard = schedule_.guards[guard].parent) path.push_back(guard);
    std::ranges::reverse(path);
    while (!open_.empty() && (open_.size() > path.size() || open_.back().guard != path[open_.size() - 1])) {
      tape_.instructions[open_.back().instruction].out[0] =
          static_cast<std::uint32_t>(tape_.instructions.size());
      open_.pop_back();
    }
    while (open_.size() < path.size()) {
      const Guard& next = schedule_.guards[path[open_.size()]];
      open_.push_back({path[open_.size()], tape_.instructions.size()});
      tape_.instructions.push_back({.in = {place_[next.mask], next.side ? 1U : 0U}});
    }
  }

  /// A jump goes on past what it leaves idle: another on the same mask, or a Select whose other side is in
  /// place.
  void thread_jumps() {
    std::vector<Instruction>& all = tape_.instructions;
    const Kernel select = lane_kernel(Op::Select);
    for (Instruction& jump : std::views::reverse(all)) {
      for (std::uint32_t& to = jump.out[0];
           jump.kernel == nullptr && to < all.size() && all[to].in[0] == jump.in[0];) {
        const Instruction& next = all[to];
        if (next.kernel == nullptr && next.in[1] == jump.in[1]) {
          to = next.out[0];
        } else if (next.kernel == select && next.out[0] == next.in[jump.in[1] != 0 ? 2 : 1]) {
          ++to;
        } else {
          break;
        }
      }
    }
  }

  void emit(Id id) {
    const Node& node = program_[id];
    enter(schedule_.guard_of[id]);
    const auto [kernel, operands] = call_of(id);
    Instruction instruction{.kernel = kernel, .attributes = node.attributes.get()};
    for (std::size_t i = 0; i < operands.size(); ++i) instruction.in.at(i) = place_[operands[i]];
    const bool in_place = class_of(node.op) == ir::OpClass::Lane;
    const auto results = static_cast<Id>(spec_of(node.op).results.size());
    if (in_place) {
      release_operands(operands);
      for (std::size_t i = 0; i < operands.size(); ++i)
        instruction.is_last_use.at(i) = uses_[operands[i]] == 0 && program_[operands[i]].op != Op::Constant;
    } else if (spec_of(node.op).is_seeded) {
      instruction.memo = tape_.memos++;
    }
    tape_.prefers_columns = tape_.prefers_columns || spec_of(node.op).prefers_columns;
    for (Id i = 0; i < results; ++i) {
      if (node.type != Type::Image) acquire(id + i);
      instruction.out.at(i) = place_[id + i];
    }
    if (!in_place) release_operands(operands);
    for (Id i = 0; i < results; ++i) {
      if (uses_[id + i] == 0) release(id + i);
    }
    tape_.instructions.push_back(instruction);
  }

  std::span<const Node> program_;
  Schedule schedule_;
  std::vector<int> uses_;
  std::vector<std::uint32_t> place_;
  std::vector<std::optional<std::size_t>> inner_place_ =
      decltype(inner_place_)(program_.size());  // the operand that is fused with it
  std::vector<bool> is_inner_ = std::vector<bool>(program_.size());
  std::array<std::vector<std::uint32_t>, 2> free_;
  std::vector<OpenJump> open_;
  Tape tape_;
};

}  // namespace

Tape assemble(std::span<const Node> program) { return Assembler(per_unit(program)).run(); }

}  // namespace tilewright
