@tool
extends RefCounted
## Reads a build's files as stored, past Godot's importers. What is read is saved in the scene, so exports have it.

const PROBES_HEADER: int = 8
const PROBE_BYTES: int = 200


## Empty on failure.
static func manifest(path: String) -> Dictionary:
	var parsed: Variant = JSON.parse_string(FileAccess.get_file_as_string(path))
	if parsed is Dictionary and parsed.get("tilewright", "") == "asset/1":
		return parsed
	push_error("%s is not a tilewright manifest" % path)
	return {}


## Null on failure.
static func image(path: String) -> Image:
	# A res:// path would draw a warning about exports.
	return Image.load_from_file(ProjectSettings.globalize_path(path.simplify_path()))


## Empty on failure.
static func probes(path: String) -> PackedFloat32Array:
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes(path)
	var is_ours: bool = bytes.size() >= PROBES_HEADER and bytes.slice(0, 4).get_string_from_ascii() == "TWP1"
	if is_ours and bytes.size() == PROBES_HEADER + PROBE_BYTES * bytes.decode_u32(4):
		return bytes.slice(PROBES_HEADER).to_float32_array()
	push_error("%s is not a whole file of probes" % path)
	return PackedFloat32Array()
