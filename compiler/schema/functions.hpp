#pragma once
#include <span>
#include <string>
#include <string_view>

#include "compiler/ir/arithmetic.hpp"
#include "compiler/schema/kinds.hpp"

namespace tilewright::schema {

/// What a built-in may read besides its arguments.
struct Surroundings {
  ir::Point uv;
  ir::Value time;
  ir::Value seed;
};

/// A built-in of scalar expressions. One with no parameters is written without brackets.
struct FunctionSpec {
  std::string_view name;
  std::string_view parameters;  ///< Separated by spaces; those at the end may be `[optional]`.
  std::string_view doc;
  ir::Value (*lower)(std::span<const ir::Value> arguments, const Surroundings& at);
};

/// `Random`, `Pixel` and `Index` are listed with no `lower`, since each is a kind of `Term`.
std::span<const FunctionSpec> functions();
const FunctionSpec* function_named(std::string_view name);
/// The built-ins of colour expressions. None has a `lower`, since each is a kind of `Term`.
std::span<const FunctionSpec> colour_functions();
const FunctionSpec* colour_function_named(std::string_view name);
/// Such as `Mix(a, b, f)`.
std::string signature(const FunctionSpec& function);

/// `op` is one of `+ - * / < >`, or `l`, `g`, `=` and `!` for `<=`, `>=`, `==` and `!=`. A comparison gives 0
/// or 1.
ir::Value apply_operator(char op, ir::Value a, ir::Value b);

/// Draw number `draw` of `Random` for a unit or a copy, from 0 to 1.
ir::Value random_draw(ir::Value seed, std::uint64_t draw, ir::Value id);

enum class Channel : std::uint8_t {
  Height,
  Edge,
  Center,
  Distance,
  U,
  V,
  Column,
  Row,
  Red,
  Green,
  Blue,
  Alpha,
  Luma,
  SdfDistance,
  Coverage,
  FootprintDistance,
  WallDistance,
  Index
};

/// What may follow a name and a dot, to give a number.
struct ChannelSpec {
  Channel channel;
  AnyKind owner;  ///< A Box stands for every shape.
  std::string_view name;
  std::string_view doc;

  [[nodiscard]] bool belongs_to(const AnyKind& kind) const;
  [[nodiscard]] std::string_view owner_name() const;
};
std::span<const ChannelSpec> channels();

/// What may follow `Host.` to give a number.
struct HostMeasure {
  std::string_view name;
  std::string_view doc;
};
/// Along local X, Y and Z.
std::span<const HostMeasure> host_measures();
enum class InputMeasure : std::uint8_t { Height, Slope, Roughness, Metallic, Opacity, Color };
/// What may follow `Input.`, in that order.
std::span<const HostMeasure> input_measures();
/// What an Export's expressions read. Those up to `Normal` have the channels of a colour.
enum class BakedMap : std::uint8_t {
  Color,
  Emission,
  Normal,
  Opacity,
  Height,
  Roughness,
  Metallic,
  Occlusion,
  Mask
};
constexpr bool is_colour(BakedMap map) { return map <= BakedMap::Normal; }
/// Their names, in that order.
std::span<const HostMeasure> baked_maps();
/// In the order of `CellMeasure`.
std::span<const HostMeasure> cell_measures();

}  // namespace tilewright::schema
