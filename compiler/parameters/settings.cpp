#include "compiler/parameters/settings.hpp"

#include <cmath>
#include <tuple>

namespace tilewright {

SettingKind setting_kind(ParameterKind kind) { return static_cast<SettingKind>(kind); }

std::vector<SettingDefinition> settings(std::span<const Parameter> parameters) {
  std::vector<SettingDefinition> definitions;
  for (const Parameter& p : parameters) {
    SettingDefinition& setting = definitions.emplace_back(
        SettingDefinition{p.name, p.value_text(), p.summary, p.group, setting_kind(p.kind)});
    setting.choices = p.choices;
    if (p.range) {
      setting.min = (*p.range)[0];
      setting.max = (*p.range)[1];
    }
  }
  return definitions;
}

std::vector<Parameter> declared(std::span<const SettingDefinition> definitions) {
  std::vector<Parameter> parameters;
  for (const SettingDefinition& s : definitions) {
    Parameter& parameter = parameters.emplace_back(Parameter{
        .name = s.name, .kind = static_cast<ParameterKind>(s.kind), .group = s.group, .summary = s.summary});
    if (const std::string problem = parse_value(parameter, s.default_text); !problem.empty())
      throw Error("setting '" + s.name + "': " + problem);
    parameter.choices = s.choices;
    if (std::isfinite(s.min) || std::isfinite(s.max)) parameter.range = {s.min, s.max};
  }
  return parameters;
}

}  // namespace tilewright
