#include "runtime/registry/registry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace tilewright::images {
namespace {

constexpr std::array<std::string_view, 2> kFilters{"nearest", "linear"};
constexpr std::array<std::string_view, 3> kAddresses{"clamp", "repeat", "mirror"};

[[noreturn]] void refuse_filter(std::string_view text) {
  throw Error(fmt::format("images.samplerIndex: '{}' is not a filter", text));
}
[[noreturn]] void refuse_address(std::string_view text) {
  throw Error(fmt::format("images.samplerIndex: '{}' is not an address mode", text));
}

}  // namespace

std::string_view kind_of(const Command& command) {
  return std::array{"uploadImage", "releaseImage", "setMaterialMaps"}.at(command.index());
}
std::string_view to_string(Format /*format*/) { return "rgba8"; }
std::string_view to_string(Filter filter) { return kFilters.at(static_cast<std::size_t>(filter)); }
std::string_view to_string(Address address) { return kAddresses.at(static_cast<std::size_t>(address)); }
std::string_view to_string(State state) {
  return std::array{"unknown", "pending", "resident", "failed", "released"}.at(
      static_cast<std::size_t>(state));
}

Filter parse_filter(std::string_view text) {
  const auto* found = std::ranges::find(kFilters, text);
  if (found == kFilters.end()) refuse_filter(text);
  return static_cast<Filter>(found - kFilters.begin());
}

Address parse_address(std::string_view text) {
  const auto* found = std::ranges::find(kAddresses, text);
  if (found == kAddresses.end()) refuse_address(text);
  return static_cast<Address>(found - kAddresses.begin());
}

int sampler_index(Filter filter, Address address) {
  if (filter > Filter::Linear) refuse_filter(std::to_string(static_cast<int>(filter)));
  if (address > Address::Mirror) refuse_address(std::to_string(static_cast<int>(address)));
  return static_cast<int>(address) * 2 + static_cast<int>(filter);
}

Registry& Registry::global() {
  static Registry registry;
  return registry;
}

Id Registry::intern(std::string_view name) {
  const auto [entry, added] = ids_.try_emplace(std::string(name), records_.size() + 1);
  if (added) records_.push_back({.name = entry->first});
  return entry->second;
}

void Registry::enter(Record& record, State state, std::string_view failure) {
  record.state = state;
  record.failure = failure;
  ++revision_;
}

Id Registry::id(std::string_view name) {
  if (name.empty()) throw Error("images.id: name must not be empty");
  const std::scoped_lock lock(mutex_);
  return intern(name);
}

Id Registry::upload(UploadOptions options) {
  if (options.name.empty()) throw Error("images.upload: name must not be empty");
  if (options.width < 1 || options.height < 1)
    throw Error("images.upload: width and height must be positive");
  if (const std::uint64_t wanted = std::uint64_t{4} * options.width * options.height;
      options.pixels.size() != wanted) {
    throw Error(fmt::format("images.upload: {} needs {} RGBA8 bytes and carries {}", options.name, wanted,
                            options.pixels.size()));
  }
  const int sampler = sampler_index(options.filter, options.address);
  const std::scoped_lock lock(mutex_);
  const Id image = intern(options.name);
  Record& record = records_[image - 1];
  record.size = {options.width, options.height};
  record.sampler = sampler;
  record.pixels_serial = ++serial_;
  enter(record, State::Pending);
  queue_.emplace_back(UploadImageCommand{serial_, image, options.width, options.height, Format::Rgba8,
                                         sampler, std::move(options.pixels)});
  return image;
}

ReleaseResult Registry::release(std::string_view name) {
  const std::scoped_lock lock(mutex_);
  const auto found = ids_.find(name);
  Record* record = found != ids_.end() ? &records_[found->second - 1] : nullptr;
  if (record == nullptr || record->state == State::Unknown || record->state == State::Released) {
    return {false, fmt::format("images.release: {} is not uploaded", name)};
  }
  record->pixels_serial = ++serial_;
  enter(*record, State::Released);
  queue_.emplace_back(ReleaseImageCommand{serial_, found->second});
  return {true, ""};
}

void Registry::set_material_maps(Id image, MaterialMaps maps) {
  const std::scoped_lock lock(mutex_);
  if (!is_issued(image)) throw Error("images.setMaterialMaps: unknown image");
  Record& record = records_[image - 1];
  if (record.state == State::Unknown) throw Error("images.setMaterialMaps: upload the image first");
  for (const Id map : {maps.normal_map, maps.emission_map, maps.orm_map}) {
    if (map == 0) continue;
    if (!is_issued(map)) throw Error("images.setMaterialMaps: unknown map");
    if (records_[map - 1].size != record.size)
      throw Error("images.setMaterialMaps: map dimensions must match the image");
  }
  record.maps_serial = ++serial_;
  queue_.emplace_back(MaterialMapsCommand{serial_, image, maps});
}

std::vector<Command> Registry::drain() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(queue_, {});
}

void Registry::complete(Id image, Serial serial, bool ok, std::string_view reason) {
  if (!ok && reason.empty()) throw Error("images.complete: a rejection must carry a reason");
  const std::scoped_lock lock(mutex_);
  if (!is_issued(image) || serial == 0) return;
  Record& record = records_[image - 1];
  if (!ok && (serial == record.pixels_serial || serial == record.maps_serial))
    enter(record, State::Failed, reason);
  if (ok && serial == record.pixels_serial && record.state == State::Pending) enter(record, State::Resident);
}

Registry::Record Registry::snapshot(Id image) const {
  const std::scoped_lock lock(mutex_);
  return is_issued(image) ? records_[image - 1] : Record{};
}

std::optional<std::string> Registry::name_of(Id image) const {
  const Record record = snapshot(image);
  return record.name.empty() ? std::nullopt : std::optional(record.name);
}

std::optional<std::string> Registry::failure_of(Id image) const {
  const Record record = snapshot(image);
  return record.state == State::Failed ? std::optional(record.failure) : std::nullopt;
}

State Registry::state_of(Id image) const { return snapshot(image).state; }
std::pair<int, int> Registry::size_of(Id image) const { return snapshot(image).size; }
int Registry::sampler_of(Id image) const { return snapshot(image).sampler; }

std::uint64_t Registry::residency_revision() const {
  const std::scoped_lock lock(mutex_);
  return revision_;
}

}  // namespace tilewright::images
