@tool
extends RefCounted
## Makes the meshes and materials that show a level's lightmaps.

const BakedMaterial := preload("baked_material.gd")
const Files := preload("files.gd")

## The uniform for each of the manifest's lists of files.
const UNIFORMS: Dictionary[String, String] = {
	"lightmaps": "page_irradiance", "directions": "page_direction", "flicker": "page_flicker"
}

var _pages: Array[Dictionary] = []
var _meshes: Dictionary[ImporterMesh, ArrayMesh] = {}
var _materials: Dictionary[Array, ShaderMaterial] = {}
var _baked: BakedMaterial = BakedMaterial.new()


static func vector4(numbers: Array) -> Vector4:
	return Vector4(numbers[0], numbers[1], numbers[2], numbers[3])


func read(folder: String, lighting: Dictionary) -> bool:
	for index: int in len(lighting["lightmaps"]):
		var page: Dictionary = {}
		for list: String in UNIFORMS:
			var image: Image = Files.image(folder.path_join(lighting[list][index]))
			if image == null:
				return false
			page[UNIFORMS[list]] = ImageTexture.create_from_image(image)
		_pages.append(page)
	return true


## Null if the page is missing. The scene importer passes over a MeshInstance3D, so no option of its can unwrap,
## simplify or compress the lightmap's UVs.
func instance_for(source: ImporterMeshInstance3D, extras: Dictionary) -> MeshInstance3D:
	var page: int = int(extras["lightmap"])
	if source == null or page >= _pages.size():
		return null
	var rect: Vector4 = vector4(extras.get("lightmap_rect", [0, 0, 1, 1]))
	var instance: MeshInstance3D = MeshInstance3D.new()
	instance.mesh = _mesh_for(source.mesh)
	instance.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
	for surface: int in instance.mesh.get_surface_count():
		var plain: BaseMaterial3D = instance.mesh.surface_get_material(surface) as BaseMaterial3D
		if plain != null:
			instance.set_surface_override_material(surface, _material_for(plain, page, rect))
	return instance


func _mesh_for(source: ImporterMesh) -> ArrayMesh:
	if not _meshes.has(source):
		var mesh: ArrayMesh = ArrayMesh.new()
		for surface: int in source.get_surface_count():
			mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, source.get_surface_arrays(surface))
			mesh.surface_set_material(surface, source.get_surface_material(surface))
		_meshes[source] = mesh
	return _meshes[source]


func _material_for(plain: BaseMaterial3D, page: int, rect: Vector4) -> ShaderMaterial:
	var key: Array = [plain, page, rect]
	if not _materials.has(key):
		var material: ShaderMaterial = _baked.copy_of(plain, false)
		material.resource_local_to_scene = true  # Each copy of the level has its own rotation.
		material.set_shader_parameter(&"page_rect", rect)
		for uniform: String in _pages[page]:
			material.set_shader_parameter(uniform, _pages[page][uniform])
		_materials[key] = material
	return _materials[key]
