#include "app/studio/outline.hpp"

#include "app/studio/written_solids.hpp"
#include "geometry/kit/add_geometry.hpp"

namespace tilewright::app::studio {
namespace {

/// Makes Parts plain Groups, and takes away the surfaces and the effects.
void make_plain(SolidSpec& solid) {
  solid.finish = {};
  solid.collision = Collision::None;
  auto* group = std::get_if<GroupForm>(&solid.form);
  if (group == nullptr) return;
  group->part = nullptr;
  group->effects = {};
  std::ranges::for_each(group->members, make_plain);
}

class Outliner {
 public:
  Outliner(Blueprint& blueprint, const Source& source)
      : kit_(blueprint.kit()), source_(source), written_(blueprint), surface_(kit_.add_surface({})) {}

  /// Whether anything starts on that line.
  bool add(int line) {
    constexpr std::size_t kMostCopies = 256;
    line_ = line;
    for (const PlacedTile& placed : written_.tiles()) {
      if (models_.size() >= kMostCopies) break;
      for (const SolidSpec& solid : written_.geometry_of(placed).members)
        add(solid, written_.turn_of(placed), placed.placement, starts_here(placed.place), false);
    }
    return !models_.empty();
  }

  [[nodiscard]] Outline outline() const { return {adds_.build().model, cuts_.build().model}; }

 private:
  [[nodiscard]] bool starts_here(Span span) const {
    return span.source == &source_ && source_.line_of(span.begin) == line_;
  }

  void add(const SolidSpec& solid, const Eigen::Affine3d& outer, const Placement& placement, bool is_wanted,
           bool is_cut) {
    is_cut = is_cut != (solid.operation == SolidOperation::Subtract);
    if (is_wanted || starts_here(solid.span)) {
      GroupForm alone{{solid}};
      alone.members[0].operation = SolidOperation::Add;
      make_plain(alone.members[0]);
      TileModel& model = models_.emplace_back(TileModel{.surface = surface_});
      add_geometry(model, alone, written_.named(), kit_, outer);
      (is_cut ? cuts_ : adds_).place(model, placement);
    } else if (const auto* group = std::get_if<GroupForm>(&solid.form)) {
      solid.for_each_repeat(outer, [&](const Eigen::Affine3d& frame) {
        for (const SolidSpec& member : group->members) add(member, frame, placement, false, is_cut);
      });
    }
  }

  Kit& kit_;
  const Source& source_;
  WrittenSolids written_;
  int surface_;
  int line_ = 0;
  std::deque<TileModel> models_;
  Assembly adds_{kit_, Assembly::Space::Air};
  Assembly cuts_{kit_, Assembly::Space::Air};
};

}  // namespace

Outline outline_of(Blueprint& blueprint, const Source& source, std::span<const int> lines) {
  Outliner outliner(blueprint, source);
  for (const int line : lines) {
    if (outliner.add(line)) return outliner.outline();
  }
  return {};
}

}  // namespace tilewright::app::studio
