#pragma once
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "grammar/source.hpp"

namespace tilewright {

/// Stable causes. Errors print as PR0001 onwards and warnings as PRW0001 onwards, in this order.
enum class Code : std::uint8_t {
  Syntax = 1,
  Root,
  Missing,
  Duplicate,
  Unknown,
  BadValue,
  Conflict,
  Unresolved,
  Cycle,
  Limit,
  Io,
  IgnoredField = 101,
  Clamped,
  CannotTile,
  NegativeBase,
  EqualFields,
  ScaleRounded,
  AboveCoverage,
  TooManyLights,
  Unreachable,
};

/// One problem. It owns its text, so it may outlive the source.
struct Diagnostic {
  Code code = Code::Syntax;
  std::string message;
  std::string file;
  int line = 0;         ///< From 1; 0 when the problem concerns the whole file.
  int column = 0;       ///< From 1: code points in a recipe, bytes in a JSON file.
  std::string excerpt;  ///< The source line, shortened when it is long.
  int mark_offset = 0;  ///< Code points of `excerpt` before the marked part.
  int mark_length = 0;
  bool one_line = false;  ///< JSON formats print as `file:line:column: path: message`.
  std::string path;       ///< Where in a JSON document, such as `layers[2].radius`.
  std::string node;       ///< The graph node to blame, if there is one,
  std::string port;       ///< and its port or setting.

  [[nodiscard]] bool is_error() const { return code < Code::IgnoredField; }
  [[nodiscard]] std::string code_name() const;
  /// The text for a terminal, ending in a newline; `colour` adds ANSI escapes.
  [[nodiscard]] std::string format(bool colour = false) const;
  bool operator==(const Diagnostic&) const = default;
};

Diagnostic diagnostic_at(Code code, Span span, std::string message);

/// Collects problems. A repeat is dropped, and so is everything past `kMaxPerKind` errors or warnings.
class Diagnostics {
 public:
  static constexpr int kMaxPerKind = 1000;

  void report(Code code, Span span, std::string message);
  void report_file(Code code, std::string file, std::string message);
  void add(Diagnostic diagnostic);
  void add(const Diagnostics& others);

  [[nodiscard]] bool has_errors() const { return errors_ > 0; }
  /// True once further errors would be dropped, so that callers can skip costly messages.
  [[nodiscard]] bool full() const { return errors_ >= kMaxPerKind; }
  /// By file, then by position.
  [[nodiscard]] std::vector<Diagnostic> sorted() const;
  [[nodiscard]] std::string format(bool colour = false) const;

 private:
  std::vector<Diagnostic> items_;
  int errors_ = 0;
};

/// Reports a source that is past the size limit or is not UTF-8, and returns false for it.
bool check_encoding(const Source& source, Diagnostics& diagnostics);

/// A failure with no place in a source text: an unreadable file, a damaged image, a full disk.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace tilewright
