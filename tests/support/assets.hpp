#pragma once
#include <boost/test/unit_test.hpp>
#include <functional>
#include <random>

#include "compiler/ir/canvas.hpp"
#include "runtime/bake.hpp"

namespace tilewright::test {

using Files = std::map<std::string, std::string>;
using Texel = std::array<int, 4>;
inline const auto kEach = boost::test_tools::per_element();

/// Compiles the first asset of the file whose name starts with `main.`.
Compilation compile_files(const Files& files, const Options& options = {});
Bake bake_files(const Files& files, const Options& options = {});
Bake bake_text(const std::string& recipe, const Options& options = {});
/// What `render` shows.
Image picture_of(const Files& files, Options options = {});

/// A Tile of this size with these members, indented by two spaces.
std::string tile(int width, int height, const std::string& members);
/// The heights of that tile, row by row.
std::vector<double> heights(int width, int height, const std::string& members);
std::vector<double> values_of(const Image& image);

/// "PR0005 main.recipe:3:5" for each problem that `validate` would find, in order.
std::vector<std::string> problems(const Files& files);
std::vector<std::string> problems(const std::string& recipe);
std::string messages(const Files& files);

/// The floats that some IR gives on a canvas.
std::vector<float> evaluate(int width, int height, const std::function<ir::Value(const ir::Canvas&)>& make,
                            bool optimise = true);

boost::test_tools::predicate_result contains(std::string_view text, std::string_view part);

Texel texel(const Image& image, int x, int y);
Texel texel(const Bake& bake, Usage usage, int x, int y);
int distance(Texel a, Texel b);
double largest_difference(const std::vector<double>& a, const std::vector<double>& b);
/// The image moved right and down, wrapping.
Image rolled(const Image& image, int dx, int dy);

/// The same numbers with every standard library.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}
  int between(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }
  double real(double low = 0, double high = 1) {
    return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
  }
  template <class List>
  auto pick(const List& list) {
    return list[between(0, static_cast<int>(std::size(list)) - 1)];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace tilewright::test

#define CHECK_LIST(actual, ...) \
  BOOST_TEST((actual) == (decltype(actual){__VA_ARGS__}), ::tilewright::test::kEach)
#define CHECK_TEXEL(actual, ...) \
  BOOST_TEST((actual) == (::tilewright::test::Texel{__VA_ARGS__}), ::tilewright::test::kEach)
#define CHECK_CONTAINS(text, part) BOOST_TEST(::tilewright::test::contains(text, part))
#define CHECK_NEAR(actual, expected, within) \
  BOOST_TEST(std::abs((actual) - (expected)) <= (within), (actual) << " is not " << (expected))
