#include "compiler/schema/functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "grammar/text.hpp"

namespace tilewright::schema {
namespace {

using ir::Value;
using Arguments = std::span<const Value>;

template <Value (*kFunction)(Value)>
Value unary(Arguments a, const Surroundings& /*at*/) {
  return kFunction(a[0]);
}

Value wave(Arguments a, const Surroundings& at) {
  const Value turns = a.size() > 3 ? at.time * a[2] + a[3] : at.time * a[2];
  return lerp(a[0], a[1], 0.5 + 0.5 * sin_turns(turns));
}

constexpr auto kFunctions = std::to_array<FunctionSpec>({
    {"U", "", "Across the image or the unit, 0 to 1.",
     [](Arguments, const Surroundings& at) { return at.uv.x; }},
    {"V", "", "Down it, 0 to 1.", [](Arguments, const Surroundings& at) { return at.uv.y; }},
    {"Radius", "", "The distance from (0.5, 0.5).",
     [](Arguments, const Surroundings& at) { return length(at.uv.x - 0.5, at.uv.y - 0.5); }},
    {"Angle", "", "Turns clockwise from the right about (0.5, 0.5), 0 to 1.",
     [](Arguments, const Surroundings& at) { return fract(atan2_turns(at.uv.y - 0.5, at.uv.x - 0.5) + 1); }},
    {"Time", "", "0 to 1 over the animation.", [](Arguments, const Surroundings& at) { return at.time; }},
    {"Pixel", "", "How much U changes across one texel: its width, in the space where this is read.",
     nullptr},
    {"Index", "", "In Geometry: which of a block's `count` copies this is, from 0.", nullptr},
    {"Floor", "x", "The whole number at or below x.", unary<ir::floor>},
    {"Round", "x", "The nearest whole number; halves go away from zero.", unary<ir::round>},
    {"Mod", "x period", "The remainder, with the sign of the period.",
     [](Arguments a, const Surroundings&) { return a[0] - floor(divide(a[0], a[1])) * a[1]; }},
    {"Step", "edge x", "1 where x is at least the edge, else 0.",
     [](Arguments a, const Surroundings&) { return select(a[1] >= a[0], 1, 0); }},
    {"Length", "x y", "The distance from the origin.",
     [](Arguments a, const Surroundings&) { return length(a[0], a[1]); }},
    {"Atan2", "y x", "The angle in turns, -0.5 to 0.5.",
     [](Arguments a, const Surroundings&) { return atan2_turns(a[0], a[1]); }},
    {"Hash", "x y", "A random number in 0..1 for each pair.",
     [](Arguments a, const Surroundings& at) {
       return unit(hash(hash(at.seed ^ apply(ir::Op::Bits, {a[0]})) ^ apply(ir::Op::Bits, {a[1]})));
     }},
    {"Select", "c a b", "a where c is not 0, else b.",
     [](Arguments a, const Surroundings&) { return select(equal(a[0], 0), a[2], a[1]); }},
    {"Abs", "x", "x without its sign.", unary<ir::abs>},
    {"Invert", "x", "1 - x.", [](Arguments a, const Surroundings&) { return 1 - a[0]; }},
    {"Fract", "x", "What x has above its floor.", unary<ir::fract>},
    {"Sqrt", "x", "The square root; 0 for a negative x.", unary<ir::sqrt>},
    {"Sin", "turns", "The sine, with a period of 1.", unary<ir::sin_turns>},
    {"Cos", "turns", "The cosine, with a period of 1.", unary<ir::cos_turns>},
    {"Min", "a b", "The lesser.", [](Arguments a, const Surroundings&) { return min(a[0], a[1]); }},
    {"Max", "a b", "The greater.", [](Arguments a, const Surroundings&) { return max(a[0], a[1]); }},
    {"Pow", "a b", "a to the power b; a negative a counts as 0.",
     [](Arguments a, const Surroundings&) { return pow(a[0], a[1]); }},
    {"Clamp", "x a b", "x kept between a and b, in either order.",
     [](Arguments a, const Surroundings&) { return clamp(a[0], min(a[1], a[2]), max(a[1], a[2])); }},
    {"Mix", "a b f", "From a to b as f goes from 0 to 1.",
     [](Arguments a, const Surroundings&) { return lerp(a[0], a[1], sat(a[2])); }},
    {"Smoothstep", "a b x", "Eases from 0 to 1 as x goes from a to b, which may be the lesser.",
     [](Arguments a, const Surroundings&) { return smoothstep(a[0], a[1], a[2]); }},
    {"Random", "id low high [k]",
     "One number for each unit, or in Geometry each copy; `id` is `Id` or `P.id`, and the whole number k "
     "picks another draw.",
     nullptr},
    {"Wave", "low high cycles [phase]", "A sine over the animation.", wave},
});

constexpr auto kColourFunctions = std::to_array<FunctionSpec>({
    {"Mix", "colour colour f", "From the first colour to the second as f goes from 0 to 1.", nullptr},
    {"Ramp", "x position colour [...]", "The colour at x among stops whose positions rise.", nullptr},
    {"F3", "r g b", "From its sRGB channels, each 0..1.", nullptr},
    {"Hsl", "colour turn saturation lightness", "Adds those to its hue, its saturation and its lightness.",
     nullptr},
    {"Over", "below above", "The second laid over the first, by its alpha.", nullptr},
    {"Nearest", "colour", "The palette's closest colour.", nullptr},
    {"Exact", "colour", "The colour itself, whatever the palette.", nullptr},
});

constexpr auto kChannels = std::to_array<ChannelSpec>({
    {Channel::Height, BlockKind::Pattern, "height", "0 in the joints, rising over the bevel to 1."},
    {Channel::Edge, BlockKind::Pattern, "edge", "1 - height."},
    {Channel::Center, BlockKind::Pattern, "center", "1 at the unit's middle, falling outwards."},
    {Channel::Distance, BlockKind::Pattern, "distance", "Metres to the unit's outline, positive inside."},
    {Channel::U, BlockKind::Pattern, "u", "Across the unit, about 0 to 1, with no jump inside it."},
    {Channel::V, BlockKind::Pattern, "v", "Down the unit."},
    {Channel::Column, BlockKind::Pattern, "column", "The unit's column, from 0."},
    {Channel::Row, BlockKind::Pattern, "row", "Its row."},
    {Channel::Red, BlockKind::Image, "r", "Red as stored, 0..1."},
    {Channel::Green, BlockKind::Image, "g", "Green."},
    {Channel::Blue, BlockKind::Image, "b", "Blue."},
    {Channel::Alpha, BlockKind::Image, "a", "Alpha."},
    {Channel::Luma, BlockKind::Image, "luma", "The Rec. 709 sum of the stored channels."},
    {Channel::SdfDistance, BlockKind::SdfField, "distance",
     "From the outline, negative inside, where one repeat spans 1."},
    {Channel::Coverage, BlockKind::SdfField, "coverage",
     "1 inside and 0 outside, with an edge one pixel wide."},
    {Channel::FootprintDistance, SolidKind::Box, "distance_xz",
     "Metres from its outline on a floor or a ceiling, seen along Y; negative inside."},
    {Channel::WallDistance, SolidKind::Box, "distance",
     "Metres from its outline on a wall, seen along Z; negative inside."},
    {Channel::Index, SolidKind::Group, "index", "Inside the Group or Part: which of its copies this is."},
});

constexpr auto kCellMeasures = std::to_array<HostMeasure>({
    {"distance", "Metres from the first marker, walking from cell to cell; -1 if there is no way."},
    {"to_wall", "Metres of open cells between it and the nearest solid one, along rows and columns."},
    {"walls", "How many of its four sides are solid."},
    {"corner", "1 if two of those sides meet, else 0."},
    {"column", "Of its top left character, in the whole level."},
    {"row", "Likewise."},
    {"elevation", "That of its storey."},
});

constexpr auto kInputMeasures = std::to_array<HostMeasure>({
    {"height", "0..1, over the Tile's depth."},
    {"slope", "Metres that it rises for each metre: 0 where it is flat, 1 at 45 degrees."},
    {"roughness", "Its roughness."},
    {"metallic", "Its metalness."},
    {"opacity", "Its opacity."},
    {"color", "Its base colour."},
});

constexpr auto kBakedMaps = std::to_array<HostMeasure>({
    {"color", "The base colour. White where an asset has none."},
    {"emission", "A colour, to be multiplied by the manifest's `emissionStrength`. Black by default."},
    {"normal",
     "As a normal map stores it: whole as `rgb`, or as `normal.r`, `.g` and `.b`. Flat by default."},
    {"opacity", "The base colour's alpha times the opacity. 1 by default."},
    {"height", "The only one with 16 bits. 0.5 by default."},
    {"roughness", "1 by default."},
    {"metallic", "0 by default."},
    {"occlusion", "1, which is open, by default."},
    {"mask", "Such as an Sdf's coverage. 1 by default."},
});

constexpr auto kHostMeasures = std::to_array<HostMeasure>({
    {"width", "Metres along local X."},
    {"height", "Metres from the floor to the ceiling; for a piece, `--height`."},
    {"depth", "Metres along local Z."},
});

const FunctionSpec* find_built_in(std::span<const FunctionSpec> list, std::string_view name) {
  const auto found =
      std::ranges::find_if(list, [name](const FunctionSpec& f) { return same_word(f.name, name); });
  return found == list.end() ? nullptr : &*found;
}

}  // namespace

std::span<const FunctionSpec> functions() { return kFunctions; }
std::span<const FunctionSpec> colour_functions() { return kColourFunctions; }
std::span<const ChannelSpec> channels() { return kChannels; }

std::span<const HostMeasure> host_measures() { return kHostMeasures; }
std::span<const HostMeasure> input_measures() { return kInputMeasures; }
std::span<const HostMeasure> baked_maps() { return kBakedMaps; }
std::span<const HostMeasure> cell_measures() { return kCellMeasures; }

bool ChannelSpec::belongs_to(const AnyKind& kind) const {
  const auto* solid = std::get_if<SolidKind>(&kind);
  if (solid != nullptr && *solid < SolidKind::Group) return owner == AnyKind(SolidKind::Box);
  if (kind == AnyKind(BlockKind::Color)) return owner == AnyKind(BlockKind::Image);
  return owner == (kind == AnyKind(SolidKind::Part) ? AnyKind(SolidKind::Group) : kind);
}

std::string_view ChannelSpec::owner_name() const {
  if (owner == AnyKind(BlockKind::Image)) return "Image or Color";
  return owner == AnyKind(SolidKind::Box) ? "shape in Geometry" : word_for(owner);
}

Value random_draw(Value seed, std::uint64_t draw, Value id) {
  return unit(hash(seed ^ std::rotl(draw, 23) ^ id));
}

Value apply_operator(char op, Value a, Value b) {
  switch (op) {
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return divide(a, b);
    case '<': return select(a < b, 1, 0);
    case '>': return select(a > b, 1, 0);
    case 'l': return select(a <= b, 1, 0);
    case 'g': return select(a >= b, 1, 0);
    default: return select(equal(a, b), op == '=' ? 1 : 0, op == '=' ? 0 : 1);
  }
}

std::string signature(const FunctionSpec& function) {
  if (function.parameters.empty()) return std::string(function.name);
  return fmt::format("{}({})", function.name, fmt::join(split(function.parameters, ' '), ", "));
}

const FunctionSpec* function_named(std::string_view name) { return find_built_in(functions(), name); }

const FunctionSpec* colour_function_named(std::string_view name) {
  return find_built_in(colour_functions(), name);
}

}  // namespace tilewright::schema
