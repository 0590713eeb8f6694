#include "runtime/registry/memory_backend.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tilewright::images {
namespace {

std::shared_ptr<const Image> image_of(int width, int height, std::span<const std::uint8_t> bytes) {
  auto image = std::make_shared<Image>(tilewright::Format::Rgba8, width, height);
  std::ranges::copy(bytes, image->row(0));
  return image;
}

}  // namespace

std::size_t MemoryBackend::bytes_of(Id image) const {
  const auto found = pixels_.find(image);
  return found != pixels_.end() ? found->second->bytes().size() : 0;
}

std::string MemoryBackend::carry_out(const UploadImageCommand& command) {
  const std::size_t others = used_ - bytes_of(command.image);
  if (command.pixels.size() > budget_ - others)
    return fmt::format("{} bytes do not fit a budget of {} with {} in use", command.pixels.size(), budget_,
                       others);
  pixels_[command.image] = image_of(command.width, command.height, command.pixels);
  used_ = others + command.pixels.size();
  return "";
}

std::string MemoryBackend::carry_out(const ReleaseImageCommand& command) {
  used_ -= bytes_of(command.image);
  pixels_.erase(command.image);
  maps_.erase(command.image);
  return "";
}

std::string MemoryBackend::carry_out(const MaterialMapsCommand& command) {
  maps_[command.image] = command.maps;
  return "";
}

void MemoryBackend::pump() {
  const std::scoped_lock lock(mutex_);
  for (const Command& command : registry_.drain()) {
    std::visit(
        [this](const auto& each) {
          const std::string refusal = carry_out(each);
          registry_.complete(each.image, each.serial, refusal.empty(), refusal);
        },
        command);
  }
}

std::shared_ptr<const Image> MemoryBackend::pixels(Id image) const {
  const std::scoped_lock lock(mutex_);
  const auto found = pixels_.find(image);
  return found != pixels_.end() && registry_.state_of(image) == State::Resident ? found->second : nullptr;
}

MemoryBackend::Material MemoryBackend::material(Id image) const {
  std::unique_lock lock(mutex_);
  const MaterialMaps maps = maps_.contains(image) ? maps_.at(image) : MaterialMaps{};
  lock.unlock();
  const std::shared_ptr<const Image> albedo = pixels(image);
  const auto or_neutral = [&](const std::shared_ptr<const Image>& map, std::array<std::uint8_t, 4> neutral) {
    return map && albedo && map->width() == albedo->width() && map->height() == albedo->height()
               ? map
               : image_of(1, 1, neutral);
  };
  return {or_neutral(albedo, {255, 255, 255, 255}), or_neutral(pixels(maps.normal_map), {128, 128, 255, 255}),
          or_neutral(pixels(maps.emission_map), {0, 0, 0, 0}),
          or_neutral(pixels(maps.orm_map), {255, 128, 0, 255})};
}

}  // namespace tilewright::images
