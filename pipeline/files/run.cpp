// An asset has up to three tasks:
//
//     textures ------------------+
//        | (for relief only)     v
//        +------> mesh ------> export <------ the textures of all that it wears
//
// The assets of a family, whose textures have much work in common, share their first task.
// A level that is baked is exported after all of those, one level at a time: a bake can use every thread, and
// much memory.
#include "pipeline/files/run.hpp"

#include "compiler/plan/join.hpp"
#include "geometry/charts/unwrap.hpp"
#include "geometry/export/glb.hpp"
#include "geometry/export/obj.hpp"
#include "pipeline/files/import_settings.hpp"
#include "pipeline/files/light_files.hpp"
#include "pipeline/files/loose_maps.hpp"
#include "pipeline/files/manifest.hpp"
#include "pipeline/tasks/task_graph.hpp"

#include <numeric>

namespace tilewright {
namespace {

/// What one asset's tasks hand each other.
struct AssetState {
  const PlannedAsset* planned = nullptr;
  AssetRecord record;
  bool is_stale = false;                  // its files are to be made
  bool is_worn = false;                   // by the mesh of an asset that is stale
  bool is_lit = false;                    // on a level that is to be baked
  Maps frame;                             // the first, for that bake
  std::shared_ptr<const Image> height;    // of frame 0, for relief
  std::map<Usage, std::string> embedded;  // bytes, where a GLB needs something else than the files hold
  std::optional<Model> model;

  [[nodiscard]] const CompiledAsset& compiled() const { return *planned->compiled; }
  [[nodiscard]] LightQuality light() const {
    return compiled().blueprint ? compiled().blueprint->light() : LightQuality::Off;
  }
  [[nodiscard]] bool needs_textures() const {
    return compiled().compilation.has_images() &&
           (is_stale || is_lit || (is_worn && (record.needs_baking || record.files.empty())));
  }
};

class BuildRun {
 public:
  BuildRun(const PlannedBuild& plan, const AssetRecords& records, const AssetRecords& earlier, Sink& sink)
      : options_(plan.options),
        target_(target_for(plan.options.engine)),
        is_obj_(plan.options.mesh_format == MeshFormat::Obj),
        earlier_(earlier),
        sink_(sink) {
    for (const PlannedAsset& asset : plan.assets) {
      const auto kept = records.find(asset.compiled->asset.alias);
      AssetState& state = states_.emplace_back(AssetState{&asset});
      state.is_stale = asset.is_wanted && kept == records.end();
      if (kept != records.end()) state.record = kept->second;
      for (const auto& [path, receipt] : state.record.files) {
        if (path.starts_with(kPropsFolder)) shared_.emplace(path, receipt);
      }
    }
    for (const AssetState& state : states_) {
      if (!state.is_stale) continue;
      for (const std::size_t surface : state.compiled().surfaces) {
        states_[surface].is_worn = true;
        states_[surface].is_lit = states_[surface].is_lit || state.light() != LightQuality::Off;
      }
    }
  }

  std::size_t run(AssetRecords& records) {
    TaskGraph tasks;
    add_texture_tasks(tasks);
    for (std::size_t i = 0; i < states_.size(); ++i) {
      if (states_[i].is_stale) add_mesh_and_export_tasks(tasks, i);
    }
    const double light_cost =
        std::transform_reduce(states_.begin(), states_.end(), 0.0, std::plus(), cost_of_light);
    {
      const Portion step(light_cost > 0 ? tasks.cost() / (tasks.cost() + light_cost) : 1);
      tasks.run();
    }
    bake_and_export_levels();
    std::size_t made = 0;
    for (AssetState& state : states_) {
      if (!state.is_stale) continue;
      records[state.compiled().asset.alias] = std::move(state.record);
      ++made;
    }
    return made;
  }

 private:
  // Costs are in pixels. A level counts as a large texture.
  static double cost_of_light(const AssetState& state) {
    if (!state.is_stale || state.light() == LightQuality::Off) return 0;
    return state.light() == LightQuality::Final ? 2e8 : 3e7;
  }

  static double pixels_of(std::span<const LooseMaps> bakes) {
    return std::transform_reduce(bakes.begin(), bakes.end(), 0.0, std::plus(), [](const LooseMaps& loose) {
      const TextureInfo& info = loose.compilation->info;
      return 1.0 * info.width * info.height * info.frames;
    });
  }

