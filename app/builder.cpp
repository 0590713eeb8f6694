#include "app/builder.hpp"

#include <fmt/format.h>

#include "app/cache/digest.hpp"
#include "app/console.hpp"
#include "geometry/export/glb.hpp"
#include "geometry/export/manifest.hpp"
#include "geometry/export/obj.hpp"
#include "runtime/codec/dds.hpp"
#include "runtime/codec/decode.hpp"
#include "runtime/codec/vda.hpp"
#include "runtime/image/mips.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::app {
namespace {

namespace fs = std::filesystem;

/// One asset's part in a build.
struct Built {
  const Work* work = nullptr;
  AssetRecord* record = nullptr;
  bool writes = false;                       // it is out of date
  bool bakes = false;                        // it is, or a mesh that is needs images that are in no file
  Bake layout;                               // without its images
  std::map<std::string, std::string> files;  // by usage, from the asset's own folder
  std::shared_ptr<const Image> height;       // of frame 0, for --relief
  SurfaceMaps embedded;                      // bytes, where a GLB needs something else than the files hold
};

/// Writes the textures of every asset that is out of date, and then the meshes that wear them.
class Builder {
 public:
  Builder(Session& session, const Target& target, Staging& staging)
      : session_(session),
        target_(target),
        folder_(session.arguments().output),
        obj_(session.arguments().mesh == "obj"),
        staging_(staging) {}

  std::size_t run(const std::deque<Work>& list, std::map<std::string, AssetRecord>& records) {
    const auto is_wanted = [this](const Work& work) {
      return work.is_input || session_.arguments().part_of.empty();
    };
    for (const Work& work : list) {
      AssetRecord& record = records.at(work.asset().alias);
      const bool writes = record.files.empty() && is_wanted(work);
      built_[work.asset().alias] = {&work, &record, writes, writes};
    }
    for (const auto& [alias, built] : built_) {
      if (!built.writes || !built.work->blueprint) continue;
      for (const Asset& surface : built.work->blueprint->surfaces()) {
        Built& worn = built_.at(surface.alias);
        worn.bakes = worn.record->needs_baking || worn.record->files.empty();
      }
    }
    std::vector<Built*> all;
    for (auto& [alias, built] : built_) {
      if (built.bakes) all.push_back(&built);
    }
    Progress progress(2 * all.size());
    for (const auto phase : {&Builder::write_textures, &Builder::write_mesh_and_manifest}) {
      parallel_for(all.size(), [&](std::size_t i) {
        (this->*phase)(*all[i]);
        progress.step(all[i]->work->asset().alias);
      });
    }
    for (const Work& work : list) {
      const std::string& warning = records.at(work.asset().alias).crowding;
      if (!warning.empty())
        session_.report(Code::TooManyLights, work.asset().document->source.name(), warning);
      if (!is_wanted(work)) records.erase(work.asset().alias);
    }
    return std::ranges::count_if(all, &Built::writes);
  }

 private:
  template <class Content>
  void stage(Built& built, const std::string& path, const Content& content) {
    if (!built.writes) return;
    staging_.write(folder_ / path, content);
    built.record->files[path] = stamp_of(staging_.location(folder_ / path));
  }

  /// Writes the file named by the alias and `ending`, and returns its path from the output folder.
  template <class Content>
  std::string write(Built& built, std::string_view usage, std::string_view ending, const Content& content) {
    std::string path = built.work->asset().alias + std::string(ending);
    stage(built, path, content);
    if (!usage.empty()) built.files[std::string(usage)] = fs::path(path).filename().string();
    return path;
  }

  void write_textures(Built& built) {
    const Compilation& compilation = built.work->compilation;
    if (!compilation.has_images()) return;
    Baker& baker = built.work->input.workspace->baker;
    Bake& baked = built.layout = baker.bake(compilation);
    const bool is_sheet = baked.columns * baked.rows > 1;
    if (const Image* colour = baked.find(Usage::BaseColor))
      built.record->maps.alpha = is_sheet ? alpha_of(colour->crop(baked.frame_area(0))) : alpha_of(*colour);
    for (auto& [usage, image] : baked.images) {
      const Encoding encoding = encoding_of(usage);
      const std::string_view suffix = suffix_of(usage, compilation);
      const bool superseded = usage == Usage::Normal && baked.images.contains(Usage::NormalGreenDown);
      const std::string label(name_of(usage == Usage::NormalGreenDown ? Usage::Normal : usage));
      const std::string& format = session_.arguments().format;
      // A surface that is baked only for another's mesh needs its file's name, but not its bytes.
      if (!superseded)
        built.record->maps.files[usage] = write(built, label, fmt::format("{}.png", suffix),
                                                built.writes ? encode_png(*image, encoding) : std::string());
      if (built.writes && format == "dds" && !superseded && usage != Usage::Height) {
        write(built, label + "Dds", fmt::format("{}.dds", suffix),
              encode_dds(mip_chain(*image, baked.info.mipmaps), encoding));
      }
      if (built.writes && format == "vda" && has_vda(built.work->asset()))
        write(built, "vda", ".vda", encode_vda(built.work->asset(), *image, baker.project().reader()));
      // A mesh repeats its texture, so it needs frame 0 as an image of its own, and always with green up.
      const bool apart = is_sheet || superseded || (!built.writes && !obj_);
      if (apart && std::ranges::count(kMeshUsages, usage) != 0) {
        std::string frame = encode_png(image->crop(baked.frame_area(0)), encoding);
        if (obj_) {
          built.record->maps.files[usage] = write(built, "", fmt::format("_frame0{}.png", suffix), frame);
        } else {
          built.embedded.files[usage] = std::move(frame);
          built.record->needs_baking = true;
        }
      }
      if (usage == Usage::Height && session_.arguments().relief > 0)
        built.height = std::make_shared<const Image>(image->crop(baked.frame_area(0)));
      image.reset();
    }
  }

