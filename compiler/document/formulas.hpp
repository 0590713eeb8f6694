#pragma once
#include <functional>
#include <optional>

#include "compiler/document/block.hpp"
#include "grammar/diagnostic.hpp"

/// Numbers that are worked out while compiling. They are folded by the evaluator's own operations, so an
/// expression means in a Geometry just what it means in a texture.
namespace tilewright {

inline constexpr std::string_view kFixedNumber = "a finite number that is the same at every pixel";

/// Nothing if the term is not finite, or reads anything but numbers.
std::optional<double> constant_of(const Term& term);

/// Gives the numbers of blocks that are placed, one copy at a time. A number that is in error is reported and
/// reads as the field's default.
class Formulas {
 public:
  /// `id` tells this placement from others.
  Formulas(const Vector3& host, std::uint64_t seed, std::uint64_t id, Diagnostics& diagnostics);
  Formulas(const Formulas&) = delete;
  Formulas& operator=(const Formulas&) = delete;
  ~Formulas();

  /// What gives `Cell.distance` and the like, in a Map.
  std::function<double(CellMeasure)> measure_cell;

  /// While it lives, formulas are those of one copy of a block, inside the copies that are open already.
  class Copy {
   public:
    /// `seed` is that of the Tile that has the block.
    Copy(Formulas& formulas, const Block& block, int index, std::uint64_t seed);
    Copy(const Copy&) = delete;
    Copy& operator=(const Copy&) = delete;
    ~Copy();

   private:
    Formulas& formulas_;
  };

  /// As `Block::get` gives it.
  template <schema::FieldType kType>
  auto get(const Block& block, schema::Key<kType> key) {
    using schema::FieldType;
    if constexpr (kType == FieldType::Number) {
      return numbers(block[key], 1)[0];
    } else if constexpr (kType == FieldType::Integer) {
      return static_cast<int>(numbers(block[key], 1)[0]);
    } else if constexpr (kType == FieldType::Flag) {
      return numbers(block[key], 1)[0] != 0;
    } else if constexpr (kType == FieldType::Points) {
      return points(block[key]);
    } else {
      return numbers(block[key], kType == FieldType::Float2 ? 2 : 3);
    }
  }

  /// The lines of a Set.
  std::vector<Override> settings(const Block& set);

  /// Those of a Properties block.
  std::vector<Property> properties(const Block& block);

  /// How many numbers have been in error.
  [[nodiscard]] int failures() const { return failures_; }
  [[nodiscard]] bool has_read_host() const { return has_read_host_; }
  [[nodiscard]] bool has_read_id() const { return has_read_id_; }
  [[nodiscard]] bool has_read_seed() const { return has_read_seed_; }

 private:
  struct Frame {
    const Block* block;
    int index;
    std::uint64_t id;
  };

  std::array<double, 3> numbers(const Field& field, std::size_t count);
  std::vector<double> points(const Field& field);
  std::optional<double> evaluate(const Term& term);
  std::optional<ir::Value> read(const Term& term, std::span<const ir::Value> operands);
  std::optional<ir::Value> read_value(const Term& use);
  const Frame* frame_of(const Term& term);

  Vector3 host_;
  std::uint64_t seed_;
  Diagnostics& diagnostics_;
  std::unique_ptr<ir::Builder> builder_;
  std::vector<Frame> frames_;
  std::map<const Block*, std::optional<ir::Value>>
      values_;  // of one formula; nothing while one is being folded
  int depth_ = 0;
  std::int64_t steps_ = 0;
  bool is_reported_ = false;
  int failures_ = 0;
  bool has_read_host_ = false;
  bool has_read_id_ = false;
  bool has_read_seed_ = false;
};

}  // namespace tilewright
