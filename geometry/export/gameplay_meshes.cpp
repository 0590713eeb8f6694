#include "geometry/export/gameplay_meshes.hpp"

#include <algorithm>
#include <unordered_map>

namespace tilewright {

std::vector<NavigationPiece> navigation_pieces(const Model& level) {
  const WeldedMesh& whole = level.navigation;
  if (std::ranges::none_of(level.gates, [](int gate) { return gate >= 0; })) return {{nullptr, whole}};
  std::map<int, std::vector<std::uint32_t>> indices{{-1, {}}};
  for (std::size_t i = 0; i < whole.indices.size(); ++i)
    indices[level.gates[i / 3]].push_back(whole.indices[i]);
  std::vector<NavigationPiece> pieces;
  for (auto& [gate, own] : indices) {
    std::unordered_map<std::uint32_t, std::uint32_t> numbers;
    std::vector<Float3> positions;
    for (std::uint32_t& index : own) {
      const auto [entry, added] = numbers.try_emplace(index, positions.size());
      if (added) positions.push_back(whole.positions[index]);
      index = entry->second;
    }
    pieces.push_back({gate >= 0 ? &level.parts[gate] : nullptr, {std::move(positions), std::move(own)}});
  }
  return pieces;
}

}  // namespace tilewright