  void bake_and_export_levels() {
    TaskGraph tasks;
    std::vector<TaskGraph::Id> last;
    for (AssetState& state : states_) {
      if (cost_of_light(state) == 0) continue;
      const auto work = [this, &state] {
        make_light(state);
        export_asset(state);
      };
      last = {tasks.add(state.compiled().asset.alias, cost_of_light(state), work, last)};
    }
    tasks.run();
  }

  static double cost_of_textures(const AssetState& state) {
    const TextureInfo& info = state.compiled().compilation.info;
    return std::max(1.0 * info.width * info.height, state.is_stale ? pixels_of(state.planned->loose) : 0);
  }

  void add_texture_tasks(TaskGraph& tasks) {
    constexpr std::int64_t kFamilyBytes = std::int64_t{128} << 20;
    std::vector<const Plan*> plans;
    for (const AssetState& state : states_) {
      const Compilation& own = state.compiled().compilation;
      const bool is_written =
          state.is_stale && std::ranges::count(state.planned->loose, &own, &LooseMaps::compilation) != 0;
      plans.push_back(is_written && own.plan ? &*own.plan : nullptr);
    }
    texture_tasks_.resize(states_.size());
    for (const std::vector<std::size_t>& family : families_of(plans, kFamilyBytes)) {
      if (!states_[family[0]].needs_textures()) continue;
      double cost = 0;
      for (const std::size_t member : family) cost += cost_of_textures(states_[member]);
      const TaskGraph::Id task = tasks.add(states_[family[0]].compiled().asset.alias, cost,
                                           [this, family] { make_family_textures(family); });
      for (const std::size_t member : family) texture_tasks_[member] = task;
    }
  }

  void add_mesh_and_export_tasks(TaskGraph& tasks, std::size_t index) {
    AssetState& state = states_[index];
    const CompiledAsset& compiled = state.compiled();
    const double cost = compiled.asset.kind() == AssetKind::Map ? 3e6 : 1e4;
    std::vector<TaskGraph::Id> needs;
    if (texture_tasks_[index]) needs.push_back(*texture_tasks_[index]);
    if (compiled.blueprint) {
      const auto mesh = [this, &state] { make_mesh(state); };
      // Only relief reads the textures.
      std::vector<TaskGraph::Id> mesh_needs;
      if (options_.relief > 0 && texture_tasks_[index]) mesh_needs.push_back(*texture_tasks_[index]);
      needs.push_back(tasks.add(compiled.asset.alias, cost, mesh, mesh_needs));
    }
    for (const std::size_t surface : compiled.surfaces) {
      if (texture_tasks_[surface]) needs.push_back(*texture_tasks_[surface]);
    }
    if (state.light() == LightQuality::Off)
      tasks.add(compiled.asset.alias, cost / 3, [this, &state] { export_asset(state); }, needs);
  }

  void write(AssetState& state, const PlannedFile& planned,
             const std::function<void(std::ostream&)>& writer) const {
    const std::unique_ptr<OutputFile> file = sink_.create(planned.path);
    file->stream(writer);
    state.record.files[planned.path] = file->finish();
  }

  void write(AssetState& state, const PlannedFile& planned, const std::string& bytes) const {
    const auto writer = [&bytes](std::ostream& out) { out << bytes; };
    if (!planned.path.starts_with(kPropsFolder)) return write(state, planned, writer);
    const std::scoped_lock lock(shared_mutex_);
    if (!shared_.contains(planned.path)) write(state, planned, writer);
    state.record.files[planned.path] =
        shared_.try_emplace(planned.path, state.record.files[planned.path]).first->second;
  }

  void make_family_textures(std::span<const std::size_t> family) {
    if (family.size() == 1) return make_textures(states_[family[0]], nullptr);
    std::vector<const Compilation*> compilations;
    compilations.reserve(family.size());
    for (const std::size_t member : family) compilations.push_back(&states_[member].compiled().compilation);
    std::optional<Portion> step(std::in_place, kBakingShare);
    const std::vector<Bake> bakes = bake_together(compilations);
    FamilyPngs pngs;
    for (std::size_t i = 0; i < family.size(); ++i) {
      step.emplace((1 - kBakingShare) / static_cast<double>(family.size()));
      const FamilyBake ready{bakes[i], pngs};
      make_textures(states_[family[i]], &ready);
    }
  }

