#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "compiler/project/reader.hpp"
#include "runtime/codec/blocks.hpp"
#include "runtime/codec/decode.hpp"
#include "runtime/parallel.hpp"
#include "tests/bench/bench.hpp"

namespace tilewright::bench {
namespace {

/// Milliseconds for zlib's level 6 on two million random letters, by which times from two machines compare.
double zlib_unit() {
  constexpr std::string_view kLetters = "etaoin shrdlu";
  std::mt19937 random(1);
  std::vector<Bytef> text(2'000'000);
  std::ranges::generate(text, [&] { return kLetters[random() % kLetters.size()]; });
  std::vector<Bytef> packed(compressBound(text.size()));
  return best_of(5, [&] {
    uLongf size = packed.size();
    compress2(packed.data(), &size, text.data(), text.size(), 6);
  });
}

/// Over red, green and blue.
double decibels(const Image& image, GpuFormat format) {
  const Image back = expand(compress(image, format), {image.width(), image.height(), 1, format});
  double squares = 0;
  for (std::size_t i = 0; i < image.bytes().size(); ++i)
    squares += i % 4 == 3 ? 0 : std::pow(image.bytes()[i] - back.bytes()[i], 2);
  return 10 * std::log10(3.0 * 255 * 255 * static_cast<double>(image.texels().size()) / squares);
}

double megabytes_of(const std::string& name) {
  return static_cast<double>(std::filesystem::file_size(scratch() / name)) / 1e6;
}

}  // namespace

void blocks() {
  cost_of(
      "tilewright build showcase crypt/floor.recipe crypt/glass.recipe temple/wall.recipe --root . -o maps",
      1);
  std::vector<std::filesystem::path> pictures;
  for (const char* name : {"showcase/cobble", "showcase/cobble_orm", "showcase/lava", "showcase/rivets",
                           "showcase/rivets_orm", "crypt/floor", "crypt/glass", "temple/wall"})
    pictures.push_back(scratch() / "maps" / (std::string(name) + ".png"));
  if (const char* folder = std::getenv("PICTURES")) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      if (entry.path().extension() == ".png") pictures.push_back(entry.path());
    }
  }
  const int threads = thread_count();
  set_thread_count(1);
  const double unit = zlib_unit();
  fmt::print("  On one thread; a unit is {:.0f} ms\n", unit);
  for (const std::filesystem::path& file : pictures) {
    const Image image = decode_image(read_file(file, kMaxImageFileBytes));
    const auto speed = [&](GpuFormat format) {
      return static_cast<double>(image.texels().size()) / 1e6 * unit /
             best_of(7, [&] { compress(image, format); });
    };
    fmt::print("  {:16} BC7 {:.2f} dB at {:.1f} megapixels a unit; stb_dxt's BC1 {:.2f} dB at {:.1f}\n",
               file.stem().string(), decibels(image, GpuFormat::Bc7), speed(GpuFormat::Bc7),
               decibels(image, GpuFormat::Bc1), speed(GpuFormat::Bc1));
  }
  set_thread_count(threads);
}

void delivery() {
  const auto time = [](std::string_view arguments) {
    return cost_of(fmt::format("tilewright build {} --no-cache", arguments)).milliseconds;
  };
  const double plain = time("crypt/wall.recipe --root . --scale 2 -o wall");
  for (const char* format : {"dds", "bc7"})
    fmt::print("  The crypt wall at 2048 x 2048: {:.0f} ms, and {:.2f} times that with --format {}\n", plain,
               time(fmt::format("crypt/wall.recipe --root . --scale 2 -o wall --format {}", format)) / plain,
               format);
  const double png = time("dungeon.recipe -o png");
  const double webp = time("dungeon.recipe -o webp --images webp");
  fmt::print("  The dungeon's GLB: {:.1f} MB in {:.0f} ms; with --images webp {:.1f} MB in {:.0f} ms\n",
             megabytes_of("png/dungeon.glb"), png, megabytes_of("webp/dungeon.glb"), webp);
}

}  // namespace tilewright::bench
