#pragma once
#include "compiler/world/map_spec.hpp"

namespace tilewright {

struct LockSpec {
  std::optional<Located<std::string>> gate;  ///< The character of a Symbol, as is the key.
  std::optional<Located<std::string>> key;
  std::optional<Located<std::string>> key_in;
};

struct RoomRuleSpec {
  std::string name;
  Span span;
  Located<std::vector<std::string>> maps;
  std::vector<Override> settings;
  CellPair count{1, 1};
  std::optional<Located<std::string>> farthest_from;
  std::optional<LockSpec> lock;
};

/// A Generate as it is written. After an error in it, a part that is required may be absent.
struct GenerateSpec {
  Span span;
  CellPair size{};
  int storeys = 1;
  Located<double> storey_height;
  std::optional<Located<std::string>> stairs;
  double loops = 0;
  std::optional<Located<std::string>> door;
  std::optional<Located<std::string>> reward;
  std::vector<RoomRuleSpec> rooms;
};

bool has_generate(const Asset& asset);

/// Requires: it has one.
GenerateSpec generate_spec(const Asset& map);

}  // namespace tilewright
