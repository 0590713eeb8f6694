#include "compiler/channels/picture.hpp"
#include "compiler/ir/attributes.hpp"

#include <algorithm>

namespace tilewright {

using ir::Value;

Picture::Picture(Value image, bool colour, bool bilinear, ir::Wrap wrap, std::array<double, 2> most)
    : colour_(colour), bilinear_(bilinear), wrap_(wrap) {
  const auto side = [bilinear](double texels) {
    return bilinear ? static_cast<int>(std::clamp<double>(std::ceil(texels), 1, kMaxSide)) : kMaxSide;
  };
  planes_ = image.builder->make(ir::Op::Unpack, {image}, ir::Unpack{colour, side(most[0]), side(most[1])});
}

Colour Picture::at(ir::Point position) const {
  const auto channel = [&](ir::Id c) { return sample(planes_.result(c), position, wrap_, bilinear_); };
  const Colour stored{channel(0), channel(1), channel(2), channel(3)};
  return colour_ ? unpremultiplied(stored) : stored;
}

Colour premultiplied(const Colour& colour) {
  return colour.map([&](Value channel) { return channel * colour.a; });
}

Colour unpremultiplied(const Colour& colour) {
  return colour.map([&](Value channel) { return divide(channel, colour.a); });
}

}  // namespace tilewright
