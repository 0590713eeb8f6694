@tool
extends Resource
## The frames of an animated surface. The GLB has only the first.

const Files := preload("files.gd")

## The material's properties that each of the manifest's files fills.
const SLOTS: Dictionary[String, Array] = {
	"baseColor": ["albedo_texture"],
	"normal": ["normal_texture"],
	"orm": ["ao_texture", "roughness_texture", "metallic_texture"],
	"emissive": ["emission_texture"],
}
## The first frame may have no glow, and then neither has the material.
const GLOWING: Dictionary[String, Variant] = {
	"emission_enabled": true, "emission": Color.BLACK, "emission_operator": BaseMaterial3D.EMISSION_OP_ADD
}
const RED: int = 0
const GREEN: int = 1

## The name of its material.
@export var surface: String
## For each key of SLOTS that it has, a texture for each frame.
@export var textures: Dictionary = {}
@export var order: PackedInt32Array = []
@export var fps: float
@export var loops: bool


## Takes an entry of a level's `animations`.
func read(folder: String, animation: Dictionary) -> bool:
	var path: String = folder.path_join(animation["manifest"]).simplify_path()
	var manifest: Dictionary = Files.manifest(path)
	if manifest.is_empty():
		return false
	surface = animation["surface"]
	_read_clip(manifest)
	var files: Dictionary = manifest["files"]
	for map: String in SLOTS:
		if not files.has(map):
			continue
		var sheet: Image = Files.image(path.get_base_dir().path_join(files[map]))
		if sheet == null:
			return false
		sheet.convert(Image.FORMAT_RGBA8)
		if map == "normal" and animation["normalGreen"] == "down":
			_invert(sheet, GREEN)
		textures[map] = _cut(sheet, manifest, map)
	return true


func frame_at(seconds: float) -> int:
	var step: int = floori(seconds * fps)
	return order[step % order.size() if loops else mini(step, order.size() - 1)]


func show_frame(frame: int, materials: Array) -> void:
	var values: Dictionary = {}
	if textures.has("emissive"):
		values.merge(GLOWING)
	for map: String in textures:
		for slot: String in SLOTS[map]:
			values[slot] = textures[map][frame]
	for material: Material in materials:
		for property: String in values:
			if material is ShaderMaterial:
				(material as ShaderMaterial).set_shader_parameter(property, values[property])
			else:
				material.set(property, values[property])


## A layer stack that plays no clip stands still.
func _read_clip(manifest: Dictionary) -> void:
	var clips: Dictionary = manifest.get("clips", {})
	var clip: Dictionary = clips.get(manifest.get("play", ""), {})
	order = PackedInt32Array(clip.get("frames", range(int(manifest.get("frames", 1)))))
	fps = clip.get("fps", 0.0 if manifest["kind"] == "texture" else manifest.get("fps", 0.0))
	loops = clip.get("loop", manifest.get("looping", true))


## A texture that repeats must be an image of its own.
static func _cut(sheet: Image, manifest: Dictionary, map: String) -> Array[Texture2D]:
	var size: Vector2i = Vector2i(int(manifest["size"][0]), int(manifest["size"][1]))
	var columns: int = int(manifest.get("sheet", {}).get("columns", 1))
	var frames: Array[Texture2D] = []
	for frame: int in int(manifest.get("frames", 1)):
		@warning_ignore("integer_division")
		var image: Image = sheet.get_region(Rect2i(Vector2i(frame % columns, frame / columns) * size, size))
		if map == "baseColor":
			image.fix_alpha_edges()
		if manifest.get("wrap", "") == "mirror":
			image = _unfold(_unfold(image, true, map == "normal"), false, map == "normal")
		image.generate_mipmaps()
		frames.append(ImageTexture.create_from_image(image))
	return frames


## Puts an image beside or above its reflection, as `--target godot` does to the first frame.
static func _unfold(image: Image, across: bool, is_normal: bool) -> Image:
	var reflection: Image = image.duplicate()
	if across:
		reflection.flip_x()
	else:
		reflection.flip_y()
	if is_normal:
		_invert(reflection, RED if across else GREEN)
	var area: Rect2i = Rect2i(Vector2i.ZERO, image.get_size())
	var shift: Vector2i = area.size * (Vector2i.RIGHT if across else Vector2i.DOWN)
	var both: Image = Image.create_empty(area.size.x + shift.x, area.size.y + shift.y, false, Image.FORMAT_RGBA8)
	both.blit_rect(image, area, Vector2i.ZERO)
	both.blit_rect(reflection, area, shift)
	return both


static func _invert(image: Image, channel: int) -> void:
	var bytes: PackedByteArray = image.get_data()
	for at: int in range(channel, bytes.size(), 4):
		bytes[at] = 255 - bytes[at]
	image.set_data(image.get_width(), image.get_height(), false, Image.FORMAT_RGBA8, bytes)
