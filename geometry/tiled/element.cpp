#include "geometry/tiled/element.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <pugixml.hpp>

#include "grammar/json/json.hpp"
#include "grammar/text.hpp"

namespace tilewright::tiled {
namespace {

Span span_at(const Source& source, std::ptrdiff_t offset, std::size_t length) {
  return Span::of(
      source, source.text().substr(std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(source.text())), length));
}

Element from_xml(const pugi::xml_node& node, const Source& source, int depth) {
  Element element{.kind = node.name(), .text = node.child_value()};
  element.span = span_at(source, node.offset_debug(), element.kind.size());
  if (depth > kMaxNesting)
    throw Failure(Code::Limit, element.span, "elements nest more than 256 levels deep");
  for (const pugi::xml_attribute& attribute : node.attributes())
    element.attributes[attribute.name()] = attribute.value();
  for (const pugi::xml_node& child : node.children()) {
    const std::string_view name = child.name();
    if (name == "tile" && (element.kind == "data" || element.kind == "chunk")) {
      element.text += fmt::format("{},", child.attribute("gid").as_string("0"));
    } else if (name == "properties") {
      std::ranges::move(from_xml(child, source, depth + 1).children, std::back_inserter(element.children));
    } else if (child.type() == pugi::node_element) {
      element.children.push_back(from_xml(child, source, depth + 1));
    }
  }
  return element;
}

Element outline_from_json(const json::Value& list) {
  std::string points;
  for (const json::Value& point : list.items) {
    const auto part = [&](std::string_view key) {
      const auto found = std::ranges::find(point.items, key, &json::Value::key);
      return found != point.items.end() ? found->span.text() : "0";
    };
    points += fmt::format("{},{} ", part("x"), part("y"));
  }
  return {.kind = list.key, .span = list.span, .attributes = {{"points", points}}};
}

/// The value of a property whose type is a class. JSON's own types stand for those that XML names.
std::vector<Element> members_from_json(const json::Value& object) {
  std::vector<Element> members;
  for (const json::Value& member : object.items) {
    const std::string_view text = member.span.text();
    const std::string type = member.kind == json::Kind::Object   ? "class"
                             : member.kind == json::Kind::String ? "string"
                             : text == "true" || text == "false" ? "bool"
                                                                 : "float";
    members.push_back({"property",
                       member.span,
                       {{"name", member.key},
                        {"type", type},
                        {"value", type == "string" ? member.text : std::string(text)}},
                       "",
                       type == "class" ? members_from_json(member) : std::vector<Element>()});
  }
  return members;
}

Element from_json(const json::Value& object, std::string_view kind) {
  static const std::map<std::string_view, std::string_view> kLists{
      {"layers", "layer"},     {"tilesets", "tileset"},          {"tiles", "tile"},
      {"objects", "object"},   {"properties", "property"},       {"chunks", "chunk"},
      {"members", "property"}, {"propertyTypes", "propertytype"}};
  Element element{.kind = std::string(kind),
                  .span = {object.span.source, object.span.begin, object.span.begin + 1}};
  for (const json::Value& member : object.items) {
    if (member.key == "data") {
      element.text = member.text;
      for (const json::Value& item : member.items) element.text.append(item.span.text()) += ',';
    } else if (kLists.contains(member.key)) {
      for (const json::Value& item : member.items)
        element.children.push_back(from_json(item, kLists.at(member.key)));
    } else if (member.key == "polygon" || member.key == "polyline") {
      element.children.push_back(outline_from_json(member));
    } else if (member.key == "object" || member.key == "tileset" || member.key == "tileoffset") {
      element.children.push_back(from_json(member, member.key));
    } else if (kind == "property" && member.key == "value" && member.kind == json::Kind::Object) {
      element.children = members_from_json(member);
    } else if (member.kind != json::Kind::Array && member.kind != json::Kind::Object) {
      element.attributes[member.key] =
          member.kind == json::Kind::String ? std::string_view(member.text) : member.span.text();
    }
  }
  if (kind != "layer" && !kind.empty()) return element;
  element.kind = element.string("type");
  if (element.kind != "tilelayer") return element;
  Element layer{.kind = "layer", .span = element.span, .attributes = element.attributes};
  element.kind = "data";
  layer.children.push_back(std::move(element));
  return layer;
}

}  // namespace

std::string Element::string(std::string_view key) const {
  const auto found = attributes.find(key);
  return found == attributes.end() ? "" : found->second;
}

const Element* Element::child(std::string_view wanted) const {
  const auto found = std::ranges::find(children, wanted, &Element::kind);
  return found == children.end() ? nullptr : &*found;
}

std::string Element::class_name() const {
  return attributes.contains("class") ? string("class") : string("type");
}

double Element::number(std::string_view key) const {
  const std::string value = string(key);
  double result = 0;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), result);
  if (!value.empty() &&
      (error != std::errc() || end != value.data() + value.size() || !(std::abs(result) < 0x1p32)))
    throw Failure(Code::BadValue, span, fmt::format("'{}' is '{}', which is no number in range", key, value));
  return result;
}

std::int64_t Element::integer(std::string_view key) const {
  const double value = number(key);
  if (value != std::floor(value))
    throw Failure(Code::BadValue, span, fmt::format("'{}' must be a whole number", key));
  return static_cast<std::int64_t>(value);
}

const Element* find_property(const Element& owner, std::string_view name) {
  const auto found = std::ranges::find_if(owner.children, [name](const Element& child) {
    return child.kind == "property" && same_word(child.string("name"), name);
  });
  return found == owner.children.end() ? nullptr : &*found;
}

std::string value_of(const Element& property) {
  return property.attributes.contains("value") ? property.string("value") : property.text;
}

Element parse(const Source& source) {
  Diagnostics problems;
  const std::string_view text = source.text();
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos || text[first] != '<') {
    const std::optional<json::Value> json = json::parse(source, problems);
    if (!problems.has_errors()) return from_json(*json, "");
  } else if (check_encoding(source, problems)) {
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (result) return from_xml(document.document_element(), source, 0);
    throw Failure(Code::Syntax, span_at(source, result.offset, 0),
                  fmt::format("invalid XML: {}", result.description()));
  }
  Failure failure(Code::Syntax, span_at(source, 0, 0), "");
  failure.diagnostic = problems.sorted().at(0);
  throw Failure(failure);
}

}  // namespace tilewright::tiled
