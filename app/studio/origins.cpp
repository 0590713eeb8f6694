#include "app/studio/origins.hpp"

#include <fmt/format.h>

#include <ranges>

#include "app/studio/written_solids.hpp"
#include "compiler/document/block.hpp"
#include "geometry/map/map_level.hpp"
#include "geometry/solids/lower_solid.hpp"
#include "grammar/text.hpp"
#include "grammar/unicode.hpp"

namespace tilewright::app::studio {
namespace {

using Eigen::Affine3d;
using Eigen::Vector3d;

/// In metres: more than a vertex is rounded by, and less than a solid is thick.
constexpr double kNear = 0.001;

bool fills(const csg::Solid& solid, const Vector3d& point) {
  const auto is_behind = [at = Vector3d(point * csg::kMetre)](const csg::Facet& facet) {
    const Vector3d normal = Eigen::Vector3<std::int64_t>(facet.plane.normal.data()).cast<double>();
    return normal.dot(at) + static_cast<double>(facet.plane.offset) < 0;
  };
  std::vector<csg::Presence> present;
  for (std::uint32_t i = 0; i < solid.brushes().size(); ++i) {
    if (std::ranges::all_of(solid.facets(solid.brushes()[i]), is_behind))
      present.push_back({i, csg::kBothSides, 0});
  }
  return !present.empty() && solid.fill(present).sides == csg::kBothSides;
}

/// Finds the solid of one placed tile that has a hit on its boundary, with its material on the far side.
class SolidFinder {
 public:
  SolidFinder(const Hit& hit, const Placement& placement) {
    const Eigen::Matrix3d to_local = placement.basis.transpose().cast<double>();
    const auto local = [&](const Vector3& point) -> Vector3d {
      return to_local * (Vector3d(point.data()) - placement.point(Vector3d::Zero()));
    };
    point_ = local(hit.point);
    step_ = to_local * Vector3d(hit.normal.data()) * kNear;
    if (hit.prop) prop_ = local(*hit.prop);
    const Vector3d air = (point_ + step_) * csg::kMetre;
    may_be_cut_ = (air.array() > Eigen::Array3i(placement.cut_bounds.low.data()).cast<double>()).all() &&
                  (air.array() < Eigen::Array3i(placement.cut_bounds.high.data()).cast<double>()).all();
  }

  /// The solid and the blocks round it, from the innermost. Of several, it is the one that is written last.
  [[nodiscard]] std::vector<Span> find(const GroupForm& geometry, const Affine3d& frame) const {
    for (const SolidSpec& solid : std::views::reverse(geometry.members)) {
      if (solid.operation == SolidOperation::Subtract && !may_be_cut_) continue;
      if (std::vector<Span> found = find(solid, frame, false); !found.empty()) return found;
    }
    return {};
  }

 private:
  [[nodiscard]] std::vector<Span> find(const SolidSpec& solid, const Affine3d& outer, bool is_cut) const {
    is_cut = is_cut != (solid.operation == SolidOperation::Subtract);
    std::vector<Span> found;
    solid.for_each_repeat(outer, [&](const Affine3d& frame) {
      const auto* group = std::get_if<GroupForm>(&solid.form);
      if (!found.empty() || (group == nullptr && !has_hit(solid, frame, is_cut))) return;
      if (group != nullptr) {
        for (auto member = group->members.rbegin(); member != group->members.rend() && found.empty();
             ++member)
          found = find(*member, frame, is_cut);
      }
      if (group == nullptr || !found.empty()) found.push_back(solid.span);
    });
    return found;
  }

  [[nodiscard]] bool has_hit(const SolidSpec& solid, const Affine3d& frame, bool is_cut) const {
    if (std::holds_alternative<PropForm>(solid.form))
      return prop_ && (frame.translation() - *prop_).norm() < kNear;
    if (prop_ || bounds_of(solid.form).transformed(frame).exteriorDistance(point_) > kNear) return false;
    if (std::holds_alternative<SheetForm>(solid.form))
      return bounds_of(solid.form).exteriorDistance(frame.inverse() * point_) < kNear;
    PlaneWelder welder;
    const SolidModel model = lower_solid(solid, frame, SolidRole::Drawn, welder);
    const Vector3d outwards = is_cut ? -step_ : step_;
    return fills(model.solid, point_ - outwards) && !fills(model.solid, point_ + outwards);
  }

