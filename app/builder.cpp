#include "app/builder.hpp"

#include <fmt/format.h>

#include "app/loose_maps.hpp"
#include "app/progress_bar.hpp"
#include "geometry/export/glb.hpp"
#include "geometry/export/manifest.hpp"
#include "geometry/export/obj.hpp"
#include "runtime/codec/decode.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::app {
namespace {

namespace fs = std::filesystem;
using Writer = std::function<void(std::ostream&)>;

/// One asset's part in a build.
struct Built : AssetFiles {
  bool writes = false;                    // it is out of date
  bool is_worn = false;                   // by the mesh of an asset that is
  std::shared_ptr<const Image> height;    // of frame 0, for --relief
  std::map<Usage, std::string> embedded;  // bytes, where a GLB needs something else than the files hold

  [[nodiscard]] bool bakes() const {
    return writes || (is_worn && (record.needs_baking || record.files.empty()));
  }

  /// For the progress bar, in pixels. A level counts as a large texture.
  [[nodiscard]] double texture_cost() const {
    const TextureInfo& info = work.compilation.info;
    return 1.0 * info.width * info.height * (writes ? info.frames : 1);
  }
  [[nodiscard]] double mesh_cost() const { return writes && work.asset().kind == AssetKind::Map ? 4e6 : 1e4; }
};

/// Writes the textures of every asset that is out of date, and then the meshes that wear them.
class Builder {
 public:
  Builder(const Arguments& arguments, Staging& staging)
      : arguments_(arguments),
        target_(target_of(arguments)),
        format_(arguments.mesh == "obj" ? MeshFormat::Obj : MeshFormat::Glb),
        staging_(staging) {}

  std::size_t run(const std::deque<Work>& list, std::map<std::string, AssetRecord>& records) {
    const auto is_wanted = [this](const Work& work) { return work.is_input || arguments_.part_of.empty(); };
    for (const Work& work : list) {
      AssetRecord& record = records.at(work.asset().alias);
      built_.emplace(work.asset().alias, Built{{work, record, staging_, arguments_.output},
                                               record.files.empty() && is_wanted(work)});
    }
    for (const auto& [alias, built] : built_) {
      if (!built.writes || !built.work.blueprint) continue;
      for (const Asset& surface : built.work.blueprint->surfaces()) built_.at(surface.alias).is_worn = true;
    }
    std::vector<Built*> all;
    double cost = 0;
    for (auto& [alias, built] : built_) {
      if (!built.bakes()) continue;
      all.push_back(&built);
      cost += built.texture_cost() + built.mesh_cost();
    }
    ProgressBar bar(cost);
    parallel_for(all.size(), [&](std::size_t i) {
      bar.run(all[i]->work.asset().alias, all[i]->texture_cost(), [&] { write_textures(*all[i]); });
    });
    parallel_for(all.size(), [&](std::size_t i) {
      bar.run(all[i]->work.asset().alias, all[i]->mesh_cost(), [&] { write_mesh_and_manifest(*all[i]); });
    });
    for (const Work& work : list) {
      if (!is_wanted(work)) records.erase(work.asset().alias);
    }
    return std::ranges::count_if(all, &Built::writes);
  }

 private:
  void write_textures(Built& built) const {
    const Compilation& compilation = built.work.compilation;
    if (!compilation.has_images()) return;
    const Bake frame{.images = built.writes
                                   ? write_loose_maps(built, arguments_.format)
                                   : built.work.input.workspace->baker.bake_frame(compilation, 0).images};
    if (arguments_.relief > 0 && frame.images.contains(Usage::Height))
      built.height = frame.images.at(Usage::Height);
    if (format_ == MeshFormat::Glb && !built.is_worn) {
      built.record.needs_baking = true;  // should a later build wear it
    } else {
      prepare_for_meshes(built, frame);
    }
  }

  /// A mesh repeats its texture, so it needs frame 0 as an image of its own, and always with green up.
  void prepare_for_meshes(Built& built, const Bake& frame) const {
    const TextureInfo& info = built.work.compilation.info;
    const MeshImages mesh = mesh_images(first_frame(frame), info.wrap, format_, target_);
    SurfaceMaps& maps = built.record.maps = mesh.maps;
    built.record.needs_baking = false;
    for (const auto& [usage, image] : mesh.images) {
      const bool is_loose = info.frames == 1 && image.get() == frame.find(usage) &&
                            !(usage == Usage::Normal && frame.images.contains(Usage::NormalGreenDown));
      if (is_loose && (format_ == MeshFormat::Obj || !built.record.files.empty())) {
        maps.files[usage] = built.path(fmt::format("{}.png", suffix_of(usage)));
      } else if (format_ == MeshFormat::Glb) {
        built.embedded[usage] = mesh.png(usage);
        built.record.needs_baking = true;
      } else {
        const bool name_is_taken = info.frames > 1 || frame.images.contains(usage);
        const std::string ending = fmt::format("{}{}.png", name_is_taken ? "_frame0" : "", suffix_of(usage));
        maps.files[usage] = built.path(ending);
        if (built.writes) built.write("", ending, mesh.png(usage));
      }
    }
  }

