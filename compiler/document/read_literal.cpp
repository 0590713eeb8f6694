// Values that are fixed when the recipe is compiled.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "compiler/document/scope.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

using syntax::Expr;
using Kind = Expr::Kind;

std::optional<double> read_digits(const Expr& expr, const Scope& scope) {
  double value = 0;
  const std::string_view text = expr.text();
  const bool parsed = std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc();
  if (parsed && value <= std::numeric_limits<float>::max()) return value;
  return scope.expected(expr, "a number that a 32-bit float can hold");
}

}  // namespace

std::optional<double> read_number(const Expr& expr, const Scope& scope) {
  if (expr.kind == Kind::Number) return read_digits(expr, scope);
  if (expr.kind == Kind::List) return scope.expected(expr, "one number; the decimal mark is '.'");
  if (expr.kind != Kind::Signed) return scope.expected(expr, "a number");
  const std::optional<double> value = read_number(expr.operands[0], scope);
  return value && expr.text().starts_with('-') ? -*value : value;
}

std::optional<std::uint64_t> read_unsigned(const Expr& expr, const Scope& scope) {
  std::uint64_t value = 0;
  const std::string_view text = expr.text();
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size()) return value;
  return scope.expected(expr, "a whole number from 0 to 18446744073709551615");
}

std::optional<std::array<double, 3>> read_vector(const Expr& expr, std::size_t size, bool integers, const Scope& scope) {
  const bool whole = is_call_of(expr, fmt::format("I{}", size));
  if ((!whole && (integers || !is_call_of(expr, fmt::format("F{}", size)))) || expr.operands.size() != size + 1) {
    return scope.expected(expr, fmt::format("{}{}({})", integers ? 'I' : 'F', size, size == 2 ? "x, y" : "x, y, z"));
  }
  std::array<double, 3> numbers{};
  bool valid = true;
  for (std::size_t i = 0; i < size; ++i) {
    std::optional<double> number = read_number(expr.operands[i + 1], scope);
    if (number && whole && (*number != std::floor(*number) || (integers && *number < 1))) {
      number = scope.expected(expr.operands[i + 1], "a positive whole number");
    }
    valid = valid && number;
    numbers.at(i) = number.value_or(0);
  }
  return valid ? std::optional(numbers) : std::nullopt;
}

std::optional<Rgba8> read_colour(const Expr& expr, const Scope& scope) {
  if (is_call_of(expr, "F3")) {
    const auto rgb = read_vector(expr, 3, false, scope);
    if (!rgb) return std::nullopt;
    if (std::ranges::min(*rgb) < 0 || std::ranges::max(*rgb) > 1) return scope.expected(expr, "channels from 0 to 1");
    return Rgba8{to_byte((*rgb)[0]), to_byte((*rgb)[1]), to_byte((*rgb)[2]), 255};
  }
  const std::string text = expr.unquoted();
  if (const auto colour = text.starts_with('#') ? parse_hex(std::string_view(text).substr(1)) : colour_named(text)) return colour;
  std::vector<std::string_view> names;
  for (const NamedColour& named : named_colours()) names.push_back(named.name);
  return scope.expected(expr, "a colour: #RRGGBB, #RRGGBBAA, F3(r, g, b) or a colour's name" + did_you_mean(text, names));
}

}  // namespace tilewright
