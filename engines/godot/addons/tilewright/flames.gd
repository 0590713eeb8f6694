@tool
extends RefCounted
## A sketch of a particle emitter.

const MOST: int = 32


## Takes the extras of an emitter's node.
static func of(emitter: Dictionary) -> Array[CPUParticles3D]:
	var flames: Array[CPUParticles3D] = []
	if emitter["rate"] > 0.0:
		flames.append(_sparks(emitter))
	if emitter.get("flame_base", false):
		flames.append(_heart(emitter))
	return flames


static func _sparks(emitter: Dictionary) -> CPUParticles3D:
	var sparks: CPUParticles3D = _particles("Sparks", emitter)
	sparks.lifetime = maxf(emitter["lifetime"][1], 0.01)
	sparks.lifetime_randomness = 1.0 - emitter["lifetime"][0] / sparks.lifetime
	sparks.amount = clampi(ceili(emitter["rate"] * sparks.lifetime), 1, MOST)
	sparks.emission_shape = CPUParticles3D.EMISSION_SHAPE_BOX
	sparks.emission_box_extents = _vector3(emitter["spawn_area"]) / 2.0
	sparks.direction = _vector3(emitter["direction"])
	sparks.spread = rad_to_deg(atan(emitter["spread"]))
	sparks.initial_velocity_max = emitter["speed"][1]
	sparks.initial_velocity_min = emitter["speed"][0]
	sparks.scale_amount_min = emitter["radius"][0]
	return sparks


## A few slow, wide particles make the steady heart of a flame.
static func _heart(emitter: Dictionary) -> CPUParticles3D:
	var heart: CPUParticles3D = _particles("Heart", emitter)
	heart.lifetime = 0.6
	heart.amount = 6
	heart.direction = Vector3.UP
	heart.spread = 0.0
	heart.initial_velocity_max = 5.0 * emitter["radius"][1]
	heart.initial_velocity_min = heart.initial_velocity_max
	return heart


static func _particles(title: String, emitter: Dictionary) -> CPUParticles3D:
	var particles: CPUParticles3D = CPUParticles3D.new()
	particles.name = title
	particles.mesh = preload("spark.tres")
	particles.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	particles.gravity = Vector3.ZERO
	particles.color_ramp = _ramp(emitter)
	particles.scale_amount_max = emitter["radius"][1]
	particles.scale_amount_min = emitter["radius"][1]
	var shrinking: Curve = Curve.new()
	shrinking.add_point(Vector2(0.0, 1.0))
	shrinking.add_point(Vector2(1.0, 1.0 / 3.0))
	particles.scale_amount_curve = shrinking
	return particles


static func _ramp(emitter: Dictionary) -> Gradient:
	var given: Array = emitter.get("color_ramp", [])
	var colors: PackedColorArray = []
	for stop: int in 4:
		var fading: Color = Color.html(emitter["color"]) * Color(1.0, 1.0, 1.0, 1.0 - stop / 3.0)
		colors.append(Color.html(given[stop]) if stop < given.size() else fading)
	var ramp: Gradient = Gradient.new()
	ramp.offsets = PackedFloat32Array([0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0])
	ramp.colors = colors
	return ramp


static func _vector3(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])
