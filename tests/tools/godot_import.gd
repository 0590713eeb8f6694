# Prints a line that starts with "ok" if the imported keep has a body for the level and for each Part, a navigation
# mesh, and an animation for each Part.
extends SceneTree


func gather(node, kind, found):
	if node.is_class(kind):
		found.append(node)
	for child in node.get_children():
		gather(child, kind, found)
	return found


func _init():
	var file = File.new()
	file.open("res://keep.json", File.READ)
	var parts = parse_json(file.get_as_text())["parts"].size()
	var keep = load("res://keep.glb").instance()
	var bodies = gather(keep, "StaticBody", []).size()
	var faces = 0
	for shape in gather(keep, "CollisionShape", []):
		faces += shape.shape.get_faces().size() / 3
	var polygons = 0
	for mesh in gather(keep, "NavigationMeshInstance", []):
		polygons += mesh.navmesh.get_polygon_count()
	var animations = 0
	for player in gather(keep, "AnimationPlayer", []):
		animations += player.get_animation_list().size()
	var is_whole = parts > 0 and bodies == 1 + parts and faces > 500 and polygons > 100 and animations == parts
	print("%s: Godot %s has %d bodies of %d triangles, %d navigation polygons and %d animations" % [
		"ok" if is_whole else "wrong", Engine.get_version_info()["string"], bodies, faces, polygons, animations])
	keep.free()
	quit()
