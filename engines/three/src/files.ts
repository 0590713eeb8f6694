// Fetches the files that a manifest names.
import { LinearFilter, Texture } from "three";

/** A name may hold characters that mean something in an address, such as `#`. */
export const beside = (manifest: URL, path: string): URL =>
  new URL(path.split("/").map(encodeURIComponent).join("/"), manifest);

export async function fetchFile(url: URL): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded: ${response.status} ${response.statusText}`);
  return response;
}

/** The numbers of the file, untouched. */
export const AS_STORED: ImageBitmapOptions = { premultiplyAlpha: "none", colorSpaceConversion: "none" };

export const fetchPicture = async (url: URL): Promise<ImageBitmap> =>
  createImageBitmap(await (await fetchFile(url)).blob(), AS_STORED);

/** Charts are padded for bilinear reading, and not for mips. */
export function asPage<Page extends Texture>(texture: Page): Page {
  texture.flipY = texture.generateMipmaps = false;
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

export const fetchPage = async (url: URL): Promise<Texture> => asPage(new Texture(await fetchPicture(url)));
