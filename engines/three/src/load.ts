import { Color, DataTexture, HalfFloatType, LinearFilter, type Object3D, RGBAFormat, type Texture } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { HDRLoader } from "three/addons/loaders/HDRLoader.js";
import { AnimatedSurface } from "./animated-surface.js";
import type { Bake, Page } from "./baked-light.js";
import { asPage, beside, fetchFile, fetchPage } from "./files.js";
import { Level } from "./level.js";
import type { Lighting, Manifest } from "./manifest.js";
import { Probes } from "./probes.js";

const fetchBytes = async (url: URL): Promise<ArrayBuffer> => (await fetchFile(url)).arrayBuffer();

async function loadPage(url: URL, lighting: Lighting, page: number): Promise<Page> {
  const [hdr, direction, flicker] = await Promise.all([
    fetchBytes(beside(url, lighting.lightmaps[page] ?? "")),
    fetchPage(beside(url, lighting.directions[page] ?? "")),
    fetchPage(beside(url, lighting.flicker[page] ?? "")),
  ]);
  const { data, width, height } = new HDRLoader().parse(hdr);
  return { irradiance: asPage(new DataTexture(data, width, height, RGBAFormat, HalfFloatType)), direction, flicker };
}

async function loadBake(url: URL, lighting: Lighting): Promise<Bake> {
  const [probes, ...pages] = await Promise.all([
    fetchBytes(beside(url, lighting.probes)),
    ...lighting.lightmaps.map((_, page) => loadPage(url, lighting, page)),
  ]);
  return { pages, probes: new Probes(probes), flickerAmounts: lighting.flickerAmounts };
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
