// An asset has up to three tasks:
//
//     textures ------------------+
//        | (for relief only)     v
//        +------> mesh ------> export <------ the textures of all that it wears
//
// A level that is baked is exported after all of those, one level at a time: a bake can use every thread, and
// much memory.
#include "pipeline/files/run.hpp"

#include "geometry/charts/unwrap.hpp"
#include "geometry/export/glb.hpp"
#include "geometry/export/obj.hpp"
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
    for (AssetState& state : states_) texture_tasks_.push_back(add_texture_task(tasks, state));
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

  std::optional<TaskGraph::Id> add_texture_task(TaskGraph& tasks, AssetState& state) {
    if (!state.needs_textures()) return std::nullopt;
    const TextureInfo& info = state.compiled().compilation.info;
    const double pixels = 1.0 * info.width * info.height * (state.is_stale ? info.frames : 1);
    return tasks.add(state.compiled().asset.alias, pixels, [this, &state] { make_textures(state); });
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
    write(state, planned, [&bytes](std::ostream& out) { out << bytes; });
  }

  void make_textures(AssetState& state) const {
    const CompiledAsset& compiled = state.compiled();
    const Bake frame{.images = state.is_stale ? write_loose_maps(*state.planned, sink_, state.record.files)
                                              : compiled.baker->bake_frame(compiled.compilation, 0).images};
    if (options_.relief > 0 && frame.images.contains(Usage::Height))
      state.height = frame.images.at(Usage::Height);
    if (state.is_lit) state.frame = first_frame(frame);
    if (is_obj_ || state.is_worn) {
      prepare_for_meshes(state, frame);
    } else {
      state.record.needs_baking = true;  // should a later build wear it
    }
  }

  /// A mesh repeats its texture, so it needs frame 0 as an image of its own, and always with green up.
  void prepare_for_meshes(AssetState& state, const Bake& frame) const {
    const TextureInfo& info = state.compiled().compilation.info;
    const MeshImages mesh = mesh_images(first_frame(frame), info.wrap, options_.mesh_format, target_);
    state.record.maps = mesh.maps;
    state.record.needs_baking = false;
    for (const auto& [usage, image] : mesh.images) {
      const PlannedFile* loose = state.planned->find(FileRole::Map, usage);
      const bool loose_serves = info.frames == 1 && image.get() == frame.find(usage) && loose->usage == usage;
      if (loose_serves && (is_obj_ || !state.record.files.empty())) {
        state.record.maps.files[usage] = loose->path;
      } else if (is_obj_) {
        const PlannedFile& own = *state.planned->find(FileRole::MeshMap, usage);
        state.record.maps.files[usage] = own.path;
        if (state.is_stale) write(state, own, mesh.png(usage));
      } else {
        state.embedded[usage] = mesh.png(usage);
        state.record.needs_baking = true;
      }
    }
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

  void make_light(AssetState& state) const {
    Model& level = state.model.value();
    std::vector<Maps> images;
    images.reserve(level.surfaces.size());
    for (const Surface& surface : level.surfaces)
      images.push_back(surface.asset ? worn_by(state, surface).frame : Maps());
    const auto earlier = earlier_.find(state.compiled().asset.alias);
    make_light_files(*state.planned, level, images, earlier == earlier_.end() ? nullptr : &earlier->second,
                     sink_, state.record);
  }

  [[nodiscard]] const AssetState& worn_by(const AssetState& owner, const Surface& surface) const {
    const auto alias_of = [this](std::size_t index) -> const std::string& {
      return states_[index].compiled().asset.alias;
    };
    return states_[*std::ranges::find(owner.compiled().surfaces, surface.name, alias_of)];
  }

  [[nodiscard]] SurfaceMaps maps_for_glb(const AssetState& owner, const Surface& surface) const {
    if (!surface.asset) return {};
    const AssetState& worn = worn_by(owner, surface);
    SurfaceMaps maps = worn.record.maps;
    for (auto& [usage, file] : maps.files) file = sink_.read(file);
    maps.files.insert(worn.embedded.begin(), worn.embedded.end());
    return maps;
  }

  SurfaceMaps maps_for_obj(AssetState& owner, const Surface& surface) const {
    namespace fs = std::filesystem;
    SurfaceMaps maps = surface.asset ? worn_by(owner, surface).record.maps
                                     : encode_own_maps(surface, MeshFormat::Obj, target_);
    const fs::path own_folder = (fs::path(".") / owner.compiled().asset.alias).parent_path();
    for (auto& [usage, file] : maps.files) {
      if (!surface.asset) {
        const PlannedFile& picture = *owner.planned->find(FileRole::PropMap, usage, surface.index);
        write(owner, picture, file);
        file = picture.path;
      }
      file = (fs::path(".") / file).lexically_relative(own_folder).generic_string();
    }
    return maps;
  }

  void write_model(AssetState& state, const Model& model) const {
    std::vector<SurfaceMaps> maps;
    maps.reserve(model.surfaces.size());
    for (const Surface& surface : model.surfaces)
      maps.push_back(is_obj_ ? maps_for_obj(state, surface) : maps_for_glb(state, surface));
    const PlannedFile& mesh = *state.planned->find(FileRole::Mesh);
    if (const PlannedFile* materials = state.planned->find(FileRole::Materials)) {
      const std::string name = std::filesystem::path(materials->path).filename().string();
      write(state, *materials, [&](std::ostream& out) { write_mtl(out, model, maps, target_); });
      write(state, mesh, [&](std::ostream& out) { write_obj(out, model, name, maps); });
    } else {
      write(state, mesh,
            [&](std::ostream& out) { write_glb(out, model, maps, {target_, options_.nearest}); });
    }
    if (!model.is_level()) return;
    write(state, *state.planned->find(FileRole::Collision), [&](std::ostream& out) {
      is_obj_ ? write_collision_obj(out, model) : write_collision_glb(out, model);
    });
    write(state, *state.planned->find(FileRole::Navigation), [&](std::ostream& out) {
      is_obj_ ? write_navigation_obj(out, model) : write_navigation_glb(out, model);
    });
  }

  void export_asset(AssetState& state) const {
    if (state.model) write_model(state, *state.model);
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
  std::vector<AssetState> states_;                           // one for each planned asset
  std::vector<std::optional<TaskGraph::Id>> texture_tasks_;  // likewise
};

}  // namespace

std::size_t make_files(const PlannedBuild& plan, AssetRecords& records, Sink& sink,
                       const AssetRecords& earlier) {
  return BuildRun(plan, records, earlier, sink).run(records);
}

}  // namespace tilewright
