#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <numeric>

#include "compiler/formats/stack.hpp"

namespace tilewright {
namespace {

constexpr std::size_t kMostLayers = 64;
constexpr int kLongestSide = 4096;

/// Checks that depend on a size or a sheet which was itself wrong are skipped, so no error follows from
/// another.
class StackReader {
 public:
  explicit StackReader(const Entry& root) : root_(root) {}

  Stack run() {
    root_.object_of("veduta size tiling mipmaps layers grid frames clips play edge autotile");
    read_size();
    stack_.layers = read_layers(root_["layers"], root_["frames"].absent(), 0);
    read_sheet();
    stack_.tiling = root_["tiling"].flag().value_or(false);
    if (stack_.tiling && !root_["grid"].absent()) {
      root_["tiling"].error(
          "a grid of frames cannot tile: its frames would repeat together (frames drawn one by one can)",
          Code::Conflict);
    }
    stack_.mipmaps = root_["mipmaps"].flag().value_or(stack_.grid[0] == 0);
    read_clips();
    read_terrain();
    return std::move(stack_);
  }

 private:
  static std::optional<std::array<int, 2>> read_sides(const std::vector<Entry>& items, int most) {
    const auto first = items[0].integer(1, most);
    const auto second = items[1].integer(1, most);
    return first && second ? std::optional(std::array{static_cast<int>(*first), static_cast<int>(*second)})
                           : std::nullopt;
  }

  void read_size() {
    const Entry entry = root_["size"];
    const auto items =
        entry.require("is required ([width, height] in pixels)") ? entry.items() : std::nullopt;
    if (!items) return;
    const auto size =
        items->size() == 2
            ? read_sides(*items, kLongestSide)
            : entry.error(fmt::format("want 2 integers [width, height], got {}", items->size()));
    size_known_ = size.has_value();
    stack_.size = size.value_or(stack_.size);
  }

  static std::vector<Layer> read_layers(const Entry& entry, bool required, std::size_t below) {
    const std::vector<Entry> items = entry.items().value_or(std::vector<Entry>());
    if (required && items.empty() && (entry.absent() || entry.is(json::Kind::Array)))
      entry.error("at least one layer is required", Code::Missing);
    if (below + items.size() > kMostLayers && below <= kMostLayers) {
      entry.error(fmt::format("{} layers{}, want at most 64", below + items.size(),
                              below > 0 ? " with the texture's own" : ""),
                  Code::Limit);
    }
    std::vector<Layer> layers;
    for (const Entry& item : std::span(items).first(std::min(items.size(), 2 * kMostLayers)))
      layers.push_back(read_layer(item));
    return layers;
  }

  void read_grid(const Entry& entry) {
    const auto items = entry.items();
    const auto grid = !items               ? std::nullopt
                      : items->size() == 2 ? read_sides(*items, 256)
                                           : entry.error("must be [columns, rows]");
    if (!grid) return;
    const auto [width, height] = stack_.size;
    if (size_known_ && (width % (*grid)[0] != 0 || height % (*grid)[1] != 0)) {
      entry.error(fmt::format("{} × {} frames do not divide the {} × {} pixels evenly", (*grid)[0],
                              (*grid)[1], width, height));
    } else {
      stack_.grid = *grid;
    }
  }

  void read_frames(const Entry& entry) {
    const auto items = entry.items();
    if (!items) return;
    const auto count = static_cast<int>(items->size());
    if (count < 1 || count > 256) {
      entry.error(fmt::format("{} frames, want 1 to 256", count));
      return;
    }
    if (count * stack_.size[0] > kLongestSide) {
      entry.error(fmt::format("{} frames {} pixels wide make a sheet of {} pixels, want at most 4096", count,
                              stack_.size[0], count * stack_.size[0]),
                  Code::Limit);
    }
    for (const Entry& frame : *items) {
      stack_.frames.push_back(frame.object_of("layers")
                                  ? read_layers(frame["layers"], true, stack_.layers.size())
                                  : std::vector<Layer>());
    }
    stack_.grid = {count, 1};
  }

  void read_sheet() {
    const Entry grid = root_["grid"];
    const Entry frames = root_["frames"];
    if (!grid.absent() && !frames.absent()) {
      frames.error("not allowed with grid: a texture's frames are a grid of its image or drawn one by one",
                   Code::Conflict);
    } else {
      read_grid(grid);
      read_frames(frames);
    }
    sheet_known_ = stack_.grid[0] > 0 || (grid.absent() && frames.absent());
  }

  [[nodiscard]] Clip read_clip(const Entry& entry) const {
    Clip clip;
    if (entry["fps"].require()) clip.fps = entry["fps"].positive().value_or(1);
    if (clip.fps > 1000) entry["fps"].error(shortest(clip.fps) + " out of range (0, 1000]");
    const auto items = entry["frames"].items();
    if (entry["frames"].absent() || (items && items->empty()))
      entry["frames"].error("at least one frame is required", Code::Missing);
    for (const Entry& item : items.value_or(std::vector<Entry>())) {
      const std::int64_t frame = item.integer().value_or(0);
      if (stack_.grid[0] > 0 && (frame < 0 || frame >= stack_.frame_count()))
        item.error(fmt::format("frame {} out of range [0, {}]", frame, stack_.frame_count() - 1));
      clip.frames.push_back(static_cast<int>(frame));
    }
    clip.loop = entry["loop"].flag().value_or(true);
    clip.next = entry["next"].text().value_or("");
    if (clip.loop && !clip.next.empty())
      entry["next"].error("only allowed when loop is false (a looping clip never ends)", Code::Conflict);
    return clip;
  }

