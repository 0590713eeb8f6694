#include "runtime/maps/alpha.hpp"

#include <algorithm>
#include <vector>

#include "compiler/colour/colour.hpp"

namespace tilewright {
namespace {

/// Spreads colour outwards one ring of texels at a time.
class Bleeder {
 public:
  Bleeder(Image& image, Wrap wrap)
      : width_(image.width()),
        height_(image.height()),
        wrap_(wrap),
        texels_(image.texels()),
        states_(texels_.size()) {}

  bool run() {
    std::ranges::transform(texels_, states_.begin(),
                           [](Rgba8 texel) { return texel[3] != 0 ? State::Coloured : State::Clear; });
    std::vector<std::size_t> ring;
    for (std::size_t i = 0; i < texels_.size(); ++i) {
      if (states_[i] == State::Coloured) queue_neighbours(i, ring);
    }
    bool changed = false;
    while (!ring.empty()) {
      for (const std::size_t i : ring) {
        const Rgba8 mean = mean_of_neighbours(i);
        changed = changed || mean != texels_[i];
        texels_[i] = mean;
      }
      std::vector<std::size_t> next;
      for (const std::size_t i : ring) {
        states_[i] = State::Coloured;
        queue_neighbours(i, next);
      }
      ring = std::move(next);
    }
    return changed;
  }

 private:
  enum class State : std::uint8_t { Clear, Queued, Coloured };

  template <class Visit>
  void for_each_neighbour(std::size_t index, const Visit& visit) const {
    const auto x = static_cast<int>(index % width_);
    const auto y = static_cast<int>(index / width_);
    for (int dy = -1; dy <= 1; ++dy) {
      const std::size_t row = static_cast<std::size_t>(wrap_index(y + dy, height_, down(wrap_))) * width_;
      for (int dx = -1; dx <= 1; ++dx) visit(row + wrap_index(x + dx, width_, across(wrap_)));
    }
  }

  void queue_neighbours(std::size_t index, std::vector<std::size_t>& ring) {
    for_each_neighbour(index, [&](std::size_t other) {
      if (states_[other] != State::Clear) return;
      states_[other] = State::Queued;
      ring.push_back(other);
    });
  }

  [[nodiscard]] Rgba8 mean_of_neighbours(std::size_t index) const {
    std::array<int, 3> sum{};
    int count = 0;
    for_each_neighbour(index, [&](std::size_t other) {
      if (states_[other] != State::Coloured) return;
      for (std::size_t c = 0; c < 3; ++c) sum[c] += texels_[other][c];
      ++count;
    });
    Rgba8 mean{};
    for (std::size_t c = 0; c < 3; ++c) mean[c] = static_cast<std::uint8_t>((sum[c] + count / 2) / count);
    return mean;
  }

  int width_;
  int height_;
  Wrap wrap_;
  std::span<Rgba8> texels_;
  std::vector<State> states_;
};

}  // namespace

Alpha alpha_of(const Image& colour) {
  if (colour.format() == Format::Rgba16) return alpha_of(colour.to_rgba8());
  Alpha alpha = Alpha::Opaque;
  if (colour.format() != Format::Rgba8) return alpha;
  for (const Rgba8 texel : colour.texels()) {
    if (texel[3] == 0) alpha = Alpha::Cutout;
    if (texel[3] != 0 && texel[3] != 255) return Alpha::Blend;
  }
  return alpha;
}

bool bleed(Image& colour, Wrap wrap) {
  const std::span texels = colour.texels();
  return std::ranges::any_of(texels, [](Rgba8 texel) { return texel[3] == 0; }) &&
         Bleeder(colour, wrap).run();
}

}  // namespace tilewright
