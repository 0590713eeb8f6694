#include "runtime/externals.hpp"

#include <fmt/format.h>

#include "grammar/path.hpp"
#include "runtime/codec/png.hpp"

namespace tilewright {
namespace {

std::string sentence(const External& external, std::string_view rest) {
  return fmt::format("node '{}': '{}' {}.", external.node, external.reference, rest);
}

/// Sixteen bits to eight as `texture/1` fixes it: through premultiplied form, keeping the high byte.
Image truncated(const Image& wide) {
  Image result(Format::Rgba8, wide.width(), wide.height());
  const auto* from = wide.row<std::uint16_t>(0);
  for (std::size_t i = 0; i < result.bytes().size(); ++i) {
    const std::uint32_t alpha = from[i | 3U];
    const std::uint32_t value = i % 4 == 3 ? alpha : alpha == 0 ? 0 : from[i] * alpha / 65535 * 65535 / alpha;
    result.bytes()[i] = static_cast<std::uint8_t>(value >> 8U);
  }
  return result;
}

std::string fill_one(const External& external, const ImageReader& reader, Bindings& bindings) {
  if (const std::string_view scheme = scheme_of(external.reference); !scheme.empty()) {
    return sentence(external,
                    fmt::format("must be supplied by the host; '{}:' does not name a file", scheme));
  }
  if (!path_problem(external.reference).empty())
    return sentence(external, "is not a path inside the assets directory");
  ImageResult result = reader(external.folder, external.reference);
  if (const auto* reason = std::get_if<std::string>(&result))
    return sentence(external, "could not be read: " + *reason);
  return bind_image(external, std::get<0>(std::move(result)), bindings);
}

}  // namespace

std::string bind_image(const External& external, std::shared_ptr<const Image> image, Bindings& bindings) {
  const std::string_view misfit = !image || image->empty()            ? "it is empty"
                                  : channels_of(image->format()) != 4 ? "it is not 8- or 16-bit RGBA"
                                  : std::max(image->width(), image->height()) > kMaxInputSide
                                      ? "a side is over 8192"
                                      : "";
  if (!misfit.empty()) return sentence(external, fmt::format("does not fit an image input: {}", misfit));
  if (external.eight_bits && image->format() == Format::Rgba16)
    image = std::make_shared<const Image>(truncated(*image));
  bindings.resize(std::max<std::size_t>(bindings.size(), external.image + 1));
  bindings[external.image] = std::move(image);
  return "";
}

std::vector<External> owed(const Compilation& compilation, const Bindings& bindings) {
  std::vector<External> unbound = compilation.externals;
  std::erase_if(unbound, [&](const External& external) {
    return external.image < std::ssize(bindings) && bindings[external.image];
  });
  return unbound;
}

std::vector<std::string> fill(std::span<const External> externals, const ImageReader& reader,
                              Bindings& bindings) {
  std::vector<std::string> failures;
  for (const External& external : externals) {
    if (std::string failure = fill_one(external, reader, bindings); !failure.empty())
      failures.push_back(std::move(failure));
  }
  return failures;
}

}  // namespace tilewright
