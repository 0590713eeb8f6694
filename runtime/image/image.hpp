#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "compiler/ir/op.hpp"

namespace tilewright {

using ir::Format;
using ir::Wrap;

/// Uninitialised memory, aligned for any vector. The process keeps up to 64 MiB of freed ones for reuse.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(std::size_t bytes);
  template <class T = std::uint8_t>
  [[nodiscard]] T* data() const {
    return static_cast<T*>(memory_.get());
  }

 private:
  struct Free {
    std::size_t size;
    void operator()(void* memory) const;
  };
  std::unique_ptr<void, Free> memory_;
};

/// What the numbers of an 8-bit image stand for.
enum class Encoding : std::uint8_t { Linear, Srgb };

enum class Alpha : std::uint8_t {
  Opaque,
  Cutout,  ///< Each texel is wholly there or wholly clear.
  Blend,
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  bool operator==(const Rect&) const = default;
};

/// Texels in rows from the top, with no padding. A new image's texels are uninitialised.
class Image {
 public:
  Image() = default;
  Image(Format format, int width, int height);
  static Image zeroed(Format format, int width, int height);

  [[nodiscard]] Format format() const { return format_; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] bool empty() const { return width_ == 0; }
  [[nodiscard]] std::size_t row_bytes() const {
    return static_cast<std::size_t>(width_) * texel_bytes(format_);
  }
  [[nodiscard]] std::span<std::uint8_t> bytes() { return {buffer_.data(), row_bytes() * height_}; }
  [[nodiscard]] std::span<const std::uint8_t> bytes() const {
    return {buffer_.data(), row_bytes() * height_};
  }

  template <class T = std::uint8_t>
  [[nodiscard]] T* row(int y) {
    return buffer_.data<T>() + row_bytes() / sizeof(T) * y;
  }
  template <class T = std::uint8_t>
  [[nodiscard]] const T* row(int y) const {
    return buffer_.data<T>() + row_bytes() / sizeof(T) * y;
  }

  /// Requires: the format is Rgba8.
  [[nodiscard]] auto texels() { return std::span(row<std::array<std::uint8_t, 4>>(0), bytes().size() / 4); }
  [[nodiscard]] auto texels() const {
    return std::span(row<std::array<std::uint8_t, 4>>(0), bytes().size() / 4);
  }

  /// A texel of any format as 8-bit RGBA. Grey fills the three colours, and a missing alpha is 255.
  [[nodiscard]] std::array<std::uint8_t, 4> rgba(int x, int y) const;

  [[nodiscard]] Image crop(Rect area) const;
  [[nodiscard]] Image copy() const { return crop({0, 0, width_, height_}); }
  [[nodiscard]] Image to_rgba8() const;
  /// Requires: the same format, and that `source` fits at (x, y).
  void paste(const Image& source, int x, int y);

  bool operator==(const Image& other) const;

 private:
  Format format_ = Format::Rgba8;
  int width_ = 0;
  int height_ = 0;
  Buffer buffer_;
};

/// The texel that index `i` reads along an axis of `size` texels. `wrap` is the way of that axis.
inline int wrap_index(int i, int size, Wrap wrap) {
  if (i >= 0 && i < size) return i;
  if (wrap == Wrap::Clamp) return i < 0 ? 0 : size - 1;
  const int period = wrap == Wrap::Mirror ? 2 * size : size;
  const int folded = (i % period + period) % period;
  return folded < size ? folded : period - 1 - folded;
}

}  // namespace tilewright
