#include "compiler/ir/attributes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "grammar/text.hpp"

namespace tilewright::ir {
namespace {

template <class T>
concept HasMembers = requires(const T& value) { value.members(); };

template <class T>
void mix_into(std::uint64_t& hash, const T& value) {
  if constexpr (HasMembers<T>) {
    std::apply([&hash](const auto&... member) { (mix_into(hash, member), ...); }, value.members());
  } else if constexpr (std::ranges::range<T>) {
    for (const auto& item : value) mix_into(hash, item);
  } else if constexpr (std::is_floating_point_v<T>) {
    hash = mixed_hash(hash, std::bit_cast<std::uint64_t>(double{value}));
  } else if constexpr (!std::is_same_v<T, std::monostate>) {
    hash = mixed_hash(hash, static_cast<std::uint64_t>(value));
  }
}

template <class T>
std::string printed(const T& value) {
  std::vector<std::string> parts;
  if constexpr (HasMembers<T>) {
    const std::vector<std::string_view> names = split(T::kNames, ',');
    const auto add = [&](const auto& member) {
      parts.push_back(fmt::format("{}={}", trim(names[parts.size()]), printed(member)));
    };
    std::apply([&add](const auto&... member) { (add(member), ...); }, value.members());
    return fmt::format("{{{}}}", fmt::join(parts, " "));
  } else if constexpr (std::ranges::range<T>) {
    parts.reserve(value.size());
    for (const auto& item : value) parts.push_back(printed(item));
    return fmt::format("[{}]", fmt::join(parts, " "));
  } else if constexpr (std::is_enum_v<T>) {
    return std::string(name_of(value));
  } else if constexpr (std::is_same_v<T, std::monostate>) {
    return "";
  } else {
    return fmt::format("{}", value);
  }
}

}  // namespace

bool Node::operator==(const Node& other) const {
  if (op != other.op || type != other.type || bits != other.bits || operands != other.operands) return false;
  return attributes && other.attributes ? attributes->value == other.attributes->value
                                        : attributes == other.attributes;
}

bool suits(Op op, const SharedAttributes& attributes) {
  return spec_of(op).attributes == (attributes ? attributes->value.index() : 0);
}

std::uint64_t hash_of(const Attributes& attributes) {
  std::uint64_t hash = 0;
  std::visit([&hash](const auto& each) { mix_into(hash, each); }, attributes.value);
  return hash;
}

std::string print(const SharedAttributes& attributes) {
  return attributes ? " " + std::visit([](const auto& each) { return printed(each); }, attributes->value)
                    : "";
}

}  // namespace tilewright::ir