  [[nodiscard]] SurfaceMaps maps_for_glb(const Surface& surface) const {
    if (!surface.asset) return {};
    const Built& built = built_.at(surface.name);
    SurfaceMaps maps = built.record.maps;
    for (auto& [usage, file] : maps.files)
      file = read_file(staging_.location(built.folder / file), std::size_t{1} << 40);
    maps.files.insert(built.embedded.begin(), built.embedded.end());
    return maps;
  }

  SurfaceMaps maps_for_obj(const Surface& surface, Built& owner, std::size_t index) const {
    SurfaceMaps maps =
        surface.asset ? built_.at(surface.name).record.maps : encode_own_maps(surface, format_, target_);
    const fs::path own_folder = (fs::path(".") / owner.work.asset().alias).parent_path();
    for (auto& [usage, file] : maps.files) {
      if (!surface.asset) {
        const std::string ending =
            fmt::format("_prop{}{}.{}", index, suffix_of(usage), is_png(file) ? "png" : "jpg");
        owner.write("", ending, file);
        file = owner.path(ending);
      }
      file = (fs::path(".") / file).lexically_relative(own_folder).generic_string();
    }
    return maps;
  }

  void write_model(Built& built, const Model& model) const {
    const bool obj = format_ == MeshFormat::Obj;
    std::vector<SurfaceMaps> maps;
    maps.reserve(model.surfaces.size());
    for (const Surface& surface : model.surfaces)
      maps.push_back(obj ? maps_for_obj(surface, built, maps.size()) : maps_for_glb(surface));
    if (obj) {
      // `mtllib` splits its line at spaces, so the MTL's name is made one word.
      const fs::path alias = built.work.asset().alias;
      const std::string mtl = obj_word(alias.filename().string()) + ".mtl";
      const std::string path = (alias.parent_path() / mtl).generic_string();
      built.note("materials", path, staging_.write(built.folder / path, [&](std::ostream& out) {
        write_mtl(out, model, maps, target_);
      }));
      built.write("mesh", ".obj", Writer([&](std::ostream& out) { write_obj(out, model, mtl, maps); }));
    } else {
      built.write("mesh", ".glb", Writer([&](std::ostream& out) {
                    write_glb(out, model, maps, {target_, arguments_.filter == "nearest"});
                  }));
    }
    if (model.blocking.empty()) return;
    const auto write_plain = [&](const WeldedMesh& mesh, std::string_view key, std::string_view suffix) {
      built.write(key, fmt::format("{}.{}", suffix, arguments_.mesh),
                  Writer([&](std::ostream& out) { obj ? write_obj(out, mesh) : write_glb(out, mesh, key); }));
    };
    write_plain(model.collision, "collision", "_collision");
    write_plain(model.navigation, "navigation", "_nav");
  }

  void write_mesh_and_manifest(Built& built) const {
    if (!built.writes) return;
    const Work& work = built.work;
    std::optional<Model> model;
    if (work.blueprint) {
      MeshOptions options = mesh_options(arguments_);
      if (built.height)
        options.piece.relief =
            Relief{arguments_.relief, work.compilation.info.depth, std::move(built.height)};
      {
        const Portion meshing(0.7);
        model = work.blueprint->build(options);
      }
      write_model(built, *model);
    }
    const std::optional<Bake> layout =
        work.compilation.has_images() ? std::optional(sheet_layout(work.compilation.info)) : std::nullopt;
    built.write("", ".json",
                manifest(work.asset(), layout ? &*layout : nullptr, model ? &*model : nullptr, built.listed));
  }

  const Arguments& arguments_;
  const Target& target_;
  MeshFormat format_;
  Staging& staging_;
  std::map<std::string, Built> built_;
};

}  // namespace

std::size_t build_assets(Session& session, const std::deque<Work>& list,
                         std::map<std::string, AssetRecord>& records, Staging& staging) {
  return Builder(session.arguments(), staging).run(list, records);
}

}  // namespace tilewright::app
