import { Color, LinearFilter, type Object3D, type Texture } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { AnimatedSurface } from "./animated-surface.js";
import type { Bake } from "./baked-light.js";
import { decodeBake } from "./decode-bake.js";
import { beside, fetchFile } from "./files.js";
import { Level } from "./level.js";
import type { Lighting, Manifest } from "./manifest.js";

const fetchBytes = async (url: URL): Promise<ArrayBuffer> => (await fetchFile(url)).arrayBuffer();

async function loadBake(url: URL, { lightmaps, directions, flicker, probes, flickerAmounts }: Lighting): Promise<Bake> {
  const load = (path = "") => fetchBytes(beside(url, path));
  const loadPage = async (_: string, page: number) => {
    const files = await Promise.all([load(lightmaps[page]), load(directions[page]), load(flicker[page])]);
    return { irradiance: files[0], direction: files[1], flicker: files[2] };
  };
  const [probeBytes, ...pages] = await Promise.all([load(probes), ...lightmaps.map(loadPage)]);
  return decodeBake({ pages, probes: probeBytes, flickerAmounts });
}

async function loadModel(url: URL): Promise<Object3D> {
  const { scene, parser } = await new GLTFLoader().parseAsync(await fetchBytes(url), new URL(".", url).href);
  // Floors are seen at a slant. Pixel art keeps its hard edges.
  const textures: Texture[] = await parser.getDependencies("texture");
  for (const texture of textures) texture.anisotropy = texture.magFilter === LinearFilter ? 8 : 1;
  return scene;
}

/** Loads the level or the piece that a manifest describes, such as `out/keep.json`. */
export async function loadLevel(address: string | URL): Promise<Level> {
  const url = new URL(address, globalThis.document?.baseURI);
  const manifest: Manifest = await (await fetchFile(url)).json();
  const { files, lighting, effects, animations = [] } = manifest;
  if (manifest.tilewright !== "asset/1" || !files.mesh?.endsWith(".glb"))
    throw new Error(`${url} is not the manifest of a Map or a Tile that was built as a GLB`);
  const [scene, bake, animated] = await Promise.all([
    loadModel(beside(url, files.mesh)),
    lighting && loadBake(url, lighting),
    Promise.all(animations.map((animation) => AnimatedSurface.load(url, animation))),
  ]);
  const sky = effects?.sky && new Color(effects.sky.color.slice(0, 7)).multiplyScalar(effects.sky.intensity);
  return new Level(scene, { manifest, bake, animated, sky });
}
