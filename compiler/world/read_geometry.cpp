#include "compiler/world/read_geometry.hpp"

#include <fmt/format.h>

#include "compiler/world/located.hpp"
#include "compiler/world/read_effects.hpp"
#include "compiler/world/read_shape.hpp"

namespace tilewright {
namespace {

bool gives(const Block& block, schema::AnyKey key) { return block.mentions(key) && block[key].given; }

void set_finish(Form& form, const Finish& finish) {
  auto* group = std::get_if<GroupForm>(&form);
  if (group == nullptr) return;
  for (SolidSpec& member : group->members) {
    member.finish = finish;
    set_finish(member.form, finish);
  }
}

class GeometryReader {
 public:
  /// Without `assets`, surfaces and Uses are left out.
  GeometryReader(const Block& tile, const Site& site, NamedAssets* assets, Project& project, Report& report)
      : assets_(assets),
        project_(project),
        report_(report),
        formulas_(site.host, tile.get(key::kSeed) ^ site.seed, site.id, report.diagnostics),
        is_configured_(site.is_configured) {}

  GeometrySpec read(const Asset& tile) { return finished(read_tile(tile, {})); }

  GeometrySpec read(const Block& member, std::uint64_t seed) {
    GroupForm root;
    read_copies(member, {.seed = seed}, root);
    return finished(std::move(root));
  }

 private:
  /// What a block takes from those round it.
  struct Outer {
    const Asset* tile = nullptr;
    std::uint64_t seed = 0;
    Finish finish;
    std::int64_t repeats = 1;
    int depth = 0;
  };

  [[nodiscard]] GeometrySpec finished(GroupForm root) const {
    return {is_past_limit_ ? GroupForm() : std::move(root), formulas_.has_read_host(),
            formulas_.has_read_id(), formulas_.has_read_seed(), copies_};
  }

  GroupForm read_tile(const Asset& tile, Outer outer) {
    outer.tile = &tile;
    outer.seed = tile.root()->get(key::kSeed);
    outer.finish = {};
    open_tiles_.push_back(&tile);
    const Block* geometry = tile.root()->child(BlockKind::Geometry);
    GroupForm group = geometry != nullptr ? read_members(*geometry, outer) : GroupForm();
    group.effects = read_effects(*tile.root(), formulas_);
    open_tiles_.pop_back();
    return group;
  }

  GroupForm read_members(const Block& block, const Outer& outer) {
    GroupForm group;
    for (const auto& member : block.children) {
      if (member->is_solid()) read_copies(*member, outer, group);
    }
    return group;
  }

  /// False, with a diagnostic the first time, if there is no room for so many more facets.
  bool has_room(const Block& block, std::int64_t facets) {
    if (is_past_limit_ || facets_ + facets <= kMaxTileFacets) return !is_past_limit_;
    report_.diagnostics.report(
        Code::Limit, block.span,
        fmt::format("with '{}' the Geometry has more than a million facets", block.name));
    is_past_limit_ = true;
    return false;
  }

  bool spend(const Block& block, std::int64_t facets) {
    if (!has_room(block, facets)) return false;
    facets_ += facets;
    return true;
  }

  void read_copies(const Block& block, const Outer& outer, GroupForm& group) {
    int count = 0;
    {
      const Formulas::Copy first(formulas_, block, 0, outer.seed);
      count = formulas_.get(block, key::solid::kCount);
    }
    if (count > 1 && !spend(block, count)) return;
    const std::size_t before = group.members.size();
    for (int index = 0; index < count && !is_past_limit_; ++index) {
      const Formulas::Copy copy(formulas_, block, index, outer.seed);
      ++copies_;
      if (!formulas_.get(block, key::solid::kWhen)) continue;
      const int failures = formulas_.failures();
      std::optional<SolidSpec> solid = read_copy(block, outer);
      // The other copies would mostly say the same again.
      if (!solid || formulas_.failures() > failures) return;
      group.members.push_back(std::move(*solid));
    }
    if (count > 1) facets_ -= std::ssize(group.members) - static_cast<std::int64_t>(before);
    if (group.members.size() == before && assets_ != nullptr) check_aliases(block, outer);
  }

  /// A misspelt alias is an error even where no copy needs it.
  void check_aliases(const Block& block, const Outer& outer) {
    spend(block, 1);
    for (const Field& field : block.fields) {
      if (field.spec->type != schema::FieldType::Alias || !field.given || field.is_choice ||
          field.term.target != nullptr)
        continue;
      if (field.spec->name.starts_with("surface")) {
        assets_->surface(*outer.tile, false, field.text, field.span, report_);
      } else {
        project_.resolve(field.text, field.span, block.is(SolidKind::Use) ? Wanted::Tile : Wanted::Sdf,
                         report_);
      }
    }
    for (const auto& member : block.children) check_aliases(*member, outer);
  }

