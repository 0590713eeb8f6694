#include "grammar/diagnostic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "grammar/text.hpp"

namespace tilewright {
namespace {

bool starts_code_point(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

int count_code_points(std::string_view text) {
  return static_cast<int>(std::ranges::count_if(text, starts_code_point));
}

}  // namespace

std::string Diagnostic::code_name() const {
  const int number = static_cast<int>(code);
  return is_error() ? fmt::format("PR{:04}", number)
                    : fmt::format("PRW{:04}", number - static_cast<int>(Code::IgnoredField) + 1);
}

std::string Diagnostic::format(bool colour) const {
  const auto paint = [colour](std::string_view style, std::string_view text) {
    return colour ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
  };
  const std::string_view style = is_error() ? "1;31" : "1;33";
  const std::string place = printable(line > 0 ? fmt::format("{}:{}:{}", file, line, column) : file);
  if (one_line) {
    return fmt::format("{}: {}{}\n", paint(style, place), is_error() ? "" : "warning: ",
                       printable(path.empty() ? message : path + ": " + message));
  }
  std::string text = fmt::format(
      "{}: {}\n", paint(style, fmt::format("{}[{}]", is_error() ? "error" : "warning", code_name())),
      paint("1", printable(message)));
  const std::string gutter(std::to_string(line).size(), ' ');
  if (!place.empty()) text += fmt::format("{}{} {}\n", gutter, paint("34", "-->"), place);
  if (line == 0) return text;
  text += fmt::format("{} {}\n", paint("34", fmt::format("{} |", line)), excerpt);
  text += fmt::format("{} {}{}\n", paint("34", gutter + " |"), std::string(mark_offset, ' '),
                      paint(style, std::string(std::max(1, mark_length), '^')));
  return text;
}

Diagnostic diagnostic_at(Code code, Span span, std::string message) {
  constexpr std::size_t kReach = 100;  // bytes shown on each side of the mark's start
  constexpr std::size_t kLongestMessage = 2000;
  if (message.size() > kLongestMessage) message = message.substr(0, kLongestMessage) + "...";
  Diagnostic result{.code = code, .message = std::move(message)};
  if (span.source == nullptr) return result;
  result.file = span.source->name();
  result.line = span.source->line_of(span.begin);
  const std::string_view line = span.source->line(result.line);
  const std::size_t begin =
      std::min<std::size_t>(span.begin - Span::of(*span.source, line).begin, line.size());
  std::size_t first = begin - std::min(begin, kReach);
  std::size_t last = std::min(line.size(), begin + kReach);
  while (first > 0 && !starts_code_point(line[first])) --first;
  while (last < line.size() && last < begin + 2 * kReach && !starts_code_point(line[last])) ++last;
  result.column = count_code_points(line.substr(0, begin)) + 1;
  result.excerpt = printable(line.substr(first, last - first));
  result.mark_offset = count_code_points(line.substr(first, begin - first));
  result.mark_length =
      count_code_points(line.substr(begin, std::min<std::size_t>(span.end - span.begin, last - begin)));
  return result;
}

void Diagnostics::report(Code code, Span span, std::string message) {
  const int held = code < Code::IgnoredField ? errors_ : static_cast<int>(items_.size()) - errors_;
  if (held < kMaxPerKind) add(diagnostic_at(code, span, std::move(message)));
}

void Diagnostics::report_file(Code code, std::string file, std::string message) {
  add(Diagnostic{.code = code, .message = std::move(message), .file = std::move(file)});
}

void Diagnostics::add(Diagnostic diagnostic) {
  const int held = diagnostic.is_error() ? errors_ : static_cast<int>(items_.size()) - errors_;
  if (held >= kMaxPerKind || std::ranges::find(items_, diagnostic) != items_.end()) return;
  errors_ += diagnostic.is_error() ? 1 : 0;
  items_.push_back(std::move(diagnostic));
}

void Diagnostics::add(const Diagnostics& others) {
  for (const Diagnostic& diagnostic : others.items_) add(diagnostic);
}

std::vector<Diagnostic> Diagnostics::sorted() const {
  std::vector<Diagnostic> result = items_;
  std::ranges::stable_sort(result, {},
                           [](const Diagnostic& d) { return std::tie(d.file, d.line, d.column); });
  return result;
}

std::string Diagnostics::format(bool colour) const {
  std::string text;
  for (const Diagnostic& diagnostic : sorted()) text += diagnostic.format(colour);
  if (full()) text += fmt::format("stopped after {} errors\n", kMaxPerKind);
  return text;
}

bool check_encoding(const Source& source, Diagnostics& diagnostics) {
  const std::string_view text = source.text();
  if (text.size() > kMaxSourceBytes) {
    diagnostics.report(Code::Limit, {&source}, "the file is larger than 16 MiB");
    return false;
  }
  const auto good = static_cast<std::uint32_t>(std::min(valid_utf8_prefix(text), text.find('\0')));
  if (good == text.size()) return true;
  diagnostics.report(Code::Syntax, {&source, good, good + 1}, "the file is not UTF-8 text; save it as UTF-8");
  return false;
}

}  // namespace tilewright
