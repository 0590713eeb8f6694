#include "compiler/json/entry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "grammar/text.hpp"

namespace tilewright {

std::string shortest(float number) {
  const bool plain = number == 0 || (std::abs(number) >= 1e-4F && std::abs(number) < 1e6F);
  std::array<char, 64> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number,
                                     plain ? std::chars_format::fixed : std::chars_format::scientific)
                           .ptr};
}

std::string name_problem(std::string_view name) {
  if (name.empty() || name.size() > 64)
    return fmt::format("name {} must be 1-64 characters", json::quoted(name));
  if (name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string_view::npos &&
      name[0] != '_' && name[0] != '-')
    return "";
  return fmt::format("name {} may only contain a-z, 0-9, '_' and '-' (not first)", json::quoted(name));
}

bool check_header(const Entry& root, std::string_view key, std::string_view header) {
  if (!root.is(json::Kind::Object)) {
    root.error("source must be a JSON object", Code::Root);
  } else if (root[key].absent()) {
    root.error(fmt::format(R"(missing "{}" header (want "{}"))", key, header), Code::Root);
  } else if (const std::string& found = root[key].value()->text; found != header) {
    root[key].error(fmt::format(R"(header is {}, want "{}")", json::quoted(found), header), Code::Root);
  } else {
    return true;
  }
  return false;
}

Entry Entry::operator[](std::string_view key) const {
  Entry member = *this;
  member.path_.append(path_.empty() ? "" : ".").append(key);
  if (!node_.empty() && port_.empty()) member.port_ = key;
  member.is_item_ = false;
  member.value_ = nullptr;
  if (!is(json::Kind::Object)) return member;
  if (const auto found = std::ranges::find(value_->items, key, &json::Value::key);
      found != value_->items.end()) {
    member.value_ = &*found;
    member.span_ = found->span;
  }
  return member;
}

Entry Entry::at(std::size_t index) const {
  Entry item = *this;
  item.value_ = &value_->items.at(index);
  item.span_ = item.value_->span;
  item.is_item_ = is(json::Kind::Array);
  item.path_ += is(json::Kind::Array) ? fmt::format("[{}]", index)
                                      : fmt::format("{}{}", path_.empty() ? "" : ".", item.key());
  if (!node_.empty() && port_.empty()) item.port_ = item.key();
  return item;
}

Entry Entry::in_node(std::string node) const {
  Entry entry = *this;
  entry.node_ = std::move(node);
  return entry;
}

Entry Entry::reporting_to(Diagnostics& diagnostics) const {
  Entry entry = *this;
  entry.diagnostics_ = &diagnostics;
  return entry;
}

std::nullopt_t Entry::error(std::string message, Code code) const {
  if (diagnostics_->full()) return std::nullopt;
  Diagnostic diagnostic = json::problem_at(code, span_, path_, std::move(message));
  diagnostic.node = node_;
  diagnostic.port = port_;
  diagnostics_->add(std::move(diagnostic));
  return std::nullopt;
}

void Entry::error_at_key(std::string message) const {
  Entry at_key = *this;
  at_key.span_ = value_->key_span;
  at_key.error(std::move(message), Code::Unknown);
}

bool Entry::require(std::string message) const {
  if (absent()) error(std::move(message), Code::Missing);
  return !absent();
}

bool Entry::expect(json::Kind kind, std::string_view wanted) const {
  constexpr std::array kNames{"null", "a boolean", "a number", "a string", "an array", "an object"};
  if (!absent() && !is(kind))
    error(fmt::format("want {}, got {}", wanted, kNames.at(static_cast<std::size_t>(value_->kind))));
  return is(kind);
}

bool Entry::object_of(std::string_view keys) const {
  if (!expect(json::Kind::Object, "an object")) return false;
  const std::vector<std::string_view> known = split(keys, ' ');
  for (std::size_t i = 0; i < value_->items.size() && !diagnostics_->full(); ++i) {
    const std::string& key = value_->items[i].key;
    if (key.empty() || std::ranges::count(known, key) == 0)
      at(i).error_at_key("unknown field" + did_you_mean(key, known));
  }
  return true;
}

