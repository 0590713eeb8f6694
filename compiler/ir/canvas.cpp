#include "compiler/ir/canvas.hpp"
#include "compiler/ir/attributes.hpp"

namespace tilewright::ir {

Canvas::Canvas(Builder& builder, int width, int height, Wrap wrap, double scale, int pixelate)
    : builder_(&builder), width_(width), height_(height), wrap_(wrap), scale_(scale), pixelate_(pixelate) {}

Point Canvas::pixel() const {
  return {builder_->make(Op::PixelX, {}, Extent{width_}), builder_->make(Op::PixelY, {}, Extent{height_})};
}

Point Canvas::uv() const {
  const auto centre = [this](Value index, int side) {
    const int middle = pixelate_ / 2;
    if (pixelate_ > 1) index = min(floor(index / pixelate_) * pixelate_ + middle, side - 1);
    return (index + 0.5) / side;
  };
  return {centre(pixel().x, width_), centre(pixel().y, height_)};
}

Value Canvas::store(Format format, const std::vector<Value>& channels) const {
  return builder_->make(Op::Store, channels, Store{format, width_, height_});
}

Value Canvas::plane(Value value) const {
  if (const Node& node = value.node();
      node.op == Op::Load && attributes_of<Load>(node).dx == 0 && attributes_of<Load>(node).dy == 0) {
    const Value image{builder_, node.operands[0]};
    if (image.node().op != Op::Store || attributes_of<Store>(image.node()).format == Format::F32)
      return image;
  }
  return store(Format::F32, {value});
}

Value Canvas::load(Value image, int dx, int dy, int channel) const {
  return builder_->make(Op::Load, {image}, Load{dx, dy, wrap_, channel});
}

Value Canvas::read(Value plane, Point at) const {
  if (at != uv()) return sample(plane, at, wrap_);
  return pixelate_ == 1 ? load(plane) : sample(plane, at, wrap_, false);
}

std::pair<Value, Value> Canvas::extrema(Value value) const {
  const Value both = builder_->make(Op::Extrema, {plane(value)});
  const Value zero = builder_->f32(0);
  return {sample(both, {zero, zero}, Wrap::Clamp, false),
          sample(both, {builder_->f32(1), zero}, Wrap::Clamp, false)};
}

Value sample(Value image, Point at, Wrap wrap, bool bilinear) {
  return image.builder->make(Op::Sample, {image, at.x, at.y}, Sampler{wrap, bilinear});
}

}  // namespace tilewright::ir
