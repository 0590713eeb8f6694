#pragma once
#include <limits>
#include <memory>

#include "runtime/image/image.hpp"
#include "runtime/registry/registry.hpp"

namespace tilewright::images {

/// A backend that keeps pixels in memory. Thread-safe.
class MemoryBackend {
 public:
  /// An image with its maps. A map that is absent, released or of another size is one neutral texel,
  /// and an image that is not resident is one white texel.
  struct Material {
    std::shared_ptr<const Image> albedo, normal, emission, orm;
  };

  explicit MemoryBackend(Registry& registry,
                         std::size_t byte_budget = std::numeric_limits<std::size_t>::max())
      : registry_(registry), budget_(byte_budget) {}

  /// Carries out and completes every queued command. An upload past the budget is rejected.
  void pump();

  /// Null unless the image is resident.
  [[nodiscard]] std::shared_ptr<const Image> pixels(Id image) const;
  [[nodiscard]] Material material(Id image) const;

 private:
  std::string carry_out(const UploadImageCommand& command);
  std::string carry_out(const ReleaseImageCommand& command);
  std::string carry_out(const MaterialMapsCommand& command);
  [[nodiscard]] std::size_t bytes_of(Id image) const;

  Registry& registry_;
  std::size_t budget_;
  mutable std::mutex mutex_;
  std::size_t used_ = 0;
  std::map<Id, std::shared_ptr<const Image>> pixels_;
  std::map<Id, MaterialMaps> maps_;
};

}  // namespace tilewright::images
