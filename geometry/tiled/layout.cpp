#include "geometry/tiled/layout.hpp"
#include "geometry/tiled/object.hpp"
#include "geometry/tiled/symbol.hpp"
#include "grammar/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tilewright::tiled {
namespace {

std::string folder_of(const std::string& path) {
  return std::filesystem::path(path).parent_path().generic_string();
}

using Cell = std::array<std::int64_t, 2>;

class LayoutReader {
 public:
  LayoutReader(Project& project, Report& report)
      : project_(project), reader_(project.reader()), report_(report) {}

  Layout run(const Located<std::string>& path) {
    folder_ = folder_of(path.value);
    const Element& map = load(join_path("", path.value), "map", path.span);
    if (const std::string orientation = map.string("orientation");
        !orientation.empty() && orientation != "orthogonal")
      throw Failure(Code::BadValue, map.span,
                    fmt::format("the map is {}, and a level needs an orthogonal one", orientation));
    cell_ = {map.number("tilewidth"), map.number("tileheight")};
    if (std::min(cell_[0], cell_[1]) < 1)
      throw Failure(Code::BadValue, map.span, "the map needs a 'tilewidth' and a 'tileheight'");
    infinite_ = map.string("infinite") == "1" || map.string("infinite") == "true";
    if (!infinite_) low_ = {0, 0};
    for (const Element& child : map.children) {
      if (child.kind == "tileset") read_tileset(child);
    }
    read_children(map, {});
    if (layout_.patches.empty()) throw Failure(Code::Missing, map.span, "the map has no tiles");
    layout_.width = static_cast<int>(high_[0] - low_[0]);
    layout_.height = static_cast<int>(high_[1] - low_[1]);
    layout_.origin = low_;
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
      if (child.kind == "data") read_data(parent, child, offset);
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
    tilesets_[first] = &tileset;
    // A tileset that has grown since the map was saved reaches past the start of the next one.
    layout_.tiles.erase(layout_.tiles.lower_bound(static_cast<std::uint32_t>(first)), layout_.tiles.end());
    for (const Element& tile : tileset.children) {
      if (tile.kind != "tile") continue;
      if (++records_ > kMostRecords)
        throw Failure(Code::Limit, entry.span, "the tilesets describe more than 262,144 tiles");
      add_class_members(layout_.tiles[static_cast<std::uint32_t>(first + tile.integer("id"))] = tile);
    }
  }

  /// The classes of the Tiled projects in the nearest folder that has any, from the map's up to the root.
  std::map<std::string, const Element*> read_classes(Span where) {
    std::map<std::string, const Element*> classes;
    for (std::string folder = folder_;; folder = folder_of(folder)) {
      bool found = false;
      for (const std::string& name : project_.listing(folder)) {
        if (!lower_case(name).ends_with(".tiled-project")) continue;
        found = true;
        for (const Element& type : load(join_path(folder, name), "project", where).children)
          classes.emplace(type.string("name"), &type);
      }
      if (found || folder.empty() || folder == folder_of(folder)) return classes;
    }
  }

  /// A tile or an object stores only the members of its class that it changes.
  void add_class_members(Element& tile) {
    if (tile.class_name().empty()) return;
    if (!classes_) classes_ = read_classes(tile.span);
    const auto type = classes_->find(tile.class_name());
    if (type == classes_->end()) return;
    for (const Element& member : type->second->children) {
      const auto same_name = [&](const Element& own) { return own.string("name") == member.string("name"); };
      if (!member.string("value").empty() && std::ranges::none_of(tile.children, same_name))
        tile.children.push_back(member);
    }
  }

  void read_data(const Element& layer, const Element& data, Offset offset) {
    const Cell shift{std::llround(offset[0] / cell_[0]), std::llround(offset[1] / cell_[1])};
    if (std::fmod(offset[0], cell_[0]) != 0 || std::fmod(offset[1], cell_[1]) != 0) {
      report_.diagnostics.report(
          Code::IgnoredField, layer.span,
          fmt::format("tiles lie on whole cells, so this layer's offset counts as {} across and {} down",
                      shift[0], shift[1]));
    }
    const auto add = [&](const Element& area, const Element& chunk) {
      const Cell start{area.integer("x") + shift[0], area.integer("y") + shift[1]};
      const Cell size{area.integer("width"), area.integer("height")};
      cover(start, size, area.span);
      layout_.patches.push_back({chunk.span, start[0], start[1], static_cast<int>(size[0]),
                                 decode_cells(data, chunk, size[0] * size[1])});
    };
    for (const Element& chunk : data.children) {
      if (chunk.kind == "chunk") add(chunk, chunk);
    }
    if (!infinite_ && data.child("chunk") == nullptr) add(layer, data);
  }

