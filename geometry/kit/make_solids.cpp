#include "geometry/kit/make_solids.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {

TileSolids::TileSolids(std::function<List()> make)
    : list_(std::async(std::launch::deferred, std::move(make))) {}

std::optional<int> WornSurfaces::number_of(const SurfaceRef& surface) const {
  if (const Host* host = std::get_if<Host>(&surface)) return surface_of_host(*host);
  const auto* name = std::get_if<std::size_t>(&surface);
  return name != nullptr ? std::optional(named.at(*name)) : std::nullopt;
}

FaceSurfaces WornSurfaces::on(const Finish& finish) const {
  const int side = number_of(finish.surface).value_or(own);
  return {side, number_of(finish.surface_up).value_or(side), number_of(finish.surface_down).value_or(side)};
}

TileSolids::List make_solids(std::vector<SolidOrder> orders, const WornSurfaces& surfaces) {
  // This runs only once, so if one build were stopped here, every later one of that kit would fail.
  const StopScope unstoppable({});
  const Portion unmetered(0);
  TileSolids::List solids;
  PlaneWelder welder;
  for (SolidOrder& each : orders) {
    if (auto* boxes = std::get_if<BoxGroup>(&each)) {
      solids.emplace_back(std::move(*boxes));
      continue;
    }
    const BrushOrder order = std::get<BrushOrder>(std::move(each));
    SolidModel model = lower_solid(*order.solid, order.frame, order.role, welder);
    if (!model.solid.bounds()) continue;
    BrushGroup group{order.subtracts, {}, order.roles};
    for (std::size_t i = 0; i < model.finishes.size() && order.roles.is_drawn; ++i)
      group.surfaces.push_back(surfaces.on(model.finishes[i]));
    group.model = std::make_shared<const SolidModel>(std::move(model));
    solids.emplace_back(std::move(group));
  }
  return solids;
}

}  // namespace tilewright
