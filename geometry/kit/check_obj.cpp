#include "geometry/kit/check_obj.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "grammar/text.hpp"

namespace tilewright {
namespace {

constexpr std::array<std::string_view, 3> kLists{"v", "vt", "vn"};

std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  for (line = trim(line.substr(0, line.find('#'))); !line.empty();
       line = trim(line.substr(words.back().size()))) {
    words.push_back(line.substr(0, line.find_first_of(" \t")));
  }
  return words;
}

template <class T>
bool parse(std::string_view word, T& value) {
  if (word.starts_with('+')) word.remove_prefix(1);
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  return error == std::errc() && end == word.data() + word.size();
}

constexpr const char* kNoNumber = "expected a number below 1e9, with '.' as its decimal mark";

bool is_number(std::string_view word) {
  double value = 0;
  return parse(word, value) && std::abs(value) <= 1e9;
}

class ObjChecker {
 public:
  ObjChecker(const Source& source, Diagnostics& diagnostics) : source_(source), diagnostics_(diagnostics) {}

  bool run() {
    for (int number = 1; number <= source_.line_count() && !diagnostics_.full(); ++number) {
      const std::vector<std::string_view> words = words_of(source_.line(number));
      if (words.empty()) continue;
      const auto list = static_cast<std::size_t>(std::ranges::find(kLists, words[0]) - kLists.begin());
      if (list < kLists.size()) check_numbers(words, list);
      if (words[0] == "f") check_face(words);
      if (const std::string lower = lower_case(words[0]);
          lower != words[0] && (lower == "f" || std::ranges::count(kLists, lower) != 0)) {
        fail(words[0], "OBJ keywords are lower case");
      }
    }
    return valid_;
  }

 private:
  void fail(std::string_view where, std::string message) {
    valid_ = false;
    diagnostics_.report(Code::BadValue, Span::of(source_, where), std::move(message));
  }

  void check_numbers(std::span<const std::string_view> words, std::size_t list) {
    ++counts_.at(list);
    if (const std::size_t wanted = list == 1 ? 1 : 3; words.size() <= wanted)
      fail(words[0], fmt::format("expected {} numbers", wanted));
    for (const std::string_view word : words.subspan(1)) {
      if (!is_number(word)) fail(word, kNoNumber);
    }
  }

  void check_face(std::span<const std::string_view> words) {
    constexpr std::size_t kMostCorners = 255;
    if (words.size() < 4 || words.size() > kMostCorners + 1) fail(words[0], "a face has 3 to 255 corners");
    for (const std::string_view corner : words.subspan(1)) {
      const std::vector<std::string_view> parts = split(corner, '/');
      if (parts.size() > 3) fail(corner, "expected v, v/vt, v//vn or v/vt/vn");
      for (std::size_t list = 0; list < std::min<std::size_t>(parts.size(), 3); ++list) {
        std::int64_t index = 0;
        if (list == 1 && parts.size() == 3 && parts[1].empty()) continue;
        if (parse(parts[list], index) && index != 0 && index <= counts_.at(list) &&
            index >= -counts_.at(list))
          continue;
        fail(corner, fmt::format("'{}' is not one of the {} '{}' lines above", parts[list], counts_.at(list),
                                 kLists.at(list)));
      }
    }
  }

  const Source& source_;
  Diagnostics& diagnostics_;
  std::array<std::int64_t, 3> counts_{};
  bool valid_ = true;
};

}  // namespace

bool check_obj(const Source& source, Diagnostics& diagnostics) {
  return ObjChecker(source, diagnostics).run();
}

void check_mtl(const Source& source, Diagnostics& diagnostics) {
  constexpr std::array<std::string_view, 7> kKeywords{"Kd", "Ke", "d", "Tr", "Ns", "Pr", "Pm"};
  const auto fail = [&](std::string_view where, std::string message) {
    diagnostics.report(Code::BadValue, Span::of(source, where), std::move(message));
  };
  for (int number = 1; number <= source.line_count() && !diagnostics.full(); ++number) {
    const std::vector<std::string_view> words = words_of(source.line(number));
    const auto* keyword = std::ranges::find_if(
        kKeywords, [&](auto each) { return !words.empty() && same_word(each, words[0]); });
    if (keyword == kKeywords.end()) continue;
    if (*keyword != words[0]) fail(words[0], fmt::format("this keyword is spelt '{}'", *keyword));
    if (const std::size_t wanted = keyword->starts_with('K') ? 3 : 1; words.size() <= wanted)
      fail(words[0], wanted == 1 ? "expected a number" : "expected 3 numbers");
    for (const std::string_view word : std::span(words).subspan(1)) {
      if (!is_number(word)) fail(word, kNoNumber);
    }
  }
}

void check_material_names(const Source& obj, const std::set<std::string>& materials,
                          Diagnostics& diagnostics) {
  for (int number = 1; number <= obj.line_count(); ++number) {
    const std::string_view line = trim(obj.line(number));
    if (!line.starts_with("usemtl")) continue;
    const std::string_view name = trim(line.substr(line.find('l') + 1));
    if (!materials.contains(std::string(name)))
      diagnostics.report(Code::IgnoredField, Span::of(obj, name),
                         "the MTL file has no such material, so these faces are grey");
  }
}

}  // namespace tilewright
