#pragma once
#include "compiler/recipe/context.hpp"
#include "compiler/recipe/lower.hpp"

#include <algorithm>

namespace tilewright {

/// How one of a Tile's `variants` differs from the Tile.
struct Variation {
  int index;
  double margin;       ///< Of the tile's 0..1, within which nothing may differ.
  ir::Value interior;  ///< 0 there, rising to 1.
};

/// What holds throughout one lowering of a Tile and the Materials that it wears.
struct Environment {
  const Palette& palette;
  std::optional<float> fixed_time;  ///< For a recipe that is a node of a graph, which shows one moment.
  std::optional<Variation> variation;
};

/// What `Input` stands for.
struct InputReader {
  std::function<ir::Value(schema::InputMeasure, const Context&, Span use)> number;
  std::function<Colour(const Context&)> colour;
};

/// An Sdf that a block names: a file's, or one that is written in the same root.
using SdfRoot = std::shared_ptr<const Block>;

/// Lowers the expressions and named fields of one Tile, Material or Export.
class RecipeLowerer {
 public:
  /// `coverage` is the metres that the root's 0..1 spans.
  RecipeLowerer(const Block& root, Job& job, const Environment& environment, const ir::Canvas& canvas,
                std::array<double, 2> coverage,
                std::optional<std::array<double, 2>> pixels_per_metre = std::nullopt);

  /// Whether `named` gives a value for a block.
  static bool is_scalar(const Block& block);

  [[nodiscard]] const Block& root() const { return root_; }
  [[nodiscard]] Job& job() const { return job_; }
  [[nodiscard]] const ir::Canvas& canvas() const { return canvas_; }
  [[nodiscard]] const Environment& environment() const { return environment_; }
  [[nodiscard]] Memo& memo() { return memo_; }
  [[nodiscard]] ir::Wrap wrap() const { return wrap_; }
  [[nodiscard]] std::array<double, 2> coverage() const { return coverage_; }
  [[nodiscard]] std::array<double, 2> pixels_per_metre() const { return pixels_per_metre_; }
  /// About how many metres a space's 0..1 spans.
  [[nodiscard]] std::array<double, 2> metres(const Field& space) const;
  /// The document's seed, mixed with the variant.
  [[nodiscard]] ir::Value seed() const {
    job_.result.reads_seed = true;
    return seed_;
  }
  /// For looking a colour up.
  [[nodiscard]] const Palette& palette() const {
    job_.result.reads_palette = true;
    return environment_.palette;
  }
  /// 0..1 over the animation.
  [[nodiscard]] ir::Value time() const;
  [[nodiscard]] ir::Value number(double value) const { return job_.builder.f32(static_cast<float>(value)); }
  [[nodiscard]] ir::Value no_id() const { return job_.builder.u64(0); }

  /// The pixel's own context: no id and no bindings.
  [[nodiscard]] Context start() const { return memo_.fresh(grid_); }
  /// Whether a position is the pixel's own, or one of its samples.
  [[nodiscard]] bool is_in_pixel(ir::Point uv) const {
    return uv == grid_ || std::ranges::count(samples_, uv) != 0;
  }
  void add_sample(ir::Point uv) { samples_.push_back(uv); }
  /// For a coating, which shares another Tile's canvas: its own position at each pixel, and the way back from
  /// any.
  void lay_on(ir::Point grid, std::function<ir::Point(ir::Point)> to_canvas);
  [[nodiscard]] ir::Point on_canvas(ir::Point uv) const { return to_canvas_ ? to_canvas_(uv) : uv; }
  /// A plane that was lowered at `start`, read at any position.
  [[nodiscard]] ir::Value read(ir::Value plane, ir::Point uv) const {
    return canvas_.read(plane, on_canvas(uv));
  }
  void set_input(InputReader input) { input_ = std::move(input); }
  /// For an Export. A map that is a number is the red of a colour.
  void set_baked_maps(std::function<Colour(schema::BakedMap)> maps) { baked_ = std::move(maps); }

  /// How many metres it takes a value to rise by 1, where it is steepest.
  ir::Value metres_per(ir::Value value);
  /// The true metres of a distance that was measured as if the 0..1 of `at` spanned `span`.
  ir::Value unbent(ir::Value distance, ir::Point at, std::array<double, 2> span);

  ir::Value scalar(const Term& term, const Context& context);
  /// An expression field, within the bounds that the schema gives it.
  ir::Value scalar(const Field& field, const Context& context);
  /// A pair of numbers or of expressions.
  ir::Point pair(const Field& field, const Context& context);
  Colour colour(const Term& term, const Context& context);
  /// The value of a Noise, Value or Height, or the height of a Pattern.
  ir::Value named(const Block& block, const Context& context, Span use);