  void check_clip_name(const Entry& entry, const std::string& name) const {
    if (!name.empty() && !stack_.clips.contains(name))
      entry.error("no clip " + json::quoted(name), Code::Unresolved);
  }

  void read_clips() {
    const std::vector<Entry> members = root_["clips"].members().value_or(std::vector<Entry>());
    if (!members.empty() && sheet_known_ && stack_.grid[0] == 0)
      root_["clips"].error("need frames: a grid or frames", Code::Missing);
    for (const Entry& member : members) {
      if (const std::string problem = name_problem(member.key()); !problem.empty())
        member.error("clip " + problem);
      const bool readable =
          member.require("must be an object with frames and fps") && member.object_of("frames fps loop next");
      stack_.clips[member.key()] = readable ? read_clip(member) : Clip{};
    }
    for (const Entry& member : members) {
      if (const Clip& clip = stack_.clips[member.key()]; !clip.loop)
        check_clip_name(member["next"], clip.next);
    }
    stack_.play = root_["play"].text().value_or("");
    check_clip_name(root_["play"], stack_.play);
  }

  void read_terrain() {
    const bool known = size_known_ && sheet_known_;
    const auto [width, height] = stack_.frame_size();
    const Entry entry = root_["edge"];
    stack_.autotile = root_["autotile"].flag().value_or(false);
    if (stack_.autotile && !entry.absent()) {
      root_["autotile"].error("not with edge: an autotile draws its own borders", Code::Conflict);
    } else if (stack_.autotile && known && (width % 12 != 0 || width != 2 * height)) {
      root_["autotile"].error(
          fmt::format("a frame must be 6 × 3 square tiles of an even size (the island's 3 × 3, then the "
                      "lake's), got {} × {}",
                      width, height));
    }
    if (!entry.object_of("priority width roughness seed")) return;
    Edge& edge = stack_.edge.emplace();
    edge.roughness = entry["roughness"].number(0, 1).value_or(edge.roughness);
    if (entry["priority"].require(
            "is required (1 to 1000: a higher priority draws its border over a lower one)")) {
      edge.priority = static_cast<int>(entry["priority"].integer(1, 1000).value_or(1));
    }
    if (known && (width % 2 != 0 || height % 2 != 0)) {
      entry.error(
          fmt::format("a frame's width and height must be even to have an edge, got {} × {}", width, height));
    }
    const float most = known ? static_cast<float>(std::min(width, height)) / 2 : kLongestSide;
    edge.width = entry["width"].number(0, most).value_or(most / 2);
    if (edge.width == 0) entry["width"].error("must be above 0");
    edge.seed = entry["seed"].integer().value_or(0);
  }

  const Entry& root_;
  Stack stack_;
  bool size_known_ = false;
  bool sheet_known_ = false;
};

double step_at(const Clip& clip, std::uint64_t tick, double rate) {
  return std::floor(static_cast<double>(tick) * clip.fps / rate);
}

}  // namespace

Stack read_stack(const Entry& root) {
  return check_header(root, "veduta", "texture/1") ? StackReader(root).run() : Stack{};
}

void check_file_name(const Source& source, std::string_view kind, Diagnostics& diagnostics) {
  const std::string problem = name_problem(std::filesystem::path(source.name()).stem().string());
  if (problem.empty()) return;
  diagnostics.add(Diagnostic{.code = Code::BadValue,
                             .message = fmt::format("file name: {} {}", kind, problem),
                             .file = source.name(),
                             .one_line = true});
}

std::array<int, 2> Stack::frame_size() const {
  return grid[0] > 0 && frames.empty()
             ? std::array{std::max(1, size[0] / grid[0]), std::max(1, size[1] / grid[1])}
             : size;
}

std::set<std::string> Stack::images() const {
  std::set<std::string> paths;
  for (const Layer& layer : layers) paths.insert(layer.path);
  for (const std::vector<Layer>& frame : frames) {
    for (const Layer& layer : frame) paths.insert(layer.path);
  }
  paths.erase("");
  return paths;
}

Clip Clip::of_all(int count, double fps, bool loop) {
  Clip clip{std::vector<int>(count), static_cast<float>(fps), loop, ""};
  std::iota(clip.frames.begin(), clip.frames.end(), 0);
  return clip;
}

int Clip::frame_at(std::uint64_t tick, double rate) const {
  const auto count = static_cast<double>(frames.size());
  const double step = step_at(*this, tick, rate);
  return frames.at(static_cast<std::size_t>(loop ? std::fmod(step, count) : std::min(step, count - 1)));
}

bool Clip::has_ended(std::uint64_t tick, double rate) const {
  return !loop && step_at(*this, tick, rate) >= static_cast<double>(frames.size());
}

}  // namespace tilewright
