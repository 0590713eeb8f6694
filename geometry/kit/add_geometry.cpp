#include "geometry/kit/add_geometry.hpp"

#include <algorithm>

#include "geometry/kit/make_solids.hpp"
#include "geometry/kit/prop_collider.hpp"
#include "geometry/kit/solid_key.hpp"

namespace tilewright {
namespace {

using Eigen::Affine3d;
using Eigen::Vector3d;

Vector3 as_array(const Vector3d& v) { return {v.x(), v.y(), v.z()}; }

/// Whether it takes each axis to an axis.
bool keeps_axes(const Eigen::Matrix3d& linear) {
  return ((linear.array() != 0).colwise().count() == 1).all();
}

bool has_square_axes(const Eigen::Matrix3d& linear) { return linear.colwise().normalized().isUnitary(1e-6); }

/// Where the repeats start along one axis, in rising order.
std::vector<double> starts(double first, int repeat, double spacing) {
  std::vector<double> result(repeat);
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = first + static_cast<double>(i) * spacing;
  std::ranges::sort(result);
  return result;
}

class GeometryAdder {
 public:
  GeometryAdder(TileModel& tile, const NamedAssets& named, Kit& kit)
      : tile_(tile), named_(named), kit_(kit), surfaces_{.own = tile.surface} {}

  void add(const GroupForm& geometry, const Affine3d& frame) && {
    for (const SolidSpec& solid : geometry.members) {
      if (!is_within_limits(solid)) continue;
      add_solid(solid, frame, solid.operation == SolidOperation::Subtract, {});
      add_extras(solid, frame, {});
    }
    add_effects(geometry.effects, frame);
    reach_.transform(frame);
    tile_.bounds = tile_.bounds.hull({csg::snap(as_array(reach_.min())), csg::snap(as_array(reach_.max()))});
    hand_over_solids();
  }

 private:
  void hand_over_solids() {
    if (orders_.empty()) return;
    tile_.solids = TileSolids([orders = std::move(orders_), surfaces = std::move(surfaces_)]() mutable {
      return make_solids(std::move(orders), surfaces);
    });
  }

  void refuse(Code code, const SolidSpec& solid, std::string message) const {
    kit_.report().diagnostics.report(code, solid.span, std::move(message));
  }

  /// What takes away must be within reach too.
  bool is_within_reach(const SolidSpec& solid, const Affine3d& outer) {
    const auto* group = std::get_if<GroupForm>(&solid.form);
    if (group == nullptr) {
      const Eigen::AlignedBox3d reach(Vector3d::Constant(-kMaxReach), Vector3d::Constant(kMaxReach));
      if (const Eigen::AlignedBox3d own = bounds_of(solid).transformed(outer); reach.contains(own)) {
        reach_.extend(own);
        return true;
      }
      refuse(Code::Limit, solid, "this reaches more than 1,000 m from the placement's origin");
      return false;
    }
    bool fits = true;
    solid.for_each_repeat(outer, [&](const Affine3d& frame) {
      fits = fits && std::ranges::all_of(group->members, [&](const SolidSpec& member) {
               return is_within_reach(member, frame);
             });
    });
    return fits;
  }

  bool is_within_limits(const SolidSpec& solid) {
    const bool was_within_limit = tile_.instances <= kMaxInstances;
    tile_.instances += solid.repeats();
    if (was_within_limit && tile_.instances > kMaxInstances)
      refuse(Code::Limit, solid, "the tile has more than 4 million instances");
    return tile_.instances <= kMaxInstances && is_within_reach(solid, Affine3d::Identity());
  }

  /// It joins the kit.
  std::optional<int> surface_of(const SurfaceRef& surface) {
    tile_.wears_host = tile_.wears_host || std::holds_alternative<Host>(surface);
    if (const auto* named = std::get_if<std::size_t>(&surface);
        named != nullptr && !surfaces_.named.contains(*named))
      surfaces_.named[*named] = kit_.surface(named_[*named]);
    return surfaces_.number_of(surface);
  }

