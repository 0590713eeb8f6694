"""Hold our bake of a level against Cycles' own, on the same charts.

usage: blender --background --python cycles_bake.py -- MANIFEST OUR_SECONDS

The level has one page, is all of one matt grey, and has white lights that reach everywhere.
"""
import json
import sys
import time
from pathlib import Path

import bpy
import numpy as np

np.bool = bool  # The glTF importer of Blender 3.4 still uses this name.
ALBEDO = ((0xBC / 255 + 0.055) / 1.055) ** 2.4
REFERENCE_SAMPLES = 16384


def green_of(image: bpy.types.Image) -> np.ndarray:
    return np.array(image.pixels[:]).reshape(image.size[1], image.size[0], 4)[..., 1]


def set_up(folder: Path, manifest: dict, size: tuple[int, int]) -> bpy.types.Image:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(folder / manifest["files"]["mesh"]))
    target = bpy.data.images.new("Bake", *size, alpha=True, float_buffer=True)
    matt = bpy.data.materials.new("Matt")
    matt.use_nodes = True
    nodes = matt.node_tree.nodes
    diffuse = nodes.new("ShaderNodeBsdfDiffuse")
    diffuse.inputs["Color"].default_value = (ALBEDO, ALBEDO, ALBEDO, 1)
    matt.node_tree.links.new(diffuse.outputs[0], nodes["Material Output"].inputs[0])
    nodes.active = nodes.new("ShaderNodeTexImage")
    nodes.active.image = target

    scene = bpy.context.scene
    for thing in list(scene.objects):
        if thing.type != "MESH":
            bpy.data.objects.remove(thing)
            continue
        for slot in thing.material_slots:
            slot.material = matt
        thing.data.uv_layers.active_index = 1
        thing.select_set(True)
        bpy.context.view_layer.objects.active = thing
    for light in manifest["effects"]["lights"]:
        lamp = bpy.data.objects.new("Lamp", bpy.data.lights.new("Lamp", "POINT"))
        lamp.data.energy = 4 * np.pi * light["intensity"]
        lamp.data.shadow_soft_size = light["radius"]
        x, y, z = light["position"]
        lamp.location = (x, -z, y)
        scene.collection.objects.link(lamp)
    scene.render.engine = "CYCLES"
    scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
    scene.cycles.max_bounces = scene.cycles.diffuse_bounces = manifest["lighting"]["bounces"]
    scene.cycles.sample_clamp_indirect = scene.cycles.light_sampling_threshold = 0
    return target


def bake(target: bpy.types.Image, samples: int, seed: int) -> tuple[np.ndarray, float]:
    """The irradiance, and the processor's seconds."""
    bpy.context.scene.cycles.samples = samples
    bpy.context.scene.cycles.seed = seed
    start = time.process_time()
    bpy.ops.object.bake(type="DIFFUSE", pass_filter={"DIRECT", "INDIRECT"}, margin=0)
    return np.pi * green_of(target), time.process_time() - start


def main(manifest_file: str, our_seconds: str) -> None:
    folder, manifest = Path(manifest_file).parent, json.loads(Path(manifest_file).read_text())
    ours = green_of(bpy.data.images.load(str(folder / manifest["lighting"]["lightmaps"][0])))
    target = set_up(folder, manifest, ours.shape[::-1])
    halves = [bake(target, REFERENCE_SAMPLES // 2, seed)[0] for seed in (1, 2)]
    reference = (halves[0] + halves[1]) / 2
    # Cycles bakes only the texels whose centres lie in a face, and ours on a chart's rim stand for a point of that rim.
    inside = np.all([np.roll(reference > 0, (down, across), (0, 1)) for down in (-1, 0, 1) for across in (-1, 0, 1)], 0)

    def error(picture: np.ndarray) -> float:
        return float(np.sqrt(np.mean((picture[inside] / reference[inside] - 1) ** 2)))

    print(f"  {inside.sum()} texels; the reference has {REFERENCE_SAMPLES} samples and {error(halves[0]):.2%} of noise")
    print(f"  ours: {error(ours):.2%} RMS in {float(our_seconds):.2f} s; its mean is {ours[inside].mean() / reference[inside].mean():.3f} of Cycles'")
    for samples in (2**power for power in range(5, 13)):
        picture, seconds = bake(target, samples, 3)
        print(f"  Cycles, {samples} samples: {error(picture):.2%} in {seconds:.1f} s, {seconds / float(our_seconds):.0f}x our time")
        if error(picture) <= error(ours):
            break


main(*sys.argv[sys.argv.index("--") + 1 :])