  std::optional<SolidSpec> read_copy(const Block& block, Outer outer) {
    SolidSpec solid{.span = block.span, .spacing = formulas_.get(block, key::solid::kSpacing)};
    const Vector3 repeat = formulas_.get(block, key::solid::kRepeat);
    for (std::size_t axis = 0; axis < 3; ++axis)
      solid.repeat[axis] = solid.spacing[axis] != 0 ? static_cast<int>(repeat[axis]) : 1;
    if (gives(block, key::solid::kOperation)) solid.operation = block.get(key::solid::kOperation);
    solid.collision = block.is(SolidKind::Sheet) ? Collision::None : block.get(key::solid::kCollide);
    solid.finish = outer.finish = finish_of(block, outer);

    const bool is_outermost = outer.depth++ == 0;
    outer.repeats *= solid.repeats();
    std::optional<Shape> shape =
        has_room(block, is_outermost ? 0 : outer.repeats) ? shape_of(block, outer) : std::nullopt;
    if (!shape || !place(block, *shape, solid)) return std::nullopt;

    // A plain box or a prop by itself has its own, higher limit. Anything else counts for a box at least.
    constexpr std::int64_t kLeast = 6;
    const bool is_plain =
        block.is(SolidKind::Mesh) || (block.is(SolidKind::Box) && facets_of(solid.form) == kLeast &&
                                      !solid.finish.fits && solid.frame.linear().isIdentity(0));
    if (is_plain && is_outermost && !block.mentions(key::solid::kCount)) return solid;
    const bool holds_blocks = block.holds_solids() || block.is(SolidKind::Use);
    const std::int64_t facets = holds_blocks ? kLeast : std::max(kLeast, facets_of(solid.form));
    return spend(block, facets * outer.repeats) ? std::optional(std::move(solid)) : std::nullopt;
  }

  std::optional<Shape> shape_of(const Block& block, const Outer& outer) {
    if (block.is(SolidKind::Mesh)) {
      const auto path = located(block, key::mesh::kPath);
      if (!path) return std::nullopt;
      return Shape{PropForm{block.name, *path, formulas_.get(block, key::solid::kRotation),
                            formulas_.get(block, key::solid::kScale)}};
    }
    if (block.is(SolidKind::Use)) return read_use(block, outer);
    if (block.holds_solids()) {
      GroupForm group = read_members(block, outer);
      if (block.is(SolidKind::Part)) group.part = read_part(block);
      return Shape{std::move(group)};
    }
    std::optional<Shape> shape = read_shape(block, formulas_, project_, report_);
    if (shape) set_finish(shape->form, outer.finish);
    return shape;
  }

  std::shared_ptr<const PartSpec> read_part(const Block& block) {
    Behaviour behaviour{.motion = block.get(key::part::kMotion),
                        .seconds = formulas_.get(block, key::part::kSeconds),
                        .is_gate = block.get(key::part::kNav) == NavRole::Gate};
    if (behaviour.motion != MotionKind::None) {
      // A Part that its own scale mirrors moves as a mirror would show it.
      const auto axis = static_cast<int>(block.get(key::solid::kAxis));
      const Eigen::Vector3d signs =
          Eigen::Vector3d(formulas_.get(block, key::solid::kScale).data()).cwiseSign();
      Eigen::Map<Eigen::Vector3d>(behaviour.axis.data()) =
          rotation_of(formulas_.get(block, key::solid::kRotation)).col(axis) * signs[axis] *
          (behaviour.motion == MotionKind::Swing ? signs.prod() : 1);
      const double usual = behaviour.motion == MotionKind::Swing ? 90 : 1;
      behaviour.travel = block[key::part::kTravel].given ? formulas_.get(block, key::part::kTravel) : usual;
    }
    if (const Block* properties = block.child(BlockKind::Properties))
      behaviour.properties = formulas_.properties(*properties);
    return std::make_shared<const PartSpec>(
        PartSpec{block.name, std::move(behaviour), formulas_.get(block, key::solid::kPosition)});
  }

  std::optional<Shape> read_use(const Block& use, const Outer& outer) {
    const Field& alias = use[key::use::kTile];
    if (assets_ == nullptr) return Shape();
    if (!alias.given) return std::nullopt;
    const Block* set = use.child(BlockKind::Set);
    // Checking a Tile again with other values is as much work as many facets.
    constexpr std::int64_t kWorkOfSetting = 100;
    if (set != nullptr && !set->formulas.empty() && !spend(use, kWorkOfSetting)) return std::nullopt;
    const std::optional<Asset> tile = assets_->tile(
        alias.text, alias.span, set != nullptr ? formulas_.settings(*set) : std::vector<Override>(), report_);
    if (!tile) return std::nullopt;

    const auto same = std::ranges::find_if(open_tiles_, [&](const Asset* open) {
      return open->alias == tile->alias && open->values == tile->values;
    });
    if (same != open_tiles_.end()) {
      std::string chain;
      for (auto open = same; open != open_tiles_.end(); ++open) chain += (*open)->alias + " -> ";
      report_.diagnostics.report(Code::Cycle, alias.span,
                                 fmt::format("a Tile uses itself: {}{}", chain, tile->alias));
      is_past_limit_ = true;
    } else if (outer.depth > kMaxNesting) {
      report_.diagnostics.report(Code::Limit, alias.span, "Groups and Uses nest more than 256 levels deep");
      is_past_limit_ = true;
    }
    if (is_past_limit_) return std::nullopt;
    GroupForm group = read_tile(*tile, outer);
    if (!group.members.empty() && group.members[0].operation == SolidOperation::Subtract) {
      report_.diagnostics.report(Code::IgnoredField, alias.span,
                                 "this Tile starts with a Subtract, which in a Use has nothing to cut; to "
                                 "cut the host with it, use 'extends'");
    }
    const std::size_t effects =
        group.effects.attachments.size() + group.effects.lights.size() + group.effects.emitters.size();
    return spend(use, static_cast<std::int64_t>(effects) * outer.repeats)
               ? std::optional(Shape{std::move(group)})
               : std::nullopt;
  }

