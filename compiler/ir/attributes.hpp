#pragma once
#include <array>
#include <tuple>
#include <variant>

#include "compiler/ir/node.hpp"

/// What an operation is told at compile time, as opposed to its operands, which are values at each pixel.
namespace tilewright::ir {

/// Lists a struct's members, so that it can be hashed and printed.
#define TILEWRIGHT_MEMBERS(Struct, ...)                                \
  static constexpr std::string_view kNames = #__VA_ARGS__;             \
  [[nodiscard]] auto members() const { return std::tie(__VA_ARGS__); } \
  bool operator==(const Struct&) const = default

using Pair = std::array<double, 2>;

/// How many columns, rows or frames there are.
struct Extent {
  int count;
  TILEWRIGHT_MEMBERS(Extent, count);
};

struct Rotation {
  int bits;  ///< 1 to 63.
  TILEWRIGHT_MEMBERS(Rotation, bits);
};

struct Table {
  std::vector<double> values;
  TILEWRIGHT_MEMBERS(Table, values);
};

struct Load {
  int dx = 0;  ///< Pixels from the one that is computed.
  int dy = 0;
  Wrap wrap = Wrap::Repeat;
  int channel = 0;
  TILEWRIGHT_MEMBERS(Load, dx, dy, wrap, channel);
};

struct Sampler {
  Wrap wrap;
  bool bilinear;
  TILEWRIGHT_MEMBERS(Sampler, wrap, bilinear);
};

struct Horizon {
  struct Tap {
    int dx;
    int dy;
    double per_length;  ///< 1 over its distance.
    TILEWRIGHT_MEMBERS(Tap, dx, dy, per_length);
  };
  Wrap wrap;
  std::vector<Tap> taps;
  TILEWRIGHT_MEMBERS(Horizon, wrap, taps);
};

/// The cells that 0..1 spans.
struct Lattice {
  int columns;
  int rows;
  TILEWRIGHT_MEMBERS(Lattice, columns, rows);
};

struct Sites {
  Lattice lattice;
  int salt;  ///< Of a site's y.
  TILEWRIGHT_MEMBERS(Sites, lattice, salt);
};

struct SiteBorder {
  Sites sites;
  Pair cell_size;
  double corner_radius;
  TILEWRIGHT_MEMBERS(SiteBorder, sites, cell_size, corner_radius);
};

struct GridNoise {
  Pair cells;
  int octaves;
  bool tiles;
  Pair pixels;  ///< That the cells span.
  TILEWRIGHT_MEMBERS(GridNoise, cells, octaves, tiles, pixels);
};

struct BoxCoverage {
  Pair pixel_size;
  Pair centre;
  Pair half_size;
  double corner_radius;
  double outline;  ///< Its width, or 0 for a filled box.
  TILEWRIGHT_MEMBERS(BoxCoverage, pixel_size, centre, half_size, corner_radius, outline);
};

struct Stripes {
  Pair pixel_size;
  Pair direction;
  double width;
  std::vector<double> colours;  ///< Four channels for each.
  TILEWRIGHT_MEMBERS(Stripes, pixel_size, direction, width, colours);
};

struct Place {
  Pair source_corner;
  Pair source_size;
  Pair corner;
  Pair size;
  Pair canvas_size;
  TILEWRIGHT_MEMBERS(Place, source_corner, source_size, corner, size, canvas_size);
};

/// Each list has an entry for each segment, and their number is a multiple of `kPadding`.
struct Outline {
  static constexpr std::size_t kPadding = 16;

  std::vector<float> from_x, from_y, to_x, to_y;
  bool is_filled;  ///< They make closed rings that do not cross.
  TILEWRIGHT_MEMBERS(Outline, from_x, from_y, to_x, to_y, is_filled);
};

struct Store {
  Format format;
  int width;
  int height;
  TILEWRIGHT_MEMBERS(Store, format, width, height);
};

struct Blur {
  Pair sigma;  ///< In pixels.
  Wrap wrap;
  TILEWRIGHT_MEMBERS(Blur, sigma, wrap);
};

struct BoxBlur {
  Pair size;  ///< In pixels.
  Wrap wrap;
  TILEWRIGHT_MEMBERS(BoxBlur, size, wrap);
};

struct Distance {
  Wrap wrap;
  TILEWRIGHT_MEMBERS(Distance, wrap);
};

struct Islands {
  bool diagonals_connect;
  Wrap wrap;
  TILEWRIGHT_MEMBERS(Islands, diagonals_connect, wrap);
};

struct Unpack {
  bool is_colour;  ///< Decodes sRGB and premultiplies.
  int most_width;
  int most_height;
  TILEWRIGHT_MEMBERS(Unpack, is_colour, most_width, most_height);
};

#undef TILEWRIGHT_MEMBERS

struct Attributes {
  using Variant = std::variant<std::monostate, Extent, Rotation, Table, Load, Sampler, Horizon, Lattice,
                               Sites, SiteBorder, GridNoise, BoxCoverage, Stripes, Place, Outline, Store,
                               Blur, BoxBlur, Distance, Islands, Unpack>;
  Variant value;

  template <class T>
    requires std::is_constructible_v<Variant, T>
  Attributes(T attributes) : value(std::move(attributes)) {}
};

/// What `OpSpec::attributes` holds for an operation that takes a `T`.
template <class T, std::size_t kIndex = 0>
constexpr std::size_t takes() {
  if constexpr (std::is_same_v<T, std::variant_alternative_t<kIndex, Attributes::Variant>>) {
    return kIndex;
  } else {
    return takes<T, kIndex + 1>();
  }
}

/// The attributes of a node, a dispatch or an instruction. Requires: that its operation takes a `T`.
template <class T>
const T& attributes_of(const auto& holder) {
  return std::get<T>(holder.attributes->value);
}

inline SharedAttributes share(Attributes attributes) {
  return std::make_shared<const Attributes>(std::move(attributes));
}

bool suits(Op op, const SharedAttributes& attributes);
std::uint64_t hash_of(const Attributes& attributes);

/// Such as ` {sigma=[2 2] wrap=repeat}`; empty for none.
std::string print(const SharedAttributes& attributes);

}  // namespace tilewright::ir
