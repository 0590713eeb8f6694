// tinyobjloader reads the numbers and resolves the indices. It takes bad ones in silence, knows no continued
// lines, counts a face's corners in one byte and divides concave faces wrongly. So each statement is checked
// here and handed over in its plainest form, and the faces stay whole.
#include "geometry/obj/read_obj.hpp"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <array>
#include <map>
#include <sstream>
#include <utility>

#include "geometry/obj/statement.hpp"
#include "grammar/text.hpp"

namespace tilewright::obj {
namespace {

constexpr std::array<std::string_view, 3> kLists{"v", "vt", "vn"};

class ObjReader {
 public:
  ObjReader(const Source& source, Diagnostics& diagnostics) : source_(source), diagnostics_(diagnostics) {}

  std::optional<Shape> run() {
    for_each_statement(source_, diagnostics_, [this](const Statement& statement) { read(statement); });
    if (!valid_ || diagnostics_.full()) return std::nullopt;
    load();
    return std::move(shape_);
  }

 private:
  void fail(std::string_view where, std::string message) {
    valid_ = false;
    diagnostics_.report(Code::BadValue, Span::of(source_, where), std::move(message));
  }

  void hand_over(std::string_view keyword, const Statement& statement) {
    plain_ += keyword;
    for (const std::string_view word : statement.words) plain_.append(" ").append(word);
    plain_ += '\n';
  }

  void read(const Statement& statement) {
    for (std::size_t list = 0; list < kLists.size(); ++list) {
      if (statement.is(kLists.at(list))) return read_numbers(statement, list);
    }
    if (statement.is("f")) {
      read_face(statement);
    } else if (statement.is("s")) {
      const std::string_view group = statement.words.empty() ? "off" : statement.words[0];
      next_.smoothing = number_in<int>(group).value_or(same_word(group, "off") ? 0 : 1);
    } else if (statement.is("usemtl")) {
      const auto [entry, added] = material_by_name_.try_emplace(statement.rest, shape_.materials.size());
      if (added) shape_.materials.push_back(statement.rest);
      next_.material = entry->second;
    } else if (statement.is("mtllib") && !statement.rest.empty()) {
      shape_.libraries.push_back(statement.rest);
    } else if (statement.is("surf") && !std::exchange(has_surfaces_, true)) {
      diagnostics_.report(Code::IgnoredField, Span::of(source_, statement.keyword),
                          "free-form surfaces are left out; export them as polygons");
    }
  }

  void read_numbers(const Statement& statement, std::size_t list) {
    ++counts_.at(list);
    if (const std::size_t wanted = list == 1 ? 1 : 3; statement.words.size() < wanted)
      fail(statement.keyword, fmt::format("expected {} numbers", wanted));
    for (const std::string_view word : statement.words) {
      if (!number_in<double>(word)) fail(word, kNoNumber);
    }
    has_colours_ = has_colours_ || (list == 0 && statement.words.size() >= 6);
    hand_over(kLists.at(list), statement);
  }

  void read_face(const Statement& statement) {
    constexpr std::size_t kMostCorners = 16384;
    next_.count = statement.words.size();
    if (next_.count < 3 || next_.count > kMostCorners)
      fail(statement.keyword, "a face has 3 to 16,384 corners");
    for (const std::string_view corner : statement.words) {
      const std::vector<std::string_view> parts = split(corner, '/');
      if (parts.size() > 3) fail(corner, "expected v, v/vt, v//vn or v/vt/vn");
      for (std::size_t list = 0; list < std::min<std::size_t>(parts.size(), 3); ++list) {
        if (list == 1 && parts.size() == 3 && parts[1].empty()) continue;
        const std::int64_t index = number_in<std::int64_t>(parts[list]).value_or(0);
        if (index != 0 && std::abs(index) <= counts_.at(list)) continue;
        fail(corner, fmt::format("'{}' is not one of the {} '{}' lines above", parts[list], counts_.at(list),
                                 kLists.at(list)));
      }
    }
    shape_.faces.push_back(next_);
    next_.first += next_.count;
    hand_over("f", statement);
  }

  void load() {
    tinyobj::attrib_t data;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warning;
    std::string error;
    std::istringstream stream(std::move(plain_));
    if (!tinyobj::LoadObj(&data, &shapes, &materials, &warning, &error, &stream, nullptr,
                          /*triangulate=*/false))
      throw Error(std::string(trim(error)));
    for (const tinyobj::shape_t& part : shapes) {
      for (const tinyobj::index_t& index : part.mesh.indices)
        shape_.corners.push_back({index.vertex_index, index.texcoord_index, index.normal_index});
    }
    if (shape_.corners.size() != next_.first) throw Error("its faces cannot be read");
    shape_.positions = std::move(data.vertices);
    shape_.normals = std::move(data.normals);
    shape_.uvs = std::move(data.texcoords);
    if (!has_colours_) return;
    shape_.colours = std::move(data.colors);
    const float white = std::ranges::max(shape_.colours) > 1.5F ? 255 : 1;  // scanners write bytes
    for (float& channel : shape_.colours) channel = std::clamp(channel / white, 0.0F, 1.0F);
  }

  const Source& source_;
  Diagnostics& diagnostics_;
  Shape shape_;
  Face next_;
  std::string plain_;
  std::map<std::string_view, int> material_by_name_;
  std::array<std::int64_t, 3> counts_{};
  bool has_colours_ = false;
  bool has_surfaces_ = false;
  bool valid_ = true;
};

}  // namespace

std::optional<Shape> read_obj(const Source& source, Diagnostics& diagnostics) {
  return ObjReader(source, diagnostics).run();
}

}  // namespace tilewright::obj
