#include "app/studio/placing.hpp"

#include "compiler/world/generate_spec.hpp"
#include "compiler/world/map_spec.hpp"

namespace tilewright::app::studio {
namespace {

bool has_gate(const GroupForm& group) {
  return (group.part && group.part->behaviour.is_gate) ||
         std::ranges::any_of(group.members, [](const SolidSpec& member) {
           const auto* inner = std::get_if<GroupForm>(&member.form);
           return inner != nullptr && has_gate(*inner);
         });
}

Eigen::AlignedBox3d bounds_of_all(const GroupForm& geometry) {
  Eigen::AlignedBox3d bounds;
  for (const SolidSpec& solid : geometry.members) bounds.extend(bounds_of(solid));
  return bounds;
}

}  // namespace

Json describe_placing(Subject& subject) {
  if (!subject.asset() || subject.asset()->kind() == AssetKind::Sdf)
    throw Error("it has no surface and no solids");
  const Asset& asset = *subject.asset();
  if (asset.kind() == AssetKind::Map) {
    if (is_legend(asset) || has_generate(asset))
      throw Error("only a Map with cells of its own can be a Room");
    return {{"alias", asset.alias}, {"as", "room"}};
  }
  Project& project = subject.draft().project();
  NamedAssets named(project);
  Report ignored;
  const GroupForm small = read_geometry(asset, {.host = {4, 3, 4}}, named, project, ignored).root;
  const GroupForm large = read_geometry(asset, {.host = {6, 3, 6}}, named, project, ignored).root;
  const bool follows_host =
      !small.members.empty() && !bounds_of_all(small).sizes().isApprox(bounds_of_all(large).sizes());
  const TileSpec tile = tile_spec(asset);
  const char* as = has_gate(small)                   ? "gate"
                   : !(follows_host && tile.fixture) ? "tile"
                   : tile.host == Host::Wall         ? "wall"
                                                     : "area";
  return {{"alias", asset.alias}, {"as", as}, {"rises", find_parameter(asset.parameters, "Rise") != nullptr}};
}

}  // namespace tilewright::app::studio
