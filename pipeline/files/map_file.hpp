#pragma once
#include "compiler/export/packing.hpp"
#include "pipeline/files/asset_record.hpp"
#include "pipeline/output/sink.hpp"
#include "runtime/codec/png.hpp"

namespace tilewright {

/// The PNGs of a family's images, so that one which several members have is compressed once. Thread-safe.
class FamilyPngs {
 public:
  const std::string& of(const std::shared_ptr<const Image>& image, Encoding encoding);

 private:
  std::mutex mutex_;
  std::map<std::pair<std::shared_ptr<const Image>, Encoding>, std::string> files_;
};

/// The maps of a bake, with the mips that Files have asked for. Each map is filtered once for all of them.
class SourceMaps {
 public:
  explicit SourceMaps(Bake bake) : bake_(std::move(bake)) {}

  [[nodiscard]] const Bake& bake() const { return bake_; }
  [[nodiscard]] MapFormats formats() const;

  void filter(const ExportFile& file, Usage usage);
  /// What the File reads for each of its levels. Requires: `filter` for each of these.
  [[nodiscard]] std::vector<Maps> levels(const ExportFile& file, std::span<const Usage> usages) const;

 private:
  enum class Mips : std::uint8_t { None, Filtered, Veduta };
  [[nodiscard]] Mips mips_of(const ExportFile& file) const;

  Bake bake_;
  std::map<std::pair<Mips, Usage>, std::vector<std::shared_ptr<const Image>>> chains_;
};

/// One File of an Export, written from bands of rows. Only a sheet has several bands, and it has no mips.
class MapFile {
 public:
  /// `height` is that of all the bands. With `family` there is only one.
  MapFile(const ExportFile& spec, std::string path, int height, Sink& sink, FamilyPngs* family)
      : spec_(spec), path_(std::move(path)), height_(height), sink_(sink), family_(family) {}

  void prepare(SourceMaps& band) const;
  /// Files may do this at the same time, once all are prepared.
  void append(const SourceMaps& band);
  /// A File that reads only emission is dropped if nothing glowed.
  void finish(Receipts& written);

 private:
  [[nodiscard]] Encoding encoding() const { return spec_.is_srgb ? Encoding::Srgb : Encoding::Linear; }
  void append_levels(std::span<const std::shared_ptr<const Image>> levels);

  const ExportFile& spec_;
  std::string path_;
  int height_;
  Sink& sink_;
  FamilyPngs* family_;
  int rows_done_ = 0;
  bool is_needed_ = false;
  std::unique_ptr<OutputFile> file_;
  std::optional<PngEncoder> png_;
  Image whole_;  // for a WebP, which cannot be written in parts
};

}  // namespace tilewright
