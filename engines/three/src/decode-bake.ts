import { DataTexture, HalfFloatType, LinearFilter, RGBAFormat, Texture } from "three";
import { HDRLoader } from "three/addons/loaders/HDRLoader.js";
import type { Bake, Page } from "./baked-light.js";
import { AS_STORED } from "./files.js";
import { Probes } from "./probes.js";

/** The files of a bake. */
export interface BakeFiles {
  pages: Record<keyof Page, ArrayBuffer>[];
  probes: ArrayBuffer;
  flickerAmounts: number[];
}

/** Charts are padded for bilinear reading, and not for mips. */
function asPage(texture: Texture): Texture {
  texture.flipY = texture.generateMipmaps = false;
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

const decodePng = async (png: ArrayBuffer) => asPage(new Texture(await createImageBitmap(new Blob([png]), AS_STORED)));

async function decodePage(files: Record<keyof Page, ArrayBuffer>): Promise<Page> {
  const [direction, flicker] = await Promise.all([decodePng(files.direction), decodePng(files.flicker)]);
  const { data, width, height } = new HDRLoader().parse(files.irradiance);
  return { irradiance: asPage(new DataTexture(data, width, height, RGBAFormat, HalfFloatType)), direction, flicker };
}

export async function decodeBake({ pages, probes, flickerAmounts }: BakeFiles): Promise<Bake> {
  return { pages: await Promise.all(pages.map(decodePage)), probes: new Probes(probes), flickerAmounts };
}
