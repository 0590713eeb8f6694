#pragma once
#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <variant>
#include <vector>

#include "grammar/diagnostic.hpp"

/// Gives each image name a permanent id, tracks whether a backend holds its pixels, and queues the commands
/// that carry them there. It never blocks on the backend and holds no native handle.
/// Pixels are RGBA8 with straight alpha, rows from the top, no padding.
namespace tilewright::images {

using Id = std::uint32_t;      ///< From 1, in order of first mention; 0 means none.
using Serial = std::uint64_t;  ///< From 1, one counter for all commands.

enum class Format : std::uint8_t { Rgba8 };
enum class Filter : std::uint8_t { Nearest, Linear };
enum class Address : std::uint8_t { Clamp, Repeat, Mirror };
enum class State : std::uint8_t { Unknown, Pending, Resident, Failed, Released };

inline constexpr int kSamplerCount = 6;
/// address * 2 + filter.
int sampler_index(Filter filter = Filter::Nearest, Address address = Address::Clamp);

struct UploadOptions {
  std::string name;
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;
  Filter filter = Filter::Nearest;
  Address address = Address::Clamp;
};

/// They share their image's size, UVs and sampler. The normal map's green points down.
struct MaterialMaps {
  Id normal_map = 0;
  Id emission_map = 0;
  Id orm_map = 0;
  bool operator==(const MaterialMaps&) const = default;
};

struct UploadImageCommand {
  Serial serial;
  Id image;
  int width, height;
  Format format;
  int sampler;
  std::vector<std::uint8_t> pixels;
};
struct ReleaseImageCommand {
  Serial serial;
  Id image;
};
struct MaterialMapsCommand {
  Serial serial;
  Id image;
  MaterialMaps maps;
};
using Command = std::variant<UploadImageCommand, ReleaseImageCommand, MaterialMapsCommand>;

struct ReleaseResult {
  bool queued;
  std::string reason;
};

// The spellings for files and logs.
std::string_view kind_of(const Command& command);
std::string_view to_string(Format format);
std::string_view to_string(Filter filter);
std::string_view to_string(Address address);
std::string_view to_string(State state);
Filter parse_filter(std::string_view text);
Address parse_address(std::string_view text);

/// Every method is safe to call concurrently. One that throws `Error` has changed nothing.
class Registry {
 public:
  static Registry& global();

  /// Creates the id, in state Unknown, if the name is new. Ids depend on call order, so save names.
  Id id(std::string_view name);
  /// A known name keeps its id and its material maps.
  Id upload(UploadOptions options);
  /// Decodes a PNG or JPEG, outside the lock, and uploads it. The name defaults to the path as given.
  Id load(const std::filesystem::path& path, const std::optional<std::string>& name = std::nullopt);
  ReleaseResult release(std::string_view name);
  /// Replaces all three. The image and each map must have been uploaded, at one size.
  void set_material_maps(Id image, MaterialMaps maps);

  /// Hands over the queued commands, oldest first.
  std::vector<Command> drain();
  /// The backend's outcome for one command. One that a later command has overtaken changes nothing.
  void complete(Id image, Serial serial, bool ok, std::string_view reason = {});

  [[nodiscard]] std::optional<std::string> name_of(Id image) const;
  [[nodiscard]] State state_of(Id image) const;
  [[nodiscard]] std::optional<std::string> failure_of(Id image) const;
  [[nodiscard]] std::pair<int, int> size_of(Id image) const;
  [[nodiscard]] int sampler_of(Id image) const;
  /// Rises whenever a state or a sampler may have changed.
  [[nodiscard]] std::uint64_t residency_revision() const;

 private:
  struct Record {
    std::string name;
    State state = State::Unknown;
    std::string failure;
    std::pair<int, int> size;
    int sampler = 0;
    Serial pixels_serial = 0;
    Serial maps_serial = 0;
  };

  Id intern(std::string_view name);
  [[nodiscard]] bool is_issued(Id image) const { return image >= 1 && image <= records_.size(); }
  [[nodiscard]] Record snapshot(Id image) const;
  void enter(Record& record, State state, std::string_view failure = {});

  mutable std::mutex mutex_;
  std::deque<Record> records_;
  std::map<std::string, Id, std::less<>> ids_;
  std::vector<Command> queue_;
  Serial serial_ = 0;
  std::uint64_t revision_ = 0;
};

}  // namespace tilewright::images
