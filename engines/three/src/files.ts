// Fetches the files that a manifest names.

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