  FaceSurfaces surfaces_of(const Finish& finish) {
    for (const SurfaceRef& surface : {finish.surface, finish.surface_up, finish.surface_down})
      surface_of(surface);
    return surfaces_.on(finish);
  }

  /// Returns the facets of one repeat. What it wears joins the kit, if it is drawn.
  std::int64_t take_in(const SolidSpec& solid, bool is_drawn) {
    if (is_outside_csg(solid)) return 0;
    const auto* group = std::get_if<GroupForm>(&solid.form);
    if (group == nullptr) {
      if (is_drawn) surfaces_of(solid.finish);
      return facets_of(solid.form);
    }
    std::int64_t facets = 0;
    for (const SolidSpec& member : group->members) facets += member.repeats() * take_in(member, is_drawn);
    return facets;
  }

  void add_solid(const SolidSpec& solid, const Affine3d& outer, bool subtracts, Roles roles) {
    roles.collides = roles.collides && solid.collision != Collision::None;
    if (is_outside_csg(solid) || (!roles.is_drawn && !roles.collides)) return;
    tile_.subtracts = tile_.subtracts || subtracts;
    const auto* box = std::get_if<Cuboid>(&solid.form);
    if (box != nullptr && box->bevel == 0 && !solid.finish.fits && keeps_axes(outer.linear()) &&
        keeps_axes(solid.frame.linear()))
      return add_boxes(solid, outer, {subtracts, surfaces_of(solid.finish), roles});

    // A Group of Adds alone is no more than its members, and boxes among those can stay boxes.
    const auto* group = std::get_if<GroupForm>(&solid.form);
    const bool is_plain_union = group != nullptr && (solid.collision == Collision::Mesh || !roles.collides) &&
                                std::ranges::all_of(group->members, [](const SolidSpec& member) {
                                  return member.operation == SolidOperation::Add;
                                });
    if (!is_plain_union) return order_brushes(solid, outer, subtracts, roles);
    solid.for_each_repeat(outer, [&](const Affine3d& frame) {
      for (const SolidSpec& member : group->members) {
        tile_.instances += member.repeats();
        add_solid(member, frame, subtracts, roles);
      }
    });
  }

  void order_brushes(const SolidSpec& solid, const Affine3d& outer, bool subtracts, Roles roles) {
    const auto kept = std::make_shared<const SolidSpec>(solid);
    const bool has_stand_in = roles.collides && !is_own_collider(solid);
    const std::int64_t facets = take_in(solid, roles.is_drawn);
    solid.for_each_repeat(outer, [&](const Affine3d& frame) {
      tile_.facets += facets;
      if (roles.is_drawn || !has_stand_in) {
        orders_.emplace_back(BrushOrder{
            kept, frame, SolidRole::Drawn, subtracts, {roles.is_drawn, roles.collides && !has_stand_in}});
      }
      if (has_stand_in)
        orders_.emplace_back(BrushOrder{kept, frame, SolidRole::Collider, subtracts, {.is_drawn = false}});
    });
  }

  void add_boxes(const SolidSpec& solid, const Affine3d& outer, BoxGroup group) {
    const Affine3d frame = outer * solid.frame;
    const Vector3d extent = frame.linear() * std::get<Cuboid>(solid.form).size;
    for (int own = 0; own < 3; ++own) {
      Eigen::Index axis = 0;
      outer.linear().col(own).cwiseAbs().maxCoeff(&axis);
      auto& spans = group.spans.at(axis);
      const double first = frame.translation()[axis] + std::min(0.0, extent[axis]);
      for (const double start :
           starts(first, solid.repeat.at(own), solid.spacing.at(own) * outer.linear()(axis, own))) {
        const std::array span{csg::snap(start), csg::snap(start + std::abs(extent[axis]))};
        if (spans.empty() || span[0] > spans.back()[1]) spans.push_back(span);
        spans.back()[1] = span[1];
      }
    }
    orders_.emplace_back(std::move(group));
  }

