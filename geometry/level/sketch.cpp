#include "geometry/level/sketch.hpp"

#include <fmt/format.h>

#include "geometry/level/part_meshes.hpp"
#include "geometry/level/shells.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

/// A hash that need only last as long as the process.
class SketchKey {
 public:
  explicit SketchKey(std::uint64_t start = 0) : value_(start) {}

  template <class... Values>
  SketchKey& add(const Values&... values) {
    (add_one(values), ...);
    return *this;
  }
  [[nodiscard]] std::uint64_t value() const { return value_; }
  [[nodiscard]] std::string text() const { return fmt::format("K{:016x}", value_); }

 private:
  template <class T>
  void add_one(const T& value) {
    if constexpr (std::is_same_v<T, AssetId>) {
      add(value.alias, value.values);
    } else if constexpr (std::ranges::range<T> && !std::is_same_v<T, std::string>) {
      for (const auto& each : value) add_one(each);
    } else {
      value_ = (value_ + std::hash<T>{}(value) + 1) * 0x9e3779b97f4a7c15;
      value_ ^= value_ >> 29U;
    }
  }

  std::uint64_t value_;
};

/// A kit numbers its surfaces as it meets them, so an edit anywhere may change those numbers.
std::uint64_t key_of_surface(int number, const Kit& kit) {
  if (number < 0) return 0;
  const Surface& surface = kit.surfaces()[number];
  if (surface.asset) return SketchKey().add(surface.asset->id()).value();
  // The materials of two props may have one name.
  const auto has_name = [&surface](const Surface& other) { return other.name == surface.name; };
  return SketchKey()
      .add(surface.name, std::ranges::count_if(std::span(kit.surfaces()).first(number), has_name))
      .value();
}

std::uint64_t key_of_tile(const TileModel& tile, const Kit& kit) {
  const auto [asset, degrees] = kit.source_of(tile);
  return SketchKey().add(asset->id(), degrees).value();
}

/// `key` of a value, each worked out once.
template <class Value>
class KnownKeys {
 public:
  explicit KnownKeys(std::function<std::uint64_t(Value)> key) : key_(std::move(key)) {}

  std::uint64_t operator()(Value value) {
    const auto [entry, added] = known_.try_emplace(value);
    if (added) entry->second = key_(value);
    return entry->second;
  }

 private:
  std::function<std::uint64_t(Value)> key_;
  std::map<Value, std::uint64_t> known_;
};

}  // namespace

std::string key_of(const PlacedTile& placed, const Kit& kit) {
  return SketchKey(key_of_tile(*placed.tile, kit)).add(placed.placement.id()).text();
}

std::vector<Mesh> ShapeMemory::meshes_of(const Kit& kit, const AssemblyContents& contents) {
  std::vector<std::uint64_t> surfaces(kit.surfaces().size());
  std::map<std::uint64_t, int> numbers;
  for (int number = 0; number < std::ssize(surfaces); ++number) {
    surfaces[number] = key_of_surface(number, kit);
    numbers[surfaces[number]] = number;
  }
  const std::scoped_lock lock(mutex_);
  std::vector<Mesh> meshes(contents.shapes.size());
  parallel_for(meshes.size(), [&](std::size_t i) {
    const auto known = meshes_.find(contents.shapes[i].origin);
    meshes[i] = known != meshes_.end() ? known->second : mesh_of(kit, contents.shapes[i]);
    if (known == meshes_.end()) return;
    for (Primitive& primitive : meshes[i].primitives)
      primitive.surface = numbers.at(surfaces_[primitive.surface]);
  });
  meshes_.clear();
  for (std::size_t i = 0; i < meshes.size(); ++i) meshes_[contents.shapes[i].origin] = meshes[i];
  surfaces_ = std::move(surfaces);
  return meshes;
}

Sketch sketch_level(const Kit& kit, const LevelLayout& layout, const SketchOptions& options,
                    ShapeMemory& memory) {
  constexpr int kChunkSide = 8;
  const SketchKey start = SketchKey(options.salt).add(kit.seed());
  KnownKeys<int> surfaces([&kit](int number) { return key_of_surface(number, kit); });
  KnownKeys<const TileModel*> tiles([&kit](const TileModel* tile) { return key_of_tile(*tile, kit); });
  Assembly assembly(kit, Assembly::Space::Rock);
  for (const auto& [box, lining, is_uppermost] : layout.spaces) {
    SketchKey key = start;
    for (const int surface : lining.surface) key.add(surfaces(surface));
    assembly.mark(key.add(lining.shift, lining.floor, lining.orientation.bits).value());
    assembly.add_air(box, lining);
  }
  for (const PlacedTile& placed : layout.tiles) {
    if (placed.is_optional && options.left_out.contains(key_of(placed, kit))) continue;
    const auto& [basis, origin, cut_bounds, face, shift, floor, orientation, extent, worn] = placed.placement;
    SketchKey key = start;
    key.add(tiles(placed.tile), std::span(basis.data(), 9), std::span(origin.data(), 3), cut_bounds.low,
            cut_bounds.high, face, shift, floor, orientation.bits, extent);
    for (const std::optional<int> surface : worn) key.add(surfaces(surface.value_or(-1)));
    assembly.mark(key.value());
    assembly.place(*placed.tile, placed.placement, placed.prefix);
  }
  return assembly.sketch(kChunkSide, layout.core(), options.held, memory);
}

std::vector<std::string> keys_of_bins(const AssemblyContents& contents, const csg::Bins& bins) {
  std::vector<SketchKey> keys(bins.size());
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    const auto [low, high] = bins.region(bin);
    keys[bin].add(low[0], low[2], high[0], high[2]);
  }
  for (const std::vector<csg::Volume>* layer : {&contents.hosts, &contents.cuts, &contents.adds}) {
    for (const csg::Volume& volume : *layer) {
      bins.for_each_touching(volume.box, [&](std::size_t bin) {
        const csg::Box part = volume.box.intersection(bins.region(bin).grown(1));
        keys[bin].add(part.low, part.high, volume.kind, contents.dressings[volume.tag].mark);
      });
    }
  }
  for (const AssemblyContents::Sheet& sheet : contents.sheets) keys[bin_of(sheet, bins)].add(sheet.mark);
  std::vector<std::string> texts(bins.size());
  std::ranges::transform(keys, texts.begin(), &SketchKey::text);
  return texts;
}

}  // namespace tilewright
