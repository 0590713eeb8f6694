#include "compiler/outline/svg_path.hpp"

#include <fmt/format.h>

#include <charconv>

namespace tilewright::outline {
namespace {

class PathReader {
 public:
  PathReader(std::string_view data, Pen& pen) : data_(data), pen_(pen) {}

  void read() {
    if (!has_one_of("Mm")) throw PathError("a path starts with M", next_);
    while (skip_gaps()) {
      if (!has_one_of("MmLlHhVvCcSsQqTtAaZz"))
        throw PathError("expected a command: M, L, H, V, C, S, Q, T, A or Z", next_);
      const char letter = data_[next_++];
      is_relative_ = letter >= 'a';
      command_ = is_relative_ ? static_cast<char>(letter - 'a' + 'A') : letter;
      draw();
      while (command_ != 'Z' && has_one_of(kNumberStarts)) {
        if (command_ == 'M') command_ = 'L';
        draw();
      }
    }
  }

 private:
  static constexpr std::string_view kNumberStarts = "0123456789+-.";

  /// Returns whether anything is left.
  bool skip_gaps() {
    next_ = std::min(data_.find_first_not_of(" \t\r\n,", next_), data_.size());
    return next_ < data_.size();
  }
  bool has_one_of(std::string_view letters) {
    return skip_gaps() && letters.find(data_[next_]) != std::string_view::npos;
  }

  double number() {
    if (has_one_of(kNumberStarts)) {
      const std::string_view rest = data_.substr(next_ + (data_[next_] == '+' ? 1 : 0));
      double value = 0;
      const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), value);
      if (error == std::errc() && std::isfinite(value)) {
        next_ = end - data_.data();
        return value;
      }
    }
    throw PathError(fmt::format("expected a number for {}", command_), next_);
  }

  bool flag() {
    if (!has_one_of("01")) throw PathError("expected one of an arc's two flags, 0 or 1", next_);
    return data_[next_++] == '1';
  }

  [[nodiscard]] Point origin() const { return is_relative_ ? pen_.at() : Point(); }
  Point pair() { return {number(), number()}; }
  Point point() { return origin() + pair(); }
  /// The mirror image of the last control point, if the last command was one of these.
  [[nodiscard]] Point reflected(std::string_view commands) const {
    return commands.find(previous_) != std::string_view::npos ? 2.0 * pen_.at() - control_ : pen_.at();
  }

  void draw() {
    switch (command_) {
      case 'M': pen_.move(point()); break;
      case 'L': pen_.line(point()); break;
      case 'H': pen_.line({origin().real() + number(), pen_.at().imag()}); break;
      case 'V': pen_.line({pen_.at().real(), origin().imag() + number()}); break;
      case 'C':
      case 'S': {
        const Point first = command_ == 'C' ? point() : reflected("CS");
        control_ = point();
        pen_.cubic(first, control_, point());
        break;
      }
      case 'Q':
      case 'T':
        control_ = command_ == 'Q' ? point() : reflected("QT");
        pen_.quadratic(control_, point());
        break;
      case 'A': {
        const Point radii = pair();
        const double degrees = number();
        const bool is_large = flag();
        const bool is_clockwise = flag();
        pen_.arc(radii, degrees, is_large, is_clockwise, point());
        break;
      }
      default: pen_.close();
    }
    previous_ = command_;
  }

  std::string_view data_;
  Pen& pen_;
  std::size_t next_ = 0;
  char command_ = 'M';
  char previous_ = 'M';
  bool is_relative_ = false;
  Point control_;
};

}  // namespace

void draw_svg_path(std::string_view data, Pen& pen) { PathReader(data, pen).read(); }

}  // namespace tilewright::outline