  /// Sheets, props, Parts and effects.
  void add_extras(const SolidSpec& solid, const Affine3d& outer, Roles roles) {
    roles.collides = roles.collides && solid.collision != Collision::None;
    if (const auto* prop = std::get_if<PropForm>(&solid.form)) {
      if (roles.is_drawn || roles.collides) add_prop(solid, *prop, outer, roles);
    } else if (const PartSpec* part = part_of(solid)) {
      add_part(solid, *part, outer, roles.collides);
    } else if (const auto* sheet = std::get_if<SheetForm>(&solid.form); sheet != nullptr && roles.is_drawn) {
      solid.for_each_repeat(outer, [&](const Affine3d& frame) {
        tile_.sheets.push_back({surfaces_of(solid.finish), std::make_shared<const SheetModel>(lower_sheet(
                                                               *sheet, frame, solid.finish.fits))});
        tile_.facets += 2;
      });
    } else if (const auto* group = std::get_if<GroupForm>(&solid.form)) {
      solid.for_each_repeat(outer, [&](const Affine3d& frame) {
        for (const SolidSpec& member : group->members) add_extras(member, frame, roles);
        add_effects(group->effects, frame);
      });
    }
  }

  /// Makes a Part, and all the scenery in it, plain Groups.
  void dissolve(SolidSpec& solid) const {
    auto* group = std::get_if<GroupForm>(&solid.form);
    if (group == nullptr) return;
    group->part = nullptr;
    for (SolidSpec& member : group->members) {
      if (const PartSpec* inner = part_of(member); inner != nullptr && !inner->behaviour.is_scenery())
        refuse(Code::BadValue, member,
               "a Part that moves, is a gate or has properties cannot be inside another");
      dissolve(member);
    }
  }

  std::shared_ptr<const TileModel> body_of(const SolidSpec& whole, Affine3d frame, bool collides) {
    // Copies that differ only by the error of their sums are equal.
    frame.affine() = (frame.affine() * 1e9).array().round() / 1e9;
    const auto number_of = [this](const SurfaceRef& surface) { return surface_of(surface).value_or(-1); };
    std::shared_ptr<TileModel>& body = kit_.body(solid_key(whole, frame, number_of) + (collides ? "c" : ""));
    if (body) return body;
    body = std::make_shared<TileModel>(TileModel{.alias = tile_.alias, .surface = tile_.surface});
    GeometryAdder adder(*body, named_, kit_);
    adder.add_solid(whole, frame, false, {.collides = collides});
    adder.add_extras(whole, frame, {.collides = collides});
    adder.hand_over_solids();
    body->effects = {};
    return body;
  }

  /// Only a move and a turn about Y are left to each copy. All else is in the body, which thus knows which
  /// way is up.
  void add_part(const SolidSpec& solid, const PartSpec& part, const Affine3d& outer, bool collides) {
    SolidSpec whole = solid;
    dissolve(whole);
    whole.frame.setIdentity();
    whole.repeat = {1, 1, 1};
    whole.spacing = {};

    PartCopy copy{part.name, part.behaviour};
    const Vector3d axis = outer.linear() * Vector3d(part.behaviour.axis.data());
    const bool is_reversed = part.behaviour.motion == MotionKind::Swing && outer.linear().determinant() < 0;
    copy.behaviour.axis = as_array(axis.normalized() * (is_reversed ? -1 : 1));
    if (part.behaviour.motion == MotionKind::Slide) copy.behaviour.travel *= axis.norm();
    const Vector3d right = outer.linear() * solid.frame.linear().col(0);
    if (std::hypot(right.x(), right.z()) > 1e-9) copy.turn = std::atan2(-right.z(), right.x());

    const Vector3d origin = solid.frame.inverse() * Vector3d(part.origin.data());
    const bool is_scenery = part.behaviour.is_scenery();
    solid.for_each_repeat(outer, [&](const Affine3d& frame) {
      copy.position = as_array(frame * origin);
      if (!copy.body) {
        copy.body = body_of(whole,
                            Eigen::AngleAxisd(-copy.turn, Vector3d::UnitY()) *
                                Eigen::Translation3d(-(frame * origin)) * frame,
                            collides && !is_scenery);
      }
      tile_.parts.push_back(copy);
      ++tile_.instances;
      const Roles in_place{.is_drawn = false, .collides = collides && is_scenery};
      add_solid(whole, frame, false, in_place);
      add_extras(whole, frame, in_place);
    });
  }

