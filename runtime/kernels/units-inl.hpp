// The units of a block: its bricks, cells or other sets of pixels that share their keys. A block has few, so
// what depends on them alone is computed for a list of them. Included once per target.
#if defined(TILEWRIGHT_UNITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TILEWRIGHT_UNITS_INL
#undef TILEWRIGHT_UNITS_INL
#else
#define TILEWRIGHT_UNITS_INL
#endif

#include "runtime/kernels/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {

/// A seed for each pixel, or one for each unit with the unit of each pixel.
struct Seeds {
  Register values;
  Register unit;

  /// Those of operand `first` and the one after it.
  static HWY_INLINE Seeds of(const Instruction& instruction, const PixelBlock& block, std::size_t first) {
    const Register values = block.registers[instruction.in[first]];
    return {values, block.registers[instruction.in[first + 1]]};
  }

  [[nodiscard]] HWY_INLINE bool are_few() const { return values.varies == kUniform || values.is_list(); }
  [[nodiscard]] HWY_INLINE std::uint64_t at(std::uint32_t group, std::uint32_t lane) const {
    return values.group<std::uint64_t>(
        group)[values.is_list() ? unit.group<std::int32_t>(group)[lane] : lane];
  }
};

/// The vector of 32-bit words that starts at a pixel.
HWY_INLINE hn::Vec<Ints> words_at(const Register& from, std::uint32_t pixel) {
  return hn::Load(Ints(), from.group<std::int32_t>(pixel & ~(kGroup - 1)) + pixel % kGroup);
}

/// For each lane, its unit's entry in a list whose last is `last`.
HWY_INLINE hn::Vec<Ints> looked_up(const std::int32_t* list, std::uint32_t last, hn::Vec<Ints> unit) {
  const Ints d;
  const auto lanes = hn::IndicesFromVec(d, hn::And(unit, hn::Set(d, kLanes - 1)));
  auto found = hn::TableLookupLanes(hn::Load(d, list), lanes);
  for (std::uint32_t at = kLanes; at <= last; at += kLanes) {
    found = hn::IfThenElse(hn::Lt(unit, splat(unit, at)), found,
                           hn::TableLookupLanes(hn::Load(d, list + at), lanes));
  }
  return found;
}

/// The different keys in a block, each of two 32-bit words and a seed.
struct UnitList {
  std::int32_t* first;  ///< Each has room for `kGroup`.
  std::int32_t* second;
  std::uint64_t* seeds;
};

/// Lists the different keys, and sets `unit` to each pixel's place in the list. Returns how many there are,
/// or 0 if that is more than `most`.
HWY_INLINE std::uint32_t list_units(Register first, Register second, Seeds seeds, std::uint32_t most,
                                    Register& unit, UnitList list) {
  if (!seeds.are_few()) return 0;
  const Ints d;
  // A seed is told by its place in its own list.
  const Register third = seeds.values.is_list() ? seeds.unit : first;
  const std::uint32_t varies = first.varies | second.varies | third.varies;
  const std::uint32_t width = (varies & kGroup) != 0 ? kBlockWidth : kGroup;
  std::array<std::int32_t, kGroup> thirds;
  std::uint32_t count = 0;
  auto* numbers = unit.group<std::int32_t>(0);
  unit.varies = varies;
  for (std::uint32_t left = 0; left < width; left += kLanes) {
    std::array above{hn::Not(words_at(first, left)), hn::Zero(d), hn::Zero(d)};
    auto number = hn::Zero(d);
    for (std::uint32_t pixel = left; pixel <= (varies & kVariesDown) + left; pixel += kBlockWidth) {
      const std::array keys{words_at(first, pixel), words_at(second, pixel), words_at(third, pixel)};
      const auto match = [&keys](auto a, auto b, auto c) HWY_ATTR {
        return hn::And(hn::Eq(keys[0], a), hn::And(hn::Eq(keys[1], b), hn::Eq(keys[2], c)));
      };
      if (!hn::AllTrue(d, match(above[0], above[1], above[2]))) {
        above = keys;
        number = hn::Set(d, -1);
        for (std::uint32_t entry = 0; entry <= count; ++entry) {
          if (entry == count) {
            const std::intptr_t unknown = hn::FindFirstTrue(d, hn::Lt(number, hn::Zero(d)));
            if (unknown < 0) break;
            if (count++ == most) return 0;
            const std::uint32_t group = pixel & ~(kGroup - 1);
            const std::uint32_t lane = pixel % kGroup + static_cast<std::uint32_t>(unknown);
            list.first[entry] = first.group<std::int32_t>(group)[lane];
            list.second[entry] = second.group<std::int32_t>(group)[lane];
            thirds[entry] = third.group<std::int32_t>(group)[lane];
            list.seeds[entry] = seeds.at(group, lane);
          }
          number = hn::IfThenElse(
              match(hn::Set(d, list.first[entry]), hn::Set(d, list.second[entry]), hn::Set(d, thirds[entry])),
              splat(number, entry), number);
        }
      }
      hn::Store(number, d, numbers + pixel);
    }
  }
  return count;
}

}  // namespace tilewright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