  SurfaceMaps maps_for_glb(const Surface& surface) const {
    if (!surface.asset) return {};
    const Built& built = built_.at(surface.name);
    SurfaceMaps maps{built.embedded.files, built.record->maps.alpha};
    for (const Usage usage : kMeshUsages) {
      const auto file = built.record->maps.files.find(usage);
      if (file != built.record->maps.files.end() && !maps.files.contains(usage))
        maps.files[usage] = read_file(staging_.location(folder_ / file->second), std::size_t{1} << 40);
    }
    return maps;
  }

  SurfaceMaps maps_for_obj(const Surface& surface, Built& owner, std::size_t index) {
    SurfaceMaps maps = surface.asset ? built_.at(surface.name).record->maps : SurfaceMaps{};
    if (!surface.colour_image.empty()) {
      maps.files[Usage::BaseColor] =
          write(owner, "", fmt::format("_prop{}.{}", index, is_png(surface.colour_image) ? "png" : "jpg"),
                surface.colour_image);
    }
    const fs::path own_folder = (fs::path(".") / owner.work->asset().alias).parent_path();
    for (auto& [usage, file] : maps.files)
      file = (fs::path(".") / file).lexically_relative(own_folder).generic_string();
    return maps;
  }

  void write_model(Built& built, const Model& model) {
    using Writer = std::function<void(std::ostream&)>;
    std::vector<SurfaceMaps> maps;
    maps.reserve(model.surfaces.size());
    for (const Surface& surface : model.surfaces)
      maps.push_back(obj_ ? maps_for_obj(surface, built, maps.size()) : maps_for_glb(surface));
    if (obj_) {
      // `mtllib` splits its line at spaces, so the MTL's name is made one word.
      const fs::path alias = built.work->asset().alias;
      const std::string mtl = built.files["materials"] = obj_word(alias.filename().string()) + ".mtl";
      stage(built, (alias.parent_path() / mtl).generic_string(),
            Writer([&](std::ostream& out) { write_mtl(out, model, maps); }));
      write(built, "mesh", ".obj", Writer([&](std::ostream& out) { write_obj(out, model, mtl); }));
    } else {
      write(built, "mesh", ".glb", Writer([&](std::ostream& out) {
              write_glb(out, model, maps, {target_, session_.arguments().filter == "nearest"});
            }));
    }
    if (model.blocking.empty()) return;
    const auto write_plain = [&](const WeldedMesh& mesh, std::string_view usage, std::string_view suffix) {
      write(built, usage, fmt::format("{}.{}", suffix, session_.arguments().mesh),
            Writer([&](std::ostream& out) { obj_ ? write_obj(out, mesh) : write_glb(out, mesh, usage); }));
    };
    write_plain(model.collision, "collision", "_collision");
    write_plain(model.navigation, "navigation", "_nav");
  }

  void write_mesh_and_manifest(Built& built) {
    if (!built.writes) return;
    const Work& work = *built.work;
    std::optional<Model> model;
    if (work.blueprint) {
      MeshOptions options = mesh_options(session_.arguments());
      if (built.height)
        options.piece.relief =
            Relief{session_.arguments().relief, built.layout.info.depth, std::move(built.height)};
      write_model(built, model.emplace(work.blueprint->build(options)));
      if (!model->crowded.empty()) {
        built.record->crowding = fmt::format(
            "more than 8 lights reach {} cells, the first in column {} of row {}, "
            "where forward renderers will drop some; shorten their range",
            model->crowded.size(), model->crowded[0][0], model->crowded[0][1]);
      }
    }
    write(built, "", ".json",
          manifest(work.asset(), work.compilation.has_images() ? &built.layout : nullptr,
                   model ? &*model : nullptr, built.files));
  }

  Session& session_;
  Target target_;
  fs::path folder_;
  bool obj_;
  Staging& staging_;
  std::map<std::string, Built> built_;
};

}  // namespace

std::size_t build_assets(Session& session, const Target& target, const std::deque<Work>& list,
                         std::map<std::string, AssetRecord>& records, Staging& staging) {
  return Builder(session, target, staging).run(list, records);
}

}  // namespace tilewright::app
