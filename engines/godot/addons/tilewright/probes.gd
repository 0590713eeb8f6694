@tool
extends RefCounted
## The light in a level's air.

# Where each field starts among a probe's floats.
const REACH: int = 3
const CUBE: int = 4
const FLICKER: int = 22
const WALLS: int = 26
const FLOATS: int = 50

var _floats: PackedFloat32Array
## Where the probes of each cubic metre start.
var _cells: Dictionary[Vector3i, Array] = {}


class Reading:
	## The irradiance of faces that look along +X, -X, +Y, -Y, +Z and -Z, in linear RGB.
	var cube: PackedVector3Array = [Vector3.ZERO, Vector3.ZERO, Vector3.ZERO, Vector3.ZERO, Vector3.ZERO, Vector3.ZERO]
	## The share of each flicker group.
	var shares: Vector4 = Vector4.ZERO


func _init(floats: PackedFloat32Array) -> void:
	_floats = floats
	for start: int in range(0, floats.size(), FLOATS):
		var cell: Array = _cells.get_or_add(Vector3i(_vector3(start).floor()), [])
		cell.append(start)


## At a point in the level's own coordinates. Null where no probe serves, as in rock.
func read(point: Vector3) -> Reading:
	var reading: Reading = Reading.new()
	var total: float = 0.0
	for start: int in _near(Vector3i(point.floor())):
		var weight: float = _weight(start, point)
		if weight == 0.0:
			continue
		total += weight
		reading.shares += _vector4(start + FLICKER) * weight
		for side: int in 6:
			reading.cube[side] += _vector3(start + CUBE + 3 * side) * weight
	if total == 0.0:
		return null
	reading.shares /= total
	for side: int in 6:
		reading.cube[side] /= total
	return reading


func _near(cell: Vector3i) -> Array:
	var starts: Array = []
	for x: int in range(-1, 2):
		for y: int in range(-1, 2):
			for z: int in range(-1, 2):
				starts.append_array(_cells.get(cell + Vector3i(x, y, z), []))
	return starts


func _weight(start: int, point: Vector3) -> float:
	var distance: float = _vector3(start).distance_to(point)
	if distance >= _floats[start + REACH]:
		return 0.0
	for wall: int in range(start + WALLS, start + FLOATS, 4):
		if _vector3(wall).dot(point) + _floats[wall + 3] < 0.0:
			return 0.0
	return (1.0 - distance / _floats[start + REACH]) ** 2


func _vector3(at: int) -> Vector3:
	return Vector3(_floats[at], _floats[at + 1], _floats[at + 2])


func _vector4(at: int) -> Vector4:
	return Vector4(_floats[at], _floats[at + 1], _floats[at + 2], _floats[at + 3])
