#pragma once
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tilewright {

inline constexpr std::size_t kMaxSourceBytes = std::size_t{16} << 20;
/// Levels of brackets, of indentation, or of references from one name to the next.
inline constexpr int kMaxNesting = 256;

/// The text of one input file. Spans point into it, so it neither moves nor copies.
class Source {
 public:
  /// `name` is what diagnostics call the file. A leading UTF-8 byte-order mark is dropped.
  Source(std::string name, std::string text);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string_view text() const { return std::string_view(bytes_).substr(start_); }
  /// The file as it was stored, byte-order mark included.
  [[nodiscard]] std::string_view bytes() const { return bytes_; }

  /// The byte-order mark, or "".
  [[nodiscard]] std::string_view mark() const { return bytes().substr(0, start_); }
  /// What a rewrite ends its lines with: CRLF if the first line does, else LF.
  [[nodiscard]] std::string_view line_end() const {
    return text().substr(line(1).size()).starts_with("\r\n") ? "\r\n" : "\n";
  }

  [[nodiscard]] int line_count() const { return static_cast<int>(line_starts_.size()); }
  /// The line, from 1, that holds byte `offset`. LF, CRLF and a lone CR each end a line.
  [[nodiscard]] int line_of(std::uint32_t offset) const;
  /// A line's text, without its ending.
  [[nodiscard]] std::string_view line(int number) const;

 private:
  std::string name_;
  std::string bytes_;
  std::size_t start_;
  std::vector<std::uint32_t> line_starts_;
};

/// Bytes `begin` up to `end` of a source's text.
struct Span {
  const Source* source = nullptr;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  /// The span of `part`, which must be a view into `source.text()`.
  static Span of(const Source& source, std::string_view part);
  [[nodiscard]] std::string_view text() const { return source->text().substr(begin, end - begin); }
};

}  // namespace tilewright
