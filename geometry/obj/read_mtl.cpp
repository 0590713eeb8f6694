// tinyobjloader's own MTL reader cannot tell a value that is 0 from one that is absent, and keeps no places.
#include "geometry/obj/read_mtl.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "geometry/obj/statement.hpp"
#include "grammar/text.hpp"

namespace tilewright::obj {
namespace {

using Words = std::span<const std::string_view>;

struct SlotName {
  std::string_view keyword;
  Slot slot;
  bool is_second_best = false;  ///< It gives way to the slot's other keyword.
  bool is_blenders = false;     ///< Other programs mean something else by it.
};

constexpr std::array kSlotNames{
    SlotName{"map_Kd", Slot::Colour},
    SlotName{"map_d", Slot::Opacity},
    SlotName{"map_Ke", Slot::Emission},
    SlotName{"norm", Slot::Normal},
    SlotName{"map_Bump", Slot::Normal, true},
    SlotName{"bump", Slot::Normal, true},
    SlotName{"map_Pr", Slot::Roughness},
    SlotName{"map_Ns", Slot::Roughness, true, true},
    SlotName{"map_Pm", Slot::Metalness},
    SlotName{"map_refl", Slot::Metalness, true, true},
    SlotName{"refl", Slot::Metalness, true, true},
};

/// Takes up to `most` numbers from the front, but never the last word, which names the file.
std::vector<double> take_numbers(Words& words, std::size_t most) {
  std::vector<double> numbers;
  for (; numbers.size() < most && words.size() > 1; words = words.subspan(1)) {
    const std::optional<double> number = number_in<double>(words[0]);
    if (!number) break;
    numbers.push_back(*number);
  }
  return numbers;
}

/// Takes one option from the front. False if the first word is none, and so starts the file's name.
bool take_option(Words& words, Picture& picture) {
  constexpr std::array<std::string_view, 9> kOneWord{"-clamp", "-imfchan", "-blendu", "-blendv",    "-cc",
                                                     "-type",  "-texres",  "-boost",  "-colorspace"};
  if (words.size() < 3) return false;
  const std::string option = lower_case(words[0]);
  if (std::ranges::count(kOneWord, option) != 0) {
    const std::string value = lower_case(words[1]);
    if (option == "-clamp") picture.placing.clamped = value == "on";
    if (const std::size_t channel = std::string_view("rgbm").find(value); option == "-imfchan" && channel < 4)
      picture.channel = channel;
    words = words.subspan(2);
    return true;
  }
  if (option != "-s" && option != "-o" && option != "-t" && option != "-mm" && option != "-bm") return false;
  words = words.subspan(1);
  const std::vector<double> numbers = take_numbers(words, option == "-bm" ? 1 : option == "-mm" ? 2 : 3);
  for (std::size_t i = 0; i < std::min<std::size_t>(numbers.size(), 2); ++i) {
    if (option == "-s") picture.placing.scale.at(i) = numbers[i];
    if (option == "-o") picture.placing.offset.at(i) = numbers[i];
    if (option == "-bm") picture.strength = numbers[i];
  }
  return true;
}

class MtlReader {
 public:
  MtlReader(const Source& source, Diagnostics& diagnostics)
      : source_(source),
        diagnostics_(diagnostics),
        is_blenders_(trim(source.text().substr(0, 200)).starts_with("# Blender")) {}

  std::vector<Material> run() {
    for_each_statement(source_, diagnostics_, [this](const Statement& statement) {
      if (statement.is("newmtl")) {
        materials_.emplace_back().name = statement.rest;
        return;
      }
      if (materials_.empty()) return;
      read_value(statement, materials_.back());
      read_picture(statement, materials_.back());
    });
    return std::move(materials_);
  }

 private:
  /// One number stands for all three.
  std::array<double, 3> numbers(const Statement& statement, bool is_colour) {
    const std::size_t count = statement.words.size();
    if (count == 0 || (is_colour && count == 2)) {
      diagnostics_.report(Code::BadValue, Span::of(source_, statement.keyword),
                          is_colour ? "expected 1 or 3 numbers" : "expected a number");
      return {};
    }
    std::vector<double> values;
    for (const std::string_view word : statement.words) {
      const std::optional<double> value = number_in<double>(word);
      if (!value) diagnostics_.report(Code::BadValue, Span::of(source_, word), kNoNumber);
      values.push_back(std::max(0.0, value.value_or(0)));
    }
    values.resize(3, values[0]);
    return {values[0], values[1], values[2]};
  }

  void read_value(const Statement& statement, Material& material) {
    const auto unit = [&](double most = 1) { return std::min(1.0, numbers(statement, false)[0] / most); };
    if (statement.is("Kd")) material.colour = numbers(statement, true);
    if (statement.is("Ke")) material.emission = numbers(statement, true);
    if (statement.is("d")) material.opacity = unit();
    if (statement.is("Tr")) material.opacity = material.opacity.value_or(1 - unit());
    if (statement.is("Pm")) material.metalness = unit();
    if (statement.is("Pr")) material.roughness = unit();
    // Blender writes Ns as 1000 (1 - roughness)^2.
    if (statement.is("Ns")) material.roughness = material.roughness.value_or(1 - std::sqrt(unit(1000)));
  }

  void read_picture(const Statement& statement, Material& material) {
    const auto* name =
        std::ranges::find_if(kSlotNames, [&](const SlotName& each) { return statement.is(each.keyword); });
    if (statement.words.empty()) return;
    if (name == kSlotNames.end() || (name->is_blenders && !is_blenders_)) {
      // `map_Ka` only repeats the colour, for light that comes from all round.
      const bool is_picture = name != kSlotNames.end() || statement.is("disp") || statement.is("decal") ||
                              (lower_case(statement.keyword).starts_with("map_") && !statement.is("map_Ka"));
      if (is_picture) material.unused.push_back(Span::of(source_, statement.keyword));
      return;
    }
    if (name->is_second_best && material.pictures.contains(name->slot)) return;
    Picture picture;
    Words words = statement.words;
    while (take_option(words, picture)) {
    }
    const Span first = Span::of(source_, words[0]);
    const std::string_view line = source_.line(source_.line_of(first.begin));
    picture.path = Span::of(source_, trim(line.substr(words[0].data() - line.data())));
    material.pictures[name->slot] = picture;
  }

  const Source& source_;
  Diagnostics& diagnostics_;
  bool is_blenders_;
  std::vector<Material> materials_;
};

}  // namespace

std::vector<Material> read_mtl(const Source& source, Diagnostics& diagnostics) {
  return MtlReader(source, diagnostics).run();
}

}  // namespace tilewright::obj
