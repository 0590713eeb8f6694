"""Runs in Blender, for tools/check-blender: imports each grate and measures what its shader receives."""

import sys

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's glTF importer uses this alias, which Debian's NumPy has dropped.

SIDE = 16
SLOPE = 0.5 / 1.25**0.5  # The sine of a rise of 0.5 m in 1 m.

# A shader input, a place as (u, v), and its value there. Blender's Y is our -Z, so up the image.
EXPECTED = [
    ("Base Color", (0.25, 0.25), (1, 0.216, 0)),
    ("Alpha", (0.25, 0.25), (1, 1, 1)),
    ("Alpha", (0.75, 0.25), (0, 0, 0)),
    ("Roughness", (0.25, 0.25), (0.28, 0.28, 0.28)),
    ("Roughness", (0.25, 0.75), (0.78, 0.78, 0.78)),
    ("Metallic", (0.25, 0.25), (0, 0, 0)),
    ("Metallic", (0.25, 0.75), (1, 1, 1)),
    ("Normal", (0.25, 0.25), (0, SLOPE, 2 * SLOPE)),
]


def load(path: str) -> bpy.types.Material:
    """Sets up a scene that looks straight down on the piece."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    (bpy.ops.wm.obj_import if path.endswith(".obj") else bpy.ops.import_scene.gltf)(filepath=path)
    scene = bpy.context.scene
    material = next(thing for thing in scene.objects if thing.type == "MESH").material_slots[0].material
    bpy.ops.object.camera_add(location=(0.5, -0.5, 2))
    scene.camera = bpy.context.object
    scene.camera.data.type = "ORTHO"
    scene.camera.data.ortho_scale = 1
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 16
    scene.cycles.use_denoising = False
    scene.render.resolution_x = scene.render.resolution_y = SIDE
    scene.render.image_settings.file_format = "OPEN_EXR"
    return material


def measure(material: bpy.types.Material, name: str, u: float, v: float) -> list[float]:
    """Renders one input of the imported shader as emitted light."""
    nodes, links = material.node_tree.nodes, material.node_tree.links
    shader = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
    assert shader.inputs[name].is_linked, f"{name} has no map"
    glow = nodes.new("ShaderNodeEmission")
    links.new(shader.inputs[name].links[0].from_socket, glow.inputs["Color"])
    links.new(glow.outputs[0], next(node for node in nodes if node.type == "OUTPUT_MATERIAL").inputs["Surface"])
    material.cycles.sample_as_light = False
    bpy.ops.render.render()
    bpy.data.images["Render Result"].save_render("shot.exr")
    at = 4 * ((SIDE - 1 - int(v * SIDE)) * SIDE + int(u * SIDE))
    return list(bpy.data.images.load("shot.exr").pixels[at : at + 3])


for file in sys.argv[sys.argv.index("--") + 1 :]:
    worn = load(file)
    assert worn.blend_method != "OPAQUE", f"{file}: the viewport would show no cut-out"
    for socket, place, wanted in EXPECTED:
        got = measure(worn, socket, *place)
        assert numpy.allclose(got, wanted, atol=0.03), f"{file}: {socket} at {place} is {got}, not {wanted}"
    print(f"ok: {file} has its colour, cut-out, roughness, metalness and normal map in Blender {bpy.app.version_string}")
