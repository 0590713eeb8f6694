#pragma once
#include <limits>

#include "compiler/parameters/parameter.hpp"

/// Parameters as an editor's inspector sees them.
namespace tilewright {

enum class SettingKind : std::uint8_t { Float, Int, Bool, Text, Color };

struct SettingDefinition {
  std::string name, default_text, summary, group;
  SettingKind kind = SettingKind::Float;
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  std::vector<std::string> choices;
};

SettingKind setting_kind(ParameterKind kind);
std::vector<SettingDefinition> settings(std::span<const Parameter> parameters);
/// The inverse of `settings` for every valid list. Throws `Error` for a default of the wrong type.
std::vector<Parameter> declared(std::span<const SettingDefinition> definitions);

}  // namespace tilewright
