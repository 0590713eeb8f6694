#pragma once
#include <deque>
#include <map>
#include <span>

#include "compiler/project/project.hpp"

namespace tilewright {

/// The surfaces and Tiles that Geometry names, with the parameters that it sets. Each is found and configured
/// once, however many copies and placements ask for it.
class NamedAssets {
 public:
  /// How many different Sets one model's surfaces may have, since each is baked.
  static constexpr std::size_t kMostSets = 256;

  explicit NamedAssets(Project& project) : project_(project) {}

  /// Numbers a surface that `tile` names. `is_used` says that a Use has configured that Tile.
  std::optional<std::size_t> surface(const Asset& tile, bool is_used, const std::string& alias, Span where,
                                     Report& report);
  /// The same surface with other values. It gets a name of its own, from those values.
  std::size_t with_settings(std::size_t surface, std::span<const Override> settings, Span where,
                            Report& report);
  [[nodiscard]] const Asset& operator[](std::size_t surface) const { return surfaces_[surface]; }

  std::optional<Asset> tile(const std::string& alias, Span where, std::span<const Override> settings,
                            Report& report);

 private:
  /// What was asked for, and where.
  using Request = std::tuple<const Source*, std::uint32_t, std::string>;

  std::size_t number_of(Asset surface);

  Project& project_;
  std::deque<Asset> surfaces_;
  std::map<AssetId, std::size_t> by_id_;
  std::map<Request, std::size_t> by_request_;
  std::map<Request, Asset> tiles_;
  std::size_t sets_ = 0;
};

}  // namespace tilewright
