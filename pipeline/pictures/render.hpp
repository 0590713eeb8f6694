#pragma once
#include "pipeline/assets/compile_assets.hpp"
#include "pipeline/output/staging.hpp"

/// Flat pictures of the assets of one file.
namespace tilewright {

enum class PictureFormat : std::uint8_t { Png, Dds, Vda };

/// Such as ".png".
std::string_view extension_of(PictureFormat format);

struct RenderOptions {
  std::filesystem::path output;  ///< Several assets or frames add their ids or numbers to its name.
  Name output_name = Name::Given;
  PictureFormat format = PictureFormat::Png;
  Usage map = Usage::Picture;           ///< Any other is written only as a PNG.
  std::filesystem::path height_output;  ///< If it is set, the height is written too.
  std::optional<std::uint64_t> tick;    ///< One moment, in place of every frame.
};

/// An asset that lacks a picture that is asked for gets an error. Requires: that `has_vda` holds for a
/// `.vda`.
CompiledAssets compile_pictures(std::span<const Input> inputs, Options options, const RenderOptions& render);

void write_pictures(const CompiledAssets& compiled, const RenderOptions& render, Staging& staging);

}  // namespace tilewright
