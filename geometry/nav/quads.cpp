#include "geometry/nav/quads.hpp"

namespace tilewright::nav {
namespace {

class QuadMerger {
 public:
  explicit QuadMerger(const Footings& footings)
      : footings_(footings), all_(footings.all()), states_(all_.size()) {
    for (std::size_t i = 0; i < all_.size(); ++i) {
      if (!all_[i].is_kept) continue;
      State& state = states_[i];
      for (std::size_t corner = 0; corner < 4; ++corner) state.heights[corner] = corner_of(all_[i], corner);
      state.is_free = true;
      state.is_level = std::ranges::count(state.heights, all_[i].top) == 4;
    }
  }

  /// Wide level ground goes first, so that no slope takes it in.
  std::vector<Quad> run() && {
    constexpr int kWide = kStepsPerMetre / 2;
    for (int seed = 0; seed < std::ssize(all_); ++seed) {
      if (!states_[seed].is_free || !states_[seed].is_level || states_[seed].is_tried) continue;
      grow(seed, true);
      if (const Quad quad = grown(); std::min(quad.x[1] - quad.x[0], quad.z[1] - quad.z[0]) >= kWide) take();
      for (const int member : members_) states_[member].is_tried = true;
    }
    for (int seed = 0; seed < std::ssize(all_); ++seed) {
      if (!states_[seed].is_free) continue;
      grow(seed, false);
      take();
    }
    return std::move(quads_);
  }

 private:
  struct State {
    std::array<float, 4> heights{};
    bool is_free = false;
    bool is_level = false;
    bool is_tried = false;
  };

  /// Halfway up a step, so that it is near the ground on both sides. Requires: a kept footing, which has all
  /// its neighbours.
  [[nodiscard]] float corner_of(const Footing& footing, std::size_t corner) const {
    const std::size_t across = corner & 1U;
    const Footing& next = all_[footing.links[Footing::North + (corner >> 1U)]];
    const auto [low, high] =
        std::minmax({footing.top, next.top, all_[footing.links[across]].top, all_[next.links[across]].top});
    return (low + high) / 2;
  }

  [[nodiscard]] Quad grown() const {
    const Footing& first = all_[members_.front()];
    const Footing& last = all_[members_.back()];
    return {{footings_.cuts(0)[first.column], footings_.cuts(0)[last.column + 1]},
            {footings_.cuts(1)[first.row], footings_.cuts(1)[last.row + 1]},
            {states_[members_.front()].heights[0], states_[members_[width_ - 1]].heights[1],
             states_[members_[members_.size() - width_]].heights[2], states_[members_.back()].heights[3]},
            first.zone};
  }

  [[nodiscard]] bool lies_on_ground() const {
    constexpr float kMostOff = 0.14F;
    constexpr float kMostTwist = 0.08F;
    const Quad quad = grown();
    const auto& [a, b, c, d] = quad.heights;
    if (std::abs(a + d - b - c) > kMostTwist) return false;
    const auto part = [](int at, std::array<int, 2> span) {
      return static_cast<float>(at - span[0]) / static_cast<float>(span[1] - span[0]);
    };
    return std::ranges::all_of(members_, [&](int member) {
      const Footing& footing = all_[member];
      for (int corner = 0; corner < 4; ++corner) {
        const float u = part(footings_.cuts(0)[footing.column + corner % 2], quad.x);
        const float v = part(footings_.cuts(1)[footing.row + corner / 2], quad.z);
        if (std::abs(a + (b - a) * u + (c - a + (a + d - b - c) * u) * v - footing.top) > kMostOff)
          return false;
      }
      return true;
    });
  }

  /// Eastwards and then southwards, as far as it can.
  void grow(int seed, bool must_be_level) {
    bool is_level = states_[seed].is_level;
    const auto admit = [&](int next) {
      if (next == Footing::kNone || !states_[next].is_free || all_[next].zone != all_[seed].zone)
        return false;
      is_level = is_level && states_[next].is_level;
      members_.push_back(next);
      return is_level || !must_be_level;
    };
    members_.assign(1, seed);
    for (width_ = 2; admit(all_[members_.back()].links[Footing::East]) && (is_level || lies_on_ground());)
      ++width_;
    members_.resize(--width_);
    is_level = std::ranges::all_of(members_, [this](int member) { return states_[member].is_level; });
    for (bool fits = true; fits;) {
      const std::size_t size = members_.size();
      for (std::size_t i = size - width_; i < size && fits; ++i)
        fits = admit(all_[members_[i]].links[Footing::South]);
      fits = fits && (is_level || lies_on_ground());
      if (!fits) members_.resize(size);
    }
  }

  void take() {
    quads_.push_back(grown());
    for (const int member : members_) states_[member].is_free = false;
  }

  const Footings& footings_;
  const std::vector<Footing>& all_;
  std::vector<State> states_;
  std::vector<int> members_;  // of the quad that is growing, row by row
  std::size_t width_ = 0;
  std::vector<Quad> quads_;
};

}  // namespace

std::vector<Quad> merge_footings(const Footings& footings) { return QuadMerger(footings).run(); }

}  // namespace tilewright::nav