  void make_textures(AssetState& state, const FamilyBake* ready) const {
    const CompiledAsset& compiled = state.compiled();
    const std::span<const LooseMaps> bakes =
        state.is_stale ? state.planned->loose : std::span<const LooseMaps>();
    const bool is_for_meshes =
        state.is_worn || std::ranges::count(state.planned->files, FileRole::MeshMap, &PlannedFile::role) != 0;
    Bake frame;
    for (const LooseMaps& loose : bakes) {
      const Portion portion(pixels_of({&loose, 1}) / pixels_of(bakes));
      const bool is_own = loose.compilation == &compiled.compilation;
      Maps maps =
          write_loose_maps(*state.planned, loose, sink_, state.record.files, is_own ? ready : nullptr);
      if (is_own) frame.images = std::move(maps);
    }
    if (frame.images.empty() && (is_for_meshes || options_.relief > 0))
      frame.images = compiled.baker->bake_frame(compiled.compilation, 0).images;
    if (options_.relief > 0 && frame.images.contains(Usage::Height))
      state.height = frame.images.at(Usage::Height);
    if (state.is_lit) state.frame = first_frame(frame);
    if (is_for_meshes) {
      prepare_for_meshes(state, frame);
    } else {
      state.record.needs_baking = true;  // should a later build wear it
    }
  }

  /// A mesh repeats its texture, so it needs frame 0 as an image of its own, and always with green up.
  void prepare_for_meshes(AssetState& state, const Bake& frame) const {
    const PlannedAsset& planned = *state.planned;
    const TextureInfo& info = state.compiled().compilation.info;
    const MeshImages mesh = mesh_images(first_frame(frame), info.wrap, options_.mesh_format, target_);
    // Another build may have yet to write the files of a surface that is not wanted. A path can wait for
    // that.
    const bool has_files = planned.is_wanted || options_.links_images();
    state.record.maps = mesh.maps;
    std::vector<std::pair<Usage, std::string>> encoded;
    for (const auto& [usage, image] : mesh.images) {
      const bool copy_serves = options_.image_format() == ImageFormat::Png && info.frames == 1 &&
                               image.get() == frame.find(usage) && planned.copies.contains(usage);
      const PlannedFile* own = planned.find(FileRole::MeshMap, usage);
      const bool is_in_file = has_files && (copy_serves || own != nullptr);
      if (is_in_file) state.record.maps.files[usage] = copy_serves ? planned.copies.at(usage) : own->path;
      if (!is_in_file || (!copy_serves && state.is_stale)) encoded.emplace_back(usage, "");
    }
    parallel_for(encoded.size(), [&](std::size_t i) {
      encoded[i].second = mesh.encoded(encoded[i].first, options_.image_format());
    });
    for (auto& [usage, bytes] : encoded) {
      if (state.record.maps.files.contains(usage)) {
        write(state, *planned.find(FileRole::MeshMap, usage), bytes);
      } else {
        state.embedded[usage] = std::move(bytes);
      }
    }
    state.record.needs_baking = !state.embedded.empty();
  }

  void make_mesh(AssetState& state) const {
    MeshOptions options = options_.mesh_options();
    if (options_.relief > 0 && state.height)
      options.piece.relief =
          Relief{options_.relief, state.compiled().compilation.info.depth, std::move(state.height)};
    state.model = state.compiled().blueprint->build(options);
    for (Surface& surface : state.model->surfaces) {
      if (surface.asset)
        surface.emission_strength = worn_by(state, surface).compiled().compilation.info.emission_strength;
    }
    if (options_.lightmap_uvs && !is_obj_ && state.light() == LightQuality::Off)
      charts::unwrap_each_mesh(*state.model);
  }

  void make_light(AssetState& state) const try {
    Model& level = state.model.value();
    std::vector<Maps> images;
    images.reserve(level.surfaces.size());
    for (const Surface& surface : level.surfaces)
      images.push_back(surface.asset ? worn_by(state, surface).frame : Maps());
    const auto earlier = earlier_.find(state.compiled().asset.alias);
    make_light_files(*state.planned, level, images, earlier == earlier_.end() ? nullptr : &earlier->second,
                     sink_, state.record);
  } catch (const Error& error) {
    throw Error(state.compiled().asset.document->source.name() + ": " + error.what());
  }