  void add_prop(const SolidSpec& solid, const PropForm& form, const Affine3d& outer, Roles roles) {
    const std::optional<int> prop =
        kit_.prop(form.path.value, form.path.span, surface_of(solid.finish.surface));
    if (!prop) return;
    const Eigen::Matrix3d turned = outer.linear() * rotation_of(form.rotation);
    if (!has_square_axes(outer.linear()) || !has_square_axes(turned))
      return refuse(Code::BadValue, solid,
                    "a prop cannot be sheared, as it is when it is turned inside an uneven 'scale'");

    PropGroup group{.prop = *prop,
                    .name = form.name,
                    .rotation = form.rotation,
                    .scale = form.scale,
                    .is_drawn = roles.is_drawn};
    for (int axis = 0; axis < 3; ++axis) {
      group.axes.at(axis) = as_array(outer.linear().col(axis).normalized());
      if (!outer.linear().isUnitary(1e-12)) group.scale.at(axis) *= turned.col(axis).norm();
    }
    const auto along = [&](int axis) {
      return starts(solid.frame.translation()[axis], solid.repeat.at(axis), solid.spacing.at(axis));
    };
    for (const double z : along(2)) {
      for (const double y : along(1)) {
        for (const double x : along(0)) group.positions.push_back(as_array(outer * Vector3d(x, y, z)));
      }
    }
    if (roles.collides) {
      auto& collider = colliders_[{*prop, solid.collision}];
      if (!collider)
        collider = std::make_shared<const WeldedMesh>(collider_of(kit_.props()[*prop], solid.collision));
      group.collider = collider;
      tile_.facets += std::ssize(group.positions) * std::ssize(collider->indices) / 3;
    }
    tile_.props.push_back(std::move(group));
  }

  void add_effects(Effects effects, const Affine3d& frame) {
    const bool moves = !frame.matrix().isIdentity(0);
    const auto add_all = [&](auto& from, auto& to) {
      tile_.instances += std::ssize(from);

      for (auto& effect : from) {
        if (moves) effect.position = as_array(frame * Vector3d(effect.position.data()));
        if constexpr (requires { effect.direction; }) {
          if (moves)
            effect.direction = as_array((frame.linear() * Vector3d(effect.direction.data())).normalized());
        }
        to.push_back(std::move(effect));
      }
    };
    add_all(effects.attachments, tile_.effects.attachments);
    add_all(effects.lights, tile_.effects.lights);
    add_all(effects.emitters, tile_.effects.emitters);
  }

  TileModel& tile_;
  const NamedAssets& named_;
  Kit& kit_;
  WornSurfaces surfaces_;
  std::vector<SolidOrder> orders_;
  Eigen::AlignedBox3d reach_{Vector3d::Zero()};
  std::map<std::pair<int, Collision>, std::shared_ptr<const WeldedMesh>> colliders_;
};

}  // namespace

void add_geometry(TileModel& tile, const GroupForm& geometry, const NamedAssets& named, Kit& kit,
                  const Affine3d& frame) {
  GeometryAdder(tile, named, kit).add(geometry, frame);
}

}  // namespace tilewright
