#include "geometry/tiled/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tilewright::tiled {
namespace {

/// In pixels.
using Offset = std::array<double, 2>;

class LayoutReader {
 public:
  LayoutReader(const SourceReader& reader, Report& report) : reader_(reader), report_(report) {}

  Layout run(const Field& path) {
    folder_ = std::filesystem::path(path.text).parent_path().generic_string();
    const Element& map = load(join_path("", path.text), "map", path.span);
    if (const std::string orientation = map.string("orientation");
        !orientation.empty() && orientation != "orthogonal")
      throw Failure(Code::BadValue, map.span,
                    fmt::format("the map is {}, and a level needs an orthogonal one", orientation));
    cell_ = {map.number("tilewidth"), map.number("tileheight")};
    if (std::min(cell_[0], cell_[1]) < 1)
      throw Failure(Code::BadValue, map.span, "the map needs a 'tilewidth' and a 'tileheight'");
    infinite_ = map.string("infinite") == "1" || map.string("infinite") == "true";
    read_children(map, {});
    if (layout_.patches.empty()) throw Failure(Code::Missing, map.span, "the map has no tiles");
    layout_.width = static_cast<int>(high_[0] - low_[0]);
    layout_.height = static_cast<int>(high_[1] - low_[1]);
    const auto shift = [this](auto& item) {
      item.column -= low_[0];
      item.row -= low_[1];
    };
    std::ranges::for_each(layout_.patches, shift);
    std::ranges::for_each(layout_.objects, shift);
    return std::move(layout_);
  }

 private:
  const Element& load(const std::string& path, std::string_view kind, Span where) {
    if (!files_.contains(path)) {
      report_.dependencies.insert(path);
      try {
        std::optional<std::string> text = reader_.read("", path, kMaxSourceBytes + 3);
        if (!text) throw Error("there is no such file");
        layout_.sources.push_back(
            std::make_unique<Source>(join_path(reader_.prefix, path), std::move(*text)));
      } catch (const Error& error) {
        throw Failure(Code::Unresolved, where, fmt::format("cannot use '{}': {}", path, error.what()));
      }
      files_[path] = parse(*layout_.sources.back());
    }
    const Element& root = files_.at(path);
    if (!root.kind.empty() && root.kind != kind)
      throw Failure(Code::BadValue, where, fmt::format("'{}' is not a Tiled {}", path, kind));
    return root;
  }

  void read_children(const Element& parent, Offset offset) {
    offset = {offset[0] + parent.number("offsetx"), offset[1] + parent.number("offsety")};
    for (const Element& child : parent.children) {
      if (child.kind == "tileset") read_tileset(child);
      if (child.kind == "data") read_data(parent, child);
      if (child.kind == "object") read_object(child, offset);
      if (child.kind == "group" || child.kind == "objectgroup" || child.kind == "layer")
        read_children(child, offset);
    }
  }

  void read_tileset(const Element& entry) {
    const std::string source = entry.string("source");
    const Element& tileset = source.empty() ? entry : load(join_path(folder_, source), "tileset", entry.span);
    const std::int64_t first = entry.integer("firstgid");
    if (first < 1) throw Failure(Code::BadValue, entry.span, "a tileset needs a 'firstgid' of 1 or more");
    if (first <= last_first_id_)
      throw Failure(Code::BadValue, entry.span, "tilesets must be in the order of their 'firstgid'");
    last_first_id_ = first;
    // A tileset that has grown since the map was saved reaches past the start of the next one.
    layout_.tiles.erase(layout_.tiles.lower_bound(static_cast<std::uint32_t>(first)), layout_.tiles.end());
    for (const Element& tile : tileset.children) {
      if (tile.kind != "tile") continue;
      if (++records_ > kMostRecords)
        throw Failure(Code::Limit, entry.span, "the tilesets describe more than 262,144 tiles");
      layout_.tiles[static_cast<std::uint32_t>(first + tile.integer("id"))] = tile;
    }
  }

  void read_data(const Element& layer, const Element& data) {
    for (const Element& chunk : data.children) {
      if (chunk.kind == "chunk") add_patch(chunk, data, chunk);
    }
    if (!infinite_ && std::ranges::count(data.children, "chunk", &Element::kind) == 0)
      add_patch(layer, data, data);
  }

  void add_patch(const Element& area, const Element& data, const Element& chunk) {
    const std::array start{area.integer("x"), area.integer("y")};
    const std::array size{area.integer("width"), area.integer("height")};
    for (std::size_t axis = 0; axis < 2; ++axis) {
      if (size.at(axis) < 1)
        throw Failure(Code::BadValue, area.span, "'width' and 'height' must be 1 or more");
      low_.at(axis) = std::min(low_.at(axis), start.at(axis));
      high_.at(axis) = std::max(high_.at(axis), start.at(axis) + size.at(axis));
      if (high_.at(axis) - low_.at(axis) > schema::kMaxMapSide)
        throw Failure(Code::Limit, area.span, "a map has at most 1,024 cells a side");
    }
    cells_ += size[0] * size[1];
    if (cells_ > kMostCells)
      throw Failure(Code::Limit, area.span, "the layers have more than 32 million cells in all");
    layout_.patches.push_back({chunk.span, start[0], start[1], static_cast<int>(size[0]),
                               decode_cells(data, chunk, size[0] * size[1])});
  }

  void read_object(Element object, Offset offset) {
    if (const std::string path = object.string("template"); !path.empty()) {
      for (const Element& base : load(join_path(folder_, path), "template", object.span).children) {
        if (base.kind == "object") object.attributes.insert(base.attributes.begin(), base.attributes.end());
      }
    }
    std::string name;
    for (const std::string_view key : {"name", "class", "type"})
      name = name.empty() ? object.string(key) : name;
    if (name.empty()) return;
    // An object turns clockwise about its top left corner; a tile object stands on its bottom left one.
    const double x = object.number("width") / 2;
    const double y = object.number("height") / (object.integer("gid") != 0 ? -2 : 2);
    const double angle = object.number("rotation") * std::numbers::pi / 180;
    layout_.objects.push_back(
        {name, (offset[0] + object.number("x") + x * std::cos(angle) - y * std::sin(angle)) / cell_[0],
         (offset[1] + object.number("y") + x * std::sin(angle) + y * std::cos(angle)) / cell_[1]});
  }

  static constexpr std::int64_t kMostCells = std::int64_t{32} << 20;
  static constexpr int kMostRecords = 1 << 18;

  const SourceReader& reader_;
  Report& report_;
  std::string folder_;
  std::map<std::string, Element> files_;
  Layout layout_;
  Offset cell_{};
  bool infinite_ = false;
  std::array<std::int64_t, 2> low_{INT64_MAX, INT64_MAX};
  std::array<std::int64_t, 2> high_{INT64_MIN, INT64_MIN};
  std::int64_t cells_ = 0;
  std::int64_t last_first_id_ = 0;
  int records_ = 0;
};

}  // namespace

std::optional<Layout> read_layout(const Field& path, const SourceReader& reader, Report& report) {
  try {
    return LayoutReader(reader, report).run(path);
  } catch (const Failure& failure) {
    report.diagnostics.add(failure.diagnostic);
    return std::nullopt;
  }
}

}  // namespace tilewright::tiled