  [[nodiscard]] const AssetState& worn_by(const AssetState& owner, const Surface& surface) const {
    const auto alias_of = [this](std::size_t index) -> const std::string& {
      return states_[index].compiled().asset.alias;
    };
    return states_[*std::ranges::find(owner.compiled().surfaces, surface.name, alias_of)];
  }

  [[nodiscard]] SurfaceMaps embedded_maps(const AssetState& owner, const Surface& surface) const {
    if (!surface.asset) return {};
    const AssetState& worn = worn_by(owner, surface);
    SurfaceMaps maps = worn.record.maps;
    for (auto& [usage, file] : maps.files) file = sink_.read(file);
    maps.files.insert(worn.embedded.begin(), worn.embedded.end());
    return maps;
  }

  SurfaceMaps linked_maps(AssetState& owner, const Surface& surface) const {
    SurfaceMaps maps = surface.asset
                           ? worn_by(owner, surface).record.maps
                           : encode_own_maps(surface, options_.mesh_format, target_, options_.image_format());
    for (auto& [usage, file] : maps.files) {
      if (!surface.asset) {
        const PlannedFile& picture = *owner.planned->find(FileRole::PropMap, usage, surface.index);
        write(owner, picture, file);
        file = picture.path;
      }
      file = path_from(owner.compiled().asset.alias, file);
    }
    return maps;
  }

  void write_model(AssetState& state, const Model& model) const {
    std::vector<SurfaceMaps> maps;
    maps.reserve(model.surfaces.size());
    for (const Surface& surface : model.surfaces)
      maps.push_back(options_.links_images() ? linked_maps(state, surface) : embedded_maps(state, surface));
    const PlannedFile& mesh = *state.planned->find(FileRole::Mesh);
    if (const PlannedFile* materials = state.planned->find(FileRole::Materials)) {
      const std::string name = std::filesystem::path(materials->path).filename().string();
      write(state, *materials, [&](std::ostream& out) { write_mtl(out, model, maps, target_); });
      write(state, mesh, [&](std::ostream& out) { write_obj(out, model, name, maps); });
    } else {
      const GlbOptions glb{target_, options_.nearest, options_.image_format(), options_.links_images()};
      write(state, mesh, [&](std::ostream& out) { write_glb(out, model, maps, glb); });
    }
    if (!model.is_level()) return;
    write(state, *state.planned->find(FileRole::Collision), [&](std::ostream& out) {
      is_obj_ ? write_collision_obj(out, model) : write_collision_glb(out, model);
    });
    write(state, *state.planned->find(FileRole::Navigation), [&](std::ostream& out) {
      is_obj_ ? write_navigation_obj(out, model) : write_navigation_glb(out, model);
    });
  }

  /// Once Godot has imported a picture, the settings hold its id and its user's choices, and are left alone.
  void write_import_settings(AssetState& state) const {
    const std::vector<PlannedFile>& files = state.planned->files;
    for (const PlannedFile& settings : files) {
      if (settings.role != FileRole::ImportSettings) continue;
      const PlannedFile& picture =
          *std::ranges::find(files, settings.path.substr(0, settings.path.rfind('.')), &PlannedFile::path);
      if (state.record.files.contains(picture.path) && !sink_.is_taken(settings.path))
        write(state, settings, import_settings(*state.planned, picture));
    }
  }

  void export_asset(AssetState& state) const {
    if (state.model) write_model(state, *state.model);
    write_import_settings(state);
    std::vector<const PlannedAsset*> worn;
    for (const Surface& surface : state.model ? std::span(state.model->surfaces) : std::span<Surface>()) {
      if (surface.asset) worn.push_back(worn_by(state, surface).planned);
    }
    write(state, *state.planned->find(FileRole::Manifest),
          manifest(*state.planned, state.record.files, state.model, worn));
    state.model.reset();
  }

  const BuildOptions& options_;
  const Target& target_;
  bool is_obj_;
  const AssetRecords& earlier_;
  Sink& sink_;
  mutable std::mutex shared_mutex_;
  mutable Receipts shared_;         // the files that several assets may have, which are written once
  std::vector<AssetState> states_;  // one for each planned asset
  std::vector<std::optional<TaskGraph::Id>> texture_tasks_;  // likewise
};

}  // namespace

std::size_t make_files(const PlannedBuild& plan, AssetRecords& records, Sink& sink,
                       const AssetRecords& earlier) {
  return BuildRun(plan, records, earlier, sink).run(records);
}

}  // namespace tilewright
