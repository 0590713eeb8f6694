#include "compiler/parameters/parameter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "compiler/colour/colour.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

bool is_reserved(std::string_view name) {
  return std::ranges::any_of(split("U V Radius Angle Id true false", ' '),
                             [name](std::string_view word) { return same_word(word, name); });
}

std::vector<ParameterProblem> value_problems(const Parameter& p, std::string_view what) {
  std::vector<ParameterProblem> problems;
  const bool ordered = !p.range || (*p.range)[0] <= (*p.range)[1];
  const bool finite = std::isfinite(static_cast<float>(std::clamp(p.number, -1e39, 1e39)));
  if (!finite)
    problems.push_back({ParameterProblem::Kind::BadValue, fmt::format("the {} is not finite", what)});
  if (!ordered)
    problems.push_back({ParameterProblem::Kind::BadRange, "the range's minimum is above its maximum"});
  if (p.is_numeric() && finite && ordered && p.range &&
      (p.number < (*p.range)[0] || p.number > (*p.range)[1])) {
    problems.push_back(
        {ParameterProblem::Kind::BadValue,
         fmt::format("the {} {} is outside the range [{}]", what, p.number, fmt::join(*p.range, ", "))});
  }
  if (p.kind == ParameterKind::Name && !p.choices.empty() &&
      std::ranges::none_of(p.choices, [&](const std::string& c) { return same_word(c, p.text); })) {
    problems.push_back({ParameterProblem::Kind::BadValue, fmt::format("the {} '{}' is not one of {}", what,
                                                                      p.text, fmt::join(p.choices, ", "))});
  }
  if (p.kind == ParameterKind::Integer && finite && p.number != std::floor(p.number))
    problems.push_back(
        {ParameterProblem::Kind::BadValue, fmt::format("the {} {} is not a whole number", what, p.number)});
  if (p.kind == ParameterKind::Name && p.choices.empty())
    problems.push_back({ParameterProblem::Kind::NoChoices, "a name parameter needs choices"});
  return problems;
}

}  // namespace

std::string_view name_of(ParameterKind kind) {
  return std::array{"scalar", "integer", "boolean", "name", "color"}.at(static_cast<std::size_t>(kind));
}

std::string Parameter::value_text() const {
  return kind == ParameterKind::Boolean ? (number != 0 ? "true" : "false")
         : is_numeric()                 ? fmt::format("{}", number)
                                        : text;
}

std::vector<ParameterProblem> check(const Parameter& parameter) {
  std::vector<ParameterProblem> problems = value_problems(parameter, "default");
  const std::string_view bad_name = parameter.name.empty()           ? "the name is empty"
                                    : !is_identifier(parameter.name) ? "the name is not an identifier"
                                    : is_reserved(parameter.name)    ? "the name is reserved"
                                                                     : "";
  if (!bad_name.empty())
    problems.insert(problems.begin(), {ParameterProblem::Kind::BadName, std::string(bad_name)});
  for (ParameterProblem& problem : problems)
    problem.message = fmt::format("parameter '{}': {}", parameter.name, problem.message);
  return problems;
}

std::vector<std::string> check(std::span<const Parameter> parameters) {
  std::vector<std::string> problems;
  std::set<std::string> names;
  for (const Parameter& parameter : parameters) {
    if (is_identifier(parameter.name) && !names.insert(lower_case(parameter.name)).second) {
      problems.push_back(fmt::format("parameter '{}': the name is a duplicate", parameter.name));
    }
    for (const ParameterProblem& problem : check(parameter)) problems.push_back(problem.message);
  }
  return problems;
}

std::string parse_value(Parameter& parameter, std::string_view text) {
  const auto refusal = [text](std::string_view wanted) {
    return fmt::format("'{}' is not {}", text, wanted);
  };
  switch (parameter.kind) {
    case ParameterKind::Name: {
      const auto choice = std::ranges::find_if(parameter.choices,
                                               [text](const std::string& c) { return same_word(c, text); });
      parameter.text = choice != parameter.choices.end() && std::ranges::count(parameter.choices, text) == 0
                           ? *choice
                           : text;
      return "";
    }
    case ParameterKind::Color: {
      const std::optional<Rgba8> colour =
          text.starts_with('#') ? parse_hex(text.substr(1)) : colour_named(text);
      parameter.text = to_hex(colour.value_or(Rgba8{}));
      return colour ? "" : refusal("a colour");
    }
    case ParameterKind::Boolean:
      parameter.number = same_word(text, "true") || text == "1" ? 1 : 0;
      return parameter.number != 0 || same_word(text, "false") || text == "0" ? "" : refusal("true or false");
    default: {
      const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), parameter.number);
      return error == std::errc() && end == text.data() + text.size() ? "" : refusal("a number");
    }
  }
}

const Parameter* find_parameter(std::span<const Parameter> parameters, std::string_view name) {
  const auto found =
      std::ranges::find_if(parameters, [name](const Parameter& p) { return same_word(p.name, name); });
  return found == parameters.end() ? nullptr : &*found;
}

std::vector<Parameter> overridden(std::vector<Parameter> parameters, std::span<const Override> overrides,
                                  Diagnostics& diagnostics) {
  for (const Override& entry : overrides) {
    const Parameter* found = find_parameter(parameters, entry.name);
    if (found == nullptr) {
      std::vector<std::string_view> names;
      names.reserve(parameters.size());
      for (const Parameter& parameter : parameters) names.emplace_back(parameter.name);
      diagnostics.report(
          Code::Unresolved, entry.name_span,
          fmt::format("there is no parameter '{}'{}", entry.name, did_you_mean(entry.name, names)));
      continue;
    }
    Parameter changed = *found;
    std::string problem = parse_value(changed, entry.text);
    if (const std::vector<ParameterProblem> others = value_problems(changed, "value");
        problem.empty() && !others.empty())
      problem = others[0].message;
    if (problem.empty()) {
      parameters[found - parameters.data()] = std::move(changed);
    } else {
      diagnostics.report(Code::BadValue, entry.span,
                         fmt::format("cannot set '{}': {}", changed.name, problem));
    }
  }
  return parameters;
}

}  // namespace tilewright
