#include "compiler/schema/schema.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "grammar/text.hpp"

namespace tilewright::schema {

const FieldSpec* BlockSpec::field(std::string_view key) const {
  const auto found = std::ranges::find_if(fields, [key](const FieldSpec& spec) {
    return same_word(spec.name, key) || same_word(spec.synonym, key);
  });
  return found == fields.end() ? nullptr : &*found;
}

const BlockSpec* BlockSpec::child(std::string_view written) const {
  for (const ChildSpec& group : children) {
    for (const BlockSpec* spec : group.kinds) {
      if (same_word(spec->word(), written)) return spec;
    }
  }
  return nullptr;
}

AnyKey::AnyKey(const FieldSpec& spec) : name(spec.name), type(spec.type), choices(spec.choices) {}

FieldSpec field(AnyKey key, FieldSpec details) {
  details.name = key.name;
  details.type = key.type;
  if (!key.choices.empty()) details.choices = key.choices;
  return details;
}

FieldSpec field(AnyKey key, std::string_view fallback, std::string_view doc, Bounds bounds) {
  return field(key, {.fallback = fallback, .doc = doc, .bounds = bounds});
}

FieldSpec only_with(Condition condition, FieldSpec spec) {
  spec.only_with = condition;
  return spec;
}

std::string describe(const Condition& condition) {
  const std::string field = condition.block.empty()
                                ? fmt::format("'{}'", condition.field)
                                : fmt::format("the {}'s '{}'", condition.block, condition.field);
  if (!condition.choices.empty())
    return fmt::format("{} is {}", field, fmt::join(words(condition.choices), " or "));
  return condition.above == 0 ? field + " is not 0" : fmt::format("{} is above {}", field, condition.above);
}

std::vector<std::string_view> words(std::string_view list) {
  return list.empty() ? std::vector<std::string_view>() : split(list, ' ');
}

std::optional<int> index_of_choice(std::string_view choices, std::string_view word) {
  int index = 0;
  for (const std::string_view choice : words(choices)) {
    if (std::ranges::any_of(split(choice, '='),
                            [word](std::string_view one) { return same_word(one, word); }))
      return index;
    ++index;
  }
  return std::nullopt;
}

std::optional<std::string_view> match_choice(std::string_view choices, std::string_view word) {
  const std::optional<int> index = index_of_choice(choices, word);
  return index ? std::optional(split(words(choices)[*index], '=')[0]) : std::nullopt;
}

std::vector<FieldSpec> join(std::vector<FieldSpec> first, const std::vector<FieldSpec>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::span<const BlockSpec* const> roots() {
  static const std::array kRoots{&tile(), &material(), &sdf(), &map(), &library(), &export_root()};
  return kRoots;
}

}  // namespace tilewright::schema
