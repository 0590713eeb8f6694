@tool
class_name TilewrightLevel
extends Node3D
## Runs the imported level that is its parent: flicker, probes, animated textures and the navigation map.

const AnimatedSurface := preload("animated_surface.gd")
const BakedMaterial := preload("baked_material.gd")
const Mover := preload("mover.gd")
const Probes := preload("probes.gd")

## Godot merges vertices that share a cell. Half the mesh's lattice keeps them apart, however they are rounded.
const NAVIGATION_CELL: float = 0.025

## Turn it off for steady light.
@export var flickers: bool = true:
	set(value):
		flickers = value
		_share_uniforms(_all_materials())
## The Map's own, for an Environment's tonemap_exposure.
@export var exposure: float = 1.0
@export_storage var flicker_amounts: Vector4 = Vector4.ZERO
@export_storage var probe_floats: PackedFloat32Array = []
@export_storage var animations: Array[Resource] = []

## Null in a level that is not baked.
var probes: Probes

var _baked: BakedMaterial = BakedMaterial.new()
## By instance id, which outlives the object.
var _movers: Dictionary[int, Mover] = {}
## The level's own materials, by name.
var _materials: Dictionary[String, Array] = {}
## The steady energy of each light that flickers and is not baked, by instance id.
var _torches: Dictionary[int, float] = {}
var _shown_frames: Dictionary[Resource, int] = {}
var _to_world: Basis = Basis.IDENTITY
var _seconds: float = 0.0


func _ready() -> void:
	set_process(not Engine.is_editor_hint())
	if Engine.is_editor_hint():
		return
	if not probe_floats.is_empty():
		probes = Probes.new(probe_floats)
	var found: Dictionary[Material, bool] = {}
	for node: Node in get_parent().get_children():
		var extras: Dictionary = node.get_meta(&"extras", {})
		if node is NavigationRegion3D:
			_fit_navigation(node as NavigationRegion3D)
		elif node is Light3D and not extras.get("baked", false) and extras.get("flicker", 0.0) > 0.0:
			_torches[node.get_instance_id()] = (node as Light3D).light_energy
		elif node is MeshInstance3D:
			var instance: MeshInstance3D = node as MeshInstance3D
			if node.is_in_group(&"tilewright_part") and not extras.has("lightmap"):
				light(instance)
			for surface: int in instance.get_surface_override_material_count():
				found[instance.get_active_material(surface)] = true
	for material: Material in found:
		if material != null:
			var namesakes: Array = _materials.get_or_add(material.resource_name, [])
			namesakes.append(material)
	_share_uniforms(_all_materials())


func _process(delta: float) -> void:
	_seconds += delta
	var to_world: Basis = global_basis.orthonormalized()
	if not to_world.is_equal_approx(_to_world):
		_to_world = to_world
		_share_uniforms(_all_materials())
	for id: int in _movers.keys():
		if is_instance_id_valid(id):
			_movers[id].update(self, probes)
		else:
			_movers.erase(id)
	_flicker_torches()
	for animation: AnimatedSurface in animations:
		var frame: int = animation.frame_at(_seconds)
		if frame != _shown_frames.get(animation, -1):
			_shown_frames[animation] = frame
			animation.show_frame(frame, _materials.get(animation.surface, []))


## Lights an object from the probes, wherever it goes. Both it and the level must be in the tree.
func light(object: Node3D) -> void:
	if probes == null or _movers.has(object.get_instance_id()):
		return
	var mover: Mover = Mover.new(object, _baked)
	_movers[object.get_instance_id()] = mover
	_share_uniforms(mover.materials)
	mover.update(self, probes)


## Gives an object its own materials back.
func unlight(object: Node3D) -> void:
	if _movers.has(object.get_instance_id()):
		_movers[object.get_instance_id()].restore()
		_movers.erase(object.get_instance_id())


func _all_materials() -> Array:
	var all: Array = []
	for namesakes: Array in _materials.values():
		all.append_array(namesakes)
	for mover: Mover in _movers.values():
		all.append_array(mover.materials)
	return all


func _share_uniforms(materials: Array) -> void:
	for material: Material in materials:
		var baked: ShaderMaterial = material as ShaderMaterial
		if baked != null:
			baked.set_shader_parameter(&"flicker_amounts", flicker_amounts if flickers else Vector4.ZERO)
			baked.set_shader_parameter(&"level_to_world", _to_world)


func _flicker_torches() -> void:
	var time: float = _seconds
	for id: int in _torches:
		time += 17.3
		var torch: Light3D = instance_from_id(id) as Light3D
		if torch != null:
			var amount: float = torch.get_meta(&"extras")["flicker"] if flickers else 0.0
			var wave: float = 0.5 * sin(time * 7.1) + 0.3 * sin(time * 13.7) + 0.2 * sin(time * 23.3)
			torch.light_energy = _torches[id] * maxf(1.0 + amount * wave, 0.0)


func _fit_navigation(region: NavigationRegion3D) -> void:
	NavigationServer3D.map_set_cell_size(region.get_navigation_map(), NAVIGATION_CELL)
	NavigationServer3D.map_set_cell_height(region.get_navigation_map(), NAVIGATION_CELL)
	var mesh: NavigationMesh = region.navigation_mesh.duplicate()
	mesh.cell_size = NAVIGATION_CELL
	mesh.cell_height = NAVIGATION_CELL
	region.navigation_mesh = mesh