  /// A Tile's, before any Layer and before it is held to 0..1.
  ir::Value own_height(const Context& context, Span use);
  /// Gives a Value block an image that was lowered elsewhere; it is read bilinearly away from the pixel.
  void bind(const Block& block, ir::Value value) { bound_[&block] = value; }

  /// The id that a `key` or `Random` names. Where there is none: an error if it is `required`, else 0.
  ir::Value id(const Term& term, const Context& context, bool required);
  /// The pattern's binding if the context has one, else the unit at the context's position.
  Unit place(const Block& pattern, const Context& context, Span use);
  /// The id and position that a `space` field gives: 0 and the context's own for `Global`.
  Unit domain(const Field& space, const Context& context);
  Context enter(const Field& space, const Context& context);

  /// True the first time that it is asked of a block, for checks that need to run only once.
  bool first_visit(const Block& block) { return visited_.insert(&block).second; }

  /// Lowers the definitions that nothing used, to find the cycles among them.
  void check_unused();

 private:
  /// A call of a Function whose body is being lowered. Each argument is lowered where it is first read.
  struct Call {
    const Term& term;
    Call* caller;
    std::vector<std::optional<Colour>> arguments;  ///< A number is kept as the red of one.
  };

  Colour inlined(const Term& call, const Context& context);
  Colour argument(const Term& term, const Context& context);
  /// A colour; or a number in each of red, green and blue, in linear light.
  Colour either(const Term& term, const Context& context);
  Colour colour_value(const Term& term, const Context& context);
  Colour colour_chain(const Term& term, const Context& context);
  ir::Value colour_channel(const Term& term, const Context& context);
  ir::Value pixel(const Context& context);
  ir::Value term_value(const Term& term, const Context& context);
  ir::Value call(const Term& term, const Context& context);
  ir::Value chain(const Term& term, const Context& context);
  ir::Value random(const Term& term, const Context& context);
  ir::Value channel(const Term& term, const Context& context);
  Colour named_colour(const Block& block, const Context& context, Span use);
  Colour colour_ramp(const Term& term, const Context& context);
  bool too_deep(Span where);
  void refuse_placed(const Term& term);

  const Block& root_;
  Job& job_;
  Environment environment_;
  const ir::Canvas& canvas_;
  Memo memo_;
  ir::Wrap wrap_;
  std::array<double, 2> coverage_;
  std::array<double, 2> pixels_per_metre_;
  ir::Value seed_;
  ir::Point grid_;
  std::vector<ir::Point> samples_;
  std::function<ir::Point(ir::Point)> to_canvas_;
  InputReader input_;
  std::function<Colour(schema::BakedMap)> baked_;
  Call* call_ = nullptr;
  std::map<const Block*, ir::Value> bound_;
  std::set<const Block*> visited_;
  bool is_checking_unused_ = false;
};

// Each kind of definition.
ir::Value lower_noise(RecipeLowerer& lowerer, const Block& noise, const Context& context);
ir::Value lower_height(RecipeLowerer& lowerer, const Block& height, const Context& context);
ir::Value lower_own_height(RecipeLowerer& lowerer, const Context& context);
/// The block that a Tile's height comes from, if any does.
const Block* height_source(const Block& tile);
/// On a wall, or with `footprint` on a floor or a ceiling.
ir::Value lower_solid_distance(RecipeLowerer& lowerer, const Block& shape, const Context& context, Span use,
                               bool footprint);
Colour lower_image(RecipeLowerer& lowerer, const Block& image, const Context& context, bool as_colour);
/// Those in the `shape` of an Sdf or a Scatter, with its Set applied.
std::vector<SdfRoot> shapes_named_by(RecipeLowerer& lowerer, const Block& block);
/// The distance from shape number `pick`, which starts again after the last. Requires: at least one.
ir::Value picked_distance(std::span<const SdfRoot> shapes, ir::Value pick, ir::Point at, Job& job,
                          Measure measure);
/// Distance and coverage.
std::vector<ir::Value> lower_sdf_field(RecipeLowerer& lowerer, const Block& sdf, const Context& context);
Unit lower_space(RecipeLowerer& lowerer, const Block& space, const Context& context);
/// `position`, pushed by a block's `warp`.
ir::Point warped(RecipeLowerer& lowerer, const Block& block, const Context& context, ir::Point position);
Unit lower_placement(RecipeLowerer& lowerer, const Block& pattern, const Context& context);
/// Height, edge, center and distance: the first four of the schema's channels.
std::vector<ir::Value> lower_pattern(RecipeLowerer& lowerer, const Block& pattern, const Context& context);

}  // namespace tilewright