  /// Grows the map to hold a patch.
  void cover(Cell start, Cell size, Span where) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
      if (size.at(axis) < 1) throw Failure(Code::BadValue, where, "'width' and 'height' must be 1 or more");
      low_.at(axis) = std::min(low_.at(axis), start.at(axis));
      high_.at(axis) = std::max(high_.at(axis), start.at(axis) + size.at(axis));
      if (high_.at(axis) - low_.at(axis) > kMaxMapSide)
        throw Failure(Code::Limit, where, "a map has at most 1,024 cells a side");
    }
    cells_ += size[0] * size[1];
    if (cells_ > kMostCells)
      throw Failure(Code::Limit, where, "the layers have more than 32 million cells in all");
  }

  /// A template numbers its tile by its own tileset, which the map has somewhere among its own.
  void apply_template(Element& object) {
    const std::string path = join_path(folder_, object.string("template"));
    const Element& file = load(path, "template", object.span);
    const Element* base = file.child("object");
    if (base == nullptr) return;
    const Element* entry = object.integer("gid") == 0 ? file.child("tileset") : nullptr;
    object.attributes.insert(base->attributes.begin(), base->attributes.end());
    object.children.insert(object.children.end(), base->children.begin(), base->children.end());
    if (entry == nullptr) return;
    const Element& tileset =
        load(join_path(folder_of(path), entry->string("source")), "tileset", entry->span);
    for (const auto& [first, known] : tilesets_) {
      if (known == &tileset)
        object.attributes["gid"] = std::to_string(base->integer("gid") - entry->integer("firstgid") + first);
    }
  }

  void read_object(Element object, Offset offset) {
    if (!object.string("template").empty()) apply_template(object);
    const auto id = static_cast<std::uint32_t>(object.integer("gid"));
    const auto after = tilesets_.upper_bound(id & ~kFlipBits);
    const Element none;
    const Offset middle = middle_of(object, id == 0                      ? nullptr
                                            : after == tilesets_.begin() ? &none
                                                                         : std::prev(after)->second);
    const Offset at{(offset[0] + middle[0]) / cell_[0], (offset[1] + middle[1]) / cell_[1]};
    const auto record = layout_.tiles.find(id & ~kFlipBits);
    const Element& tile = record != layout_.tiles.end() ? record->second : none;
    if (is_symbol(tile)) paint_object(object, id, at);
    add_class_members(object);
    if (!is_symbol(tile))
      object.children.insert(object.children.end(), tile.children.begin(), tile.children.end());
    Object found{object.string("name"), object.class_name().empty() ? tile.class_name() : object.class_name(),
                 at[0], at[1]};
    if (found.name.empty()) found.name = found.class_name;
    if (found.name.empty() && find_property(object, "place") == nullptr) return;
    // A tile's size is only that of its picture.
    if (id == 0) found.size = {object.number("width") / cell_[0], object.number("height") / cell_[1]};
    found.element = std::move(object);
    layout_.objects.push_back(std::move(found));
  }

  /// A tile that stands for a recipe is painted on the cell under its middle.
  void paint_object(const Element& object, std::uint32_t id, Offset at) {
    const Cell cell{static_cast<std::int64_t>(std::floor(at[0])),
                    static_cast<std::int64_t>(std::floor(at[1]))};
    const double turns = std::fmod(object.number("rotation"), 360) / 90;
    const auto is_off = [](double x) { return std::abs(x - std::floor(x) - 0.5) > 0.25; };
    if (is_off(at[0]) || is_off(at[1]) || turns != std::round(turns)) {
      report_.diagnostics.report(
          Code::IgnoredField, object.span,
          "a recipe fills one cell and turns by quarters, so this object is snapped to the grid");
    }
    cover(cell, {1, 1}, object.span);
    layout_.patches.push_back(
        {object.span, cell[0], cell[1], 1, {turned_id(id, static_cast<int>(std::lround(turns)))}});
  }

  static constexpr std::int64_t kMostCells = std::int64_t{32} << 20;
  static constexpr int kMostRecords = 1 << 18;

  Project& project_;
  const SourceReader& reader_;
  Report& report_;
  std::string folder_;
  std::map<std::string, Element> files_;
  std::map<std::int64_t, const Element*> tilesets_;  // by their first id
  std::optional<std::map<std::string, const Element*>> classes_;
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

std::optional<Layout> read_layout(const Located<std::string>& path, Project& project, Report& report) {
  try {
    return LayoutReader(project, report).run(path);
  } catch (const Failure& failure) {
    report.diagnostics.add(failure.diagnostic);
    return std::nullopt;
  }
}

}  // namespace tilewright::tiled