  Vector3d point_;
  Vector3d step_;
  std::optional<Vector3d> prop_;
  bool may_be_cut_;
};

std::string_view words_on_line_of(Span span) {
  return trim(span.source->line(span.source->line_of(span.begin)));
}
bool is_in_grid(Span span) { return words_on_line_of(span).starts_with('|'); }

/// The line that a block starts with, or a Grid's character in quotes.
Origin origin_at(Span span) {
  if (is_in_grid(span)) return {fmt::format("Grid '{}'", span.text()), span};
  const std::string_view words = words_on_line_of(span);
  return {std::string(trim(words.substr(0, words.find("//")))), span};
}

/// Finds what painted cells.
class CellFinder {
 public:
  CellFinder(const Asset& map, const MapLevel& level) : level_(level) {
    for (const SymbolSpec& symbol : map_spec(map).symbols) {
      if (!symbol.keys) continue;
      const auto& [tile, floor, ceiling, blocking, floor_height, ceiling_height, marker, exit] = symbol.cell;
      for (const std::string_view key : graphemes(symbol.keys->value))
        only_adds_[std::string(key)] =
            !(tile || floor || ceiling || blocking || floor_height || ceiling_height);
    }
  }

  /// For the cell at `inside`, in the storey of `air`. Rock that nothing painted is the doing of the open
  /// cell.
  [[nodiscard]] Span find(const Vector3d& inside, const Vector3d& air) const {
    const StoreyCanvas& storey = *level_.storeys()[level_.storey_at(rounded(air))];
    const Step own = cell_under(inside.x(), inside.z());
    const Step cell = storey.at(own).type != 0 ? own : cell_under(air.x(), air.z());
    const std::vector<Span> painters = storey.painters_of(cell);
    const auto found = std::ranges::find_if(painters, [this](Span painter) {
      const auto symbol = only_adds_.find(painter.text());
      return symbol == only_adds_.end() || !symbol->second;
    });
    return found != painters.end() ? *found : painters.empty() ? storey.locate(cell) : painters.back();
  }

 private:
  const MapLevel& level_;
  std::map<std::string, bool, std::less<>> only_adds_;  // by key: in a later Grid it leaves the cell as it is
};

/// The character or the Room that brought a tile, and its Place.
std::vector<Span> bringers_of(const PlacedTile& placed, const CellFinder& cells) {
  const Placement& placement = placed.placement;
  const bool is_on_wall = axis_of(placement.face) != 1;
  const Span cell =
      cells.find(placement.point({0.5, 0.3, 0.5}), placement.point({0.5, 0.3, is_on_wall ? -0.5 : 0.5}));
  if (placed.place.source == nullptr) return {cell};
  std::vector<Span> spans;
  if (placed.where.source != cell.source) spans.push_back(cell);
  if (is_in_grid(placed.where)) spans.push_back(placed.where);
  spans.push_back(placed.place);
  return spans;
}

}  // namespace

std::vector<Origin> origins_of(const Hit& hit, const Asset& asset, Blueprint& blueprint) {
  WrittenSolids written(blueprint);
  const PlacedTile* found = nullptr;
  std::vector<Span> solids;
  for (auto placed = written.tiles().rbegin(); placed != written.tiles().rend() && solids.empty(); ++placed) {
    solids = SolidFinder(hit, placed->placement).find(written.geometry_of(*placed), written.turn_of(*placed));
    found = &*placed;
  }

  std::vector<Span> spans;
  if (const MapLevel* level = blueprint.level()) {
    const CellFinder cells(asset, *level);
    const Vector3d point(hit.point.data());
    const Vector3d step = Vector3d(hit.normal.data()) * kNear;
    spans = solids.empty() ? std::vector{cells.find(point - step, point + step)} : bringers_of(*found, cells);
  } else if (solids.empty() && asset.root() != nullptr) {
    spans = {asset.root()->span};
  }
  spans.insert(spans.end(), solids.rbegin(), solids.rend());

  std::vector<Origin> origins;
  for (Span span : spans) {
    span = blueprint.as_written(span);
    const bool is_repeated = !origins.empty() && origins.back().span.source == span.source &&
                             origins.back().span.begin == span.begin;
    if (span.source != nullptr && !is_repeated) origins.push_back(origin_at(span));
  }
  return origins;
}

}  // namespace tilewright::app::studio