  /// The order is anchor, scale, rotation and position.
  bool place(const Block& block, Shape& shape, SolidSpec& solid) {
    solid.frame = Eigen::Translation3d(Eigen::Vector3d(formulas_.get(block, key::solid::kPosition).data()));
    solid.form = std::move(shape.form);
    if (block.is(SolidKind::Mesh)) return true;
    solid.frame.linear() = rotation_of(formulas_.get(block, key::solid::kRotation));
    if (block.holds_solids() || block.is(SolidKind::Use)) {
      const Eigen::Vector3d scale(formulas_.get(block, key::solid::kScale).data());
      if (scale.cwiseAbs().minCoeff() < 1e-6) {
        report_.diagnostics.report(Code::BadValue, block.where(key::solid::kScale), "'scale' must not be 0");
        return false;
      }
      solid.frame.scale(scale);
      if (block.get(key::solid::kAnchor) != Anchor::Corner) shape.box = bounds_of(solid.form);
    }
    if (const Anchor anchor = block.get(key::solid::kAnchor);
        anchor != Anchor::Corner && !shape.box.isEmpty()) {
      Eigen::Vector3d point = shape.box.center();
      if (anchor == Anchor::Base) point.y() = shape.box.min().y();
      solid.frame.translate(-point);
    }
    solid.frame = solid.frame * shape.frame;
    return true;
  }

  SurfaceRef surface_of(const Field& field, const Outer& outer) {
    if (field.is_choice) return static_cast<Host>(field.choice);
    if (assets_ == nullptr) return {};
    const std::optional<std::size_t> surface = assets_->surface(
        *outer.tile, is_configured_ || open_tiles_.size() > 1, field.text, field.span, report_);
    return surface ? SurfaceRef(*surface) : SurfaceRef();
  }

  Finish finish_of(const Block& block, const Outer& outer) {
    Finish finish = outer.finish;
    if (block.is(SolidKind::Use)) return finish;
    if (gives(block, key::solid::kSurface)) {
      finish.surface = surface_of(block[key::solid::kSurface], outer);
      finish.surface_up = finish.surface_down = {};
    } else if (block.is(SolidKind::Mesh)) {
      finish.surface = {};  // It has its own materials.
    }
    if (gives(block, key::solid::kSurfaceUp))
      finish.surface_up = surface_of(block[key::solid::kSurfaceUp], outer);
    if (gives(block, key::solid::kSurfaceDown))
      finish.surface_down = surface_of(block[key::solid::kSurfaceDown], outer);
    if (gives(block, key::solid::kUv) || block.is(SolidKind::Sheet))
      finish.fits = block.get(key::solid::kUv) == UvMode::Fit;
    if (gives(block, key::solid::kSmooth)) finish.smooth = formulas_.get(block, key::solid::kSmooth);

    const Block* set = block.child(BlockKind::Set);
    if (set != nullptr && std::holds_alternative<Host>(finish.surface))
      report_.diagnostics.report(Code::Conflict, set->span,
                                 "a surface of the Host comes as the host wears it, so it takes no Set");
    if (const auto* surface = std::get_if<std::size_t>(&finish.surface); set != nullptr && surface != nullptr)
      finish.surface = assets_->with_settings(*surface, formulas_.settings(*set), set->span, report_);
    return finish;
  }

  NamedAssets* assets_;
  Project& project_;
  Report& report_;
  Formulas formulas_;
  bool is_configured_;
  std::vector<const Asset*> open_tiles_;
  std::int64_t facets_ = 0;
  std::int64_t copies_ = 0;
  bool is_past_limit_ = false;
};

}  // namespace

GeometrySpec read_geometry(const Asset& tile, const Site& site, NamedAssets& assets, Project& project,
                           Report& report) {
  if (tile.kind() != AssetKind::Tile) return {};
  return GeometryReader(*tile.root(), site, &assets, project, report).read(tile);
}

GeometrySpec read_bare_member(const Block& tile, const Block& member, Project& project, Report& report) {
  return GeometryReader(tile, {}, nullptr, project, report).read(member, tile.get(key::kSeed));
}

}  // namespace tilewright
