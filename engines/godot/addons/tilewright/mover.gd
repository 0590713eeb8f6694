@tool
extends RefCounted
## An object that is lit by the probes round its middle.

const BakedMaterial := preload("baked_material.gd")
const Probes := preload("probes.gd")

var materials: Array[ShaderMaterial] = []

var _object: Node3D
## In the object's own coordinates.
var _middle: Vector3
var _last_read: Vector3 = Vector3.INF
## For each material: the mesh instance, the surface and the override that it had.
var _replaced: Array[Array] = []


func _init(object: Node3D, baked: BakedMaterial) -> void:
	_object = object
	var to_own: Transform3D = object.global_transform.affine_inverse()
	var bounds: AABB = AABB()
	var nodes: Array[Node] = object.find_children("*", "MeshInstance3D", true, false)
	nodes.append(object)
	for node: Node in nodes:
		var instance: MeshInstance3D = node as MeshInstance3D
		if instance == null or instance.mesh == null:
			continue
		var box: AABB = to_own * instance.global_transform * instance.get_aabb()
		bounds = bounds.merge(box) if bounds.has_surface() else box
		_dress(instance, baked)
	_middle = bounds.get_center()


## Where no probe serves, as when a gate has slid into the rock, it keeps the light that it had.
func update(level: Node3D, probes: Probes) -> void:
	if not _object.is_inside_tree():
		return
	var point: Vector3 = level.to_local(_object.to_global(_middle))
	if point == _last_read:
		return
	_last_read = point
	var reading: Probes.Reading = probes.read(point)
	if reading == null:
		return
	for material: ShaderMaterial in materials:
		material.set_shader_parameter(&"probe_cube", reading.cube)
		material.set_shader_parameter(&"probe_shares", reading.shares)


func restore() -> void:
	for entry: Array in _replaced:
		if is_instance_valid(entry[0]):
			var instance: MeshInstance3D = entry[0]
			instance.set_surface_override_material(entry[1], entry[2])


func _dress(instance: MeshInstance3D, baked: BakedMaterial) -> void:
	for surface: int in instance.mesh.get_surface_count():
		var plain: StandardMaterial3D = instance.get_active_material(surface) as StandardMaterial3D
		if plain == null or plain.shading_mode == BaseMaterial3D.SHADING_MODE_UNSHADED:
			continue
		_replaced.append([instance, surface, instance.get_surface_override_material(surface)])
		materials.append(baked.copy_of(plain, true))
		instance.set_surface_override_material(surface, materials[-1])