std::optional<std::vector<Entry>> Entry::children(json::Kind kind, std::string_view wanted) const {
  if (!expect(kind, wanted)) return std::nullopt;
  std::vector<Entry> list;
  list.reserve(value_->items.size());
  for (std::size_t i = 0; i < value_->items.size(); ++i) list.push_back(at(i));
  return list;
}

std::optional<std::vector<Entry>> Entry::items() const { return children(json::Kind::Array, "an array"); }
std::optional<std::vector<Entry>> Entry::members() const { return children(json::Kind::Object, "an object"); }

std::optional<bool> Entry::flag() const {
  return expect(json::Kind::Bool, "true or false") ? std::optional(span_.text() == "true") : std::nullopt;
}
std::optional<std::string> Entry::text() const {
  return expect(json::Kind::String, "a string") ? std::optional(value_->text) : std::nullopt;
}

template <class T>
std::optional<T> Entry::parse_number(std::string_view wanted) const {
  if (!expect(json::Kind::Number, wanted)) return std::nullopt;
  const std::string_view digits = span_.text();
  T number{};
  const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  const bool underflows = std::is_floating_point_v<T> && lower_case(digits).find("e-") != std::string::npos;
  if ((problem == std::errc() || underflows) && end == digits.data() + digits.size()) return number;
  return error(fmt::format("want {}, got {}", wanted, digits));
}

std::optional<std::int64_t> Entry::integer(std::int64_t least, std::int64_t most) const {
  const std::optional<std::int64_t> number = parse_number<std::int64_t>("an integer");
  return !number || (*number >= least && *number <= most)
             ? number
             : error(fmt::format("{} out of range [{}, {}]", *number, least, most));
}

std::optional<double> Entry::wide_number() const { return parse_number<double>("a number"); }
std::optional<float> Entry::number() const { return parse_number<float>("a number"); }

std::optional<float> Entry::number(float least, float most) const {
  const std::optional<float> found = number();
  if (!found || (*found >= least && *found <= most)) return found;
  if (std::isinf(most))
    return error(fmt::format("must be a number >= {}, got {}", shortest(least), shortest(*found)));
  return error(fmt::format("{} out of range [{}, {}]", shortest(*found), shortest(least), shortest(most)));
}

std::optional<float> Entry::positive() const {
  const std::optional<float> found = number();
  return !found || *found > 0 ? found : error("must be a positive number, got " + shortest(*found));
}

std::optional<Rgba8> Entry::colour() const {
  const std::optional<std::string> hex = text();
  if (!hex) return std::nullopt;
  if (hex->empty()) return error("empty color (want #RRGGBB or #RRGGBBAA)");
  if (!hex->starts_with('#') || (hex->size() != 7 && hex->size() != 9))
    return error(fmt::format("color {}: want #RRGGBB or #RRGGBBAA", json::quoted(*hex)));
  const std::optional<Rgba8> parsed = parse_hex(std::string_view(*hex).substr(1));
  return parsed ? parsed : error(fmt::format("color {}: invalid hex digits", json::quoted(*hex)));
}

std::optional<int> Entry::choice(std::string_view choices) const {
  const std::string word = text().value_or("");
  if (word.empty()) return std::nullopt;
  const std::vector<std::string_view> list = split(choices, ' ');
  const auto index = static_cast<int>(std::ranges::find(list, word) - list.begin());
  if (index < std::ssize(list)) return index;
  return error(fmt::format("unknown value {} (want one of [{}])", json::quoted(word), choices));
}

std::optional<std::string> Entry::name() const {
  const std::optional<std::string> word = text();
  const std::string problem = word ? name_problem(*word) : "";
  return problem.empty() ? word : error(problem);
}

}  // namespace tilewright
