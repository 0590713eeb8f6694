#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "grammar/diagnostic.hpp"

namespace tilewright {

enum class ParameterKind : std::uint8_t { Scalar, Integer, Boolean, Name, Color };

inline constexpr std::size_t kMostParameters = 1024;

/// A knob of a recipe or a graph.
struct Parameter {
  std::string name;
  ParameterKind kind = ParameterKind::Scalar;
  double number = 0;  ///< The value of the three numeric kinds; a boolean is 0 or 1.
  std::string text;   ///< The value of a Name, or a Color's as `#rrggbb`.
  std::optional<std::array<double, 2>> range;
  std::vector<std::string> choices;
  std::string group;
  std::string summary;

  [[nodiscard]] bool is_numeric() const { return kind <= ParameterKind::Boolean; }
  /// The value as an override would spell it.
  [[nodiscard]] std::string value_text() const;
  bool operator==(const Parameter&) const = default;
};

std::string_view name_of(ParameterKind kind);

/// A value for a parameter, with the places to report a bad name or a bad value at.
struct Override {
  std::string name;
  std::string text;
  Span name_span;
  Span span;
};

struct ParameterProblem {
  enum class Kind : std::uint8_t { BadName, BadValue, BadRange, NoChoices };
  Kind kind;
  std::string message;
};

/// What is wrong with one parameter, a duplicate name aside.
std::vector<ParameterProblem> check(const Parameter& parameter);
/// One message for each problem, in order.
std::vector<std::string> check(std::span<const Parameter> parameters);

/// Reads `text` into the parameter's value, and returns why it is of the wrong type, or "".
std::string parse_value(Parameter& parameter, std::string_view text);

/// The parameters with their overridden values. An override that is unknown, mistyped or out of range is
/// reported and left out; none is ever clamped.
std::vector<Parameter> overridden(std::vector<Parameter> parameters, std::span<const Override> overrides,
                                  Diagnostics& diagnostics);

const Parameter* find_parameter(std::span<const Parameter> parameters, std::string_view name);

}  // namespace tilewright
