#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/staging.hpp"
#include "app/work_list.hpp"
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

/// What has been written for one asset.
struct Built {
  const Work* work = nullptr;
  Bake layout;                               // without its images
  std::map<std::string, std::string> files;  // by usage, from the asset's own folder
  SurfaceMaps maps;                          // paths from the output folder, of the files that a mesh can use
  std::shared_ptr<const Image> height;       // of frame 0, for --relief
  SurfaceMaps embedded;                      // bytes, where a GLB needs something else than those files hold
};

/// Writes every asset's textures, and then the meshes that wear them.
class Builder {
 public:
  Builder(Session& session, const Target& target, const std::deque<Work>& list)
      : session_(session),
        target_(target),
        folder_(session.arguments().output),
        obj_(session.arguments().mesh == "obj"),
        staging_(session.files_read()),
        progress_(2 * list.size()) {
    for (const Work& work : list) built_[work.asset().alias].work = &work;
  }

  std::size_t run() {
    std::vector<Built*> all;
    all.reserve(built_.size());
    for (auto& [alias, built] : built_) all.push_back(&built);
    for (const auto phase : {&Builder::write_textures, &Builder::write_mesh_and_manifest}) {
      parallel_for(all.size(), [&](std::size_t i) {
        (this->*phase)(*all[i]);
        progress_.step(all[i]->work->asset().alias);
      });
    }
    return staging_.commit();
  }

 private:
  /// Writes the file named by the alias and `ending`, and returns its path from the output folder.
  template <class Content>
  std::string write(Built& built, std::string_view usage, std::string_view ending, const Content& content) {
    std::string path = built.work->asset().alias + std::string(ending);
    staging_.write(folder_ / path, content);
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
      built.maps.alpha = is_sheet ? alpha_of(colour->crop(baked.frame_area(0))) : alpha_of(*colour);
    for (auto& [usage, image] : baked.images) {
      const Encoding encoding = is_srgb(usage) ? Encoding::Srgb : Encoding::Linear;
      const std::string_view suffix = suffix_of(usage, compilation);
      const bool superseded = usage == Usage::Normal && baked.images.contains(Usage::NormalGreenDown);
      const std::string label(name_of(usage == Usage::NormalGreenDown ? Usage::Normal : usage));
      const std::string& format = session_.arguments().format;
      if (!superseded)
        built.maps.files[usage] =
            write(built, label, fmt::format("{}.png", suffix), encode_png(*image, encoding));
      if (format == "dds" && !superseded && usage != Usage::Height) {
        write(built, label + "Dds", fmt::format("{}.dds", suffix),
              encode_dds(mip_chain(*image, baked.info.mipmaps), encoding));
      }
      if (format == "vda" && has_vda(built.work->asset()))
        write(built, "vda", ".vda", encode_vda(built.work->asset(), *image, baker.project().reader()));
      // A mesh repeats its texture, so it needs frame 0 as an image of its own, and always with green up.
      if ((is_sheet || superseded) && std::ranges::count(kMeshUsages, usage) != 0) {
        std::string frame = encode_png(image->crop(baked.frame_area(0)), encoding);
        if (obj_) {
          built.maps.files[usage] = write(built, "", fmt::format("_frame0{}.png", suffix), frame);
        } else {
          built.embedded.files[usage] = std::move(frame);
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
    SurfaceMaps maps{built.embedded.files, built.maps.alpha};
    for (const Usage usage : kMeshUsages) {
      const auto file = built.maps.files.find(usage);
      if (file != built.maps.files.end() && !maps.files.contains(usage))
        maps.files[usage] = staging_.read(folder_ / file->second);
    }
    return maps;
  }

  SurfaceMaps maps_for_obj(const Surface& surface, Built& owner, std::size_t index) {
    SurfaceMaps maps = surface.asset ? built_.at(surface.name).maps : SurfaceMaps{};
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
      staging_.write(folder_ / alias.parent_path() / mtl,
                     [&](std::ostream& out) { write_mtl(out, model, maps); });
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
    const Work& work = *built.work;
    std::optional<Model> model;
    if (work.blueprint) {
      MeshOptions options = mesh_options(session_.arguments());
      if (built.height)
        options.piece.relief =
            Relief{session_.arguments().relief, built.layout.info.depth, std::move(built.height)};
      write_model(built, model.emplace(work.blueprint->build(options)));
      if (!model->crowded.empty()) {
        const std::scoped_lock lock(reporting_);
        session_.report(Code::TooManyLights, work.asset().document->source.name(),
                        fmt::format("more than 8 lights reach {} cells, the first in column {} of row {}, "
                                    "where forward renderers will drop some; shorten their range",
                                    model->crowded.size(), model->crowded[0][0], model->crowded[0][1]));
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
  Staging staging_;
  Progress progress_;
  std::map<std::string, Built> built_;
  std::mutex reporting_;
};

}  // namespace

void build(Session& session) {
  const Arguments& arguments = session.arguments();
  const Target& target = *std::ranges::find(kTargets, arguments.target, &Target::name);
  Options options = session.options();
  if (target.unity_mask) options.usages.push_back(Usage::UnityMask);
  if (arguments.normal_green.empty() ? target.green_down : arguments.normal_green == "down")
    options.usages.push_back(Usage::NormalGreenDown);
  const std::deque<Work> list = plan_work(session, session.inputs(), options);
  if (session.failed()) return;
  const std::size_t files = Builder(session, target, list).run();
  print_out(fmt::format("built {} asset{}: {} files in {}\n", list.size(), list.size() == 1 ? "" : "s", files,
                        arguments.output));
}

}  // namespace tilewright::app
