@tool
extends GLTFDocumentExtension
## Turns the nodes of a tilewright GLB into Godot's, and adds a TilewrightLevel to run them.

const AnimatedSurface := preload("animated_surface.gd")
const Files := preload("files.gd")
const Flames := preload("flames.gd")
const Lightmaps := preload("lightmaps.gd")


func _import_post(state: GLTFState, root: Node) -> Error:
	var asset: Dictionary = state.json.get("asset", {})
	var folder: String = state.base_path
	var path: String = folder.path_join(state.filename.trim_suffix(".glb") + ".json")
	if asset.get("generator", "") != "tilewright" or not FileAccess.file_exists(path):
		return OK
	var manifest: Dictionary = Files.manifest(path)
	if manifest.is_empty():
		return ERR_FILE_CORRUPT

	var lighting: Dictionary = manifest.get("lighting", {})
	var lightmaps: Lightmaps = Lightmaps.new()
	var probes: PackedFloat32Array = []
	if not lighting.is_empty():
		probes = Files.probes(folder.path_join(lighting["probes"]))
		if not lightmaps.read(folder, lighting):
			return ERR_FILE_CANT_READ

	var nodes: Array = state.json.get("nodes", [])
	for index: int in nodes.size():
		var extras: Dictionary = nodes[index].get("extras", {})
		var node: Node3D = state.get_scene_node(index) as Node3D
		if node == null or extras.is_empty():
			continue
		if extras.has("lightmap"):
			var lit: MeshInstance3D = lightmaps.instance_for(node as ImporterMeshInstance3D, extras)
			if lit == null:
				push_error("%s and its GLB are not from one build" % path)
				return ERR_INVALID_DATA
			node = _replace(node, lit)
		_convert(node, extras, root)

	var level: TilewrightLevel = TilewrightLevel.new()
	level.name = "Tilewright"
	level.exposure = lighting.get("exposure", 2.4)
	level.flicker_amounts = Lightmaps.vector4(lighting.get("flickerAmounts", [0, 0, 0, 0]))
	level.probe_floats = probes
	for animation: Dictionary in manifest.get("animations", []):
		var surface: AnimatedSurface = AnimatedSurface.new()
		if surface.read(folder, animation):
			level.animations.append(surface)
	root.add_child(level, true)
	level.owner = root
	return OK


func _convert(node: Node3D, extras: Dictionary, root: Node) -> void:
	var kind: String = extras.get("tilewright", "")
	match kind:
		"marker", "attachment":
			node = _replace(node, Marker3D.new())
		"light", "sun":
			_set_up_light(node as Light3D, extras)
		"particles":
			for flame: CPUParticles3D in Flames.of(extras):
				node.add_child(flame, true)
				flame.owner = root
	node.set_meta(&"extras", extras)
	if not kind.is_empty():
		node.add_to_group("tilewright_" + kind, true)
	if extras.get("class", "") != "":
		node.add_to_group("tilewright_class_%s" % extras["class"], true)


func _set_up_light(light: Light3D, extras: Dictionary) -> void:
	light.visible = not extras.get("baked", false)
	if extras.has("range"):
		light.set_param(Light3D.PARAM_RANGE, extras["range"])
		light.set_param(Light3D.PARAM_ATTENUATION, 2.0)


func _replace(old: Node3D, fresh: Node3D) -> Node3D:
	fresh.name = old.name
	fresh.transform = old.transform
	old.replace_by(fresh)
	old.queue_free()
	return fresh
