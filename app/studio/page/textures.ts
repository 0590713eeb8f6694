import {
  ClampToEdgeWrapping,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  MirroredRepeatWrapping,
  NearestFilter,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
} from "three";
import { type Bake, cut, type MapName } from "./protocol";

const WRAPPINGS = { repeat: RepeatWrapping, mirror: MirroredRepeatWrapping, clamp: ClampToEdgeWrapping };

/** One asset's maps. Each frame of each is unpacked, and sent to the graphics card, when it is first wanted. */
export class TextureSet {
  private readonly uploaded = new Map<string, DataTexture>();

  constructor(
    readonly bake: Bake,
    readonly bytes: Uint8Array<ArrayBuffer>,
  ) {}

  /** As 8-bit RGBA; with `only`, that one channel as grey. */
  pixels(name: MapName, frame: number, only?: number): Uint8ClampedArray<ArrayBuffer> | undefined {
    const map = this.bake.maps[name];
    const slice = map?.frames[frame];
    if (!map || !slice) return undefined;
    const source = cut(this.bytes, slice);
    const { channels, texelBytes } = map;
    // The last byte of a 16-bit grey is its high one.
    const grey = channels === 1 ? texelBytes - 1 : only;
    const [red, green, blue] = [grey ?? 0, grey ?? 1, grey ?? 2];
    const hasAlpha = channels === 4 && grey === undefined;
    const result = new Uint8ClampedArray(this.bake.width * this.bake.height * 4);
    for (let from = 0, to = 0; to < result.length; from += texelBytes, to += 4) {
      result[to] = source[from + red] ?? 0;
      result[to + 1] = source[from + green] ?? 0;
      result[to + 2] = source[from + blue] ?? 0;
      result[to + 3] = hasAlpha ? (source[from + 3] ?? 0) : 255;
    }
    return result;
  }

  texture(name: MapName, frame: number, sharp: boolean): DataTexture | null {
    const key = `${name} ${frame} ${sharp}`;
    const pixels = this.uploaded.has(key) ? undefined : this.pixels(name, frame);
    if (pixels) {
      const texture = new DataTexture(pixels, this.bake.width, this.bake.height);
      texture.colorSpace = name === "baseColor" || name === "emissive" ? SRGBColorSpace : NoColorSpace;
      texture.wrapS = WRAPPINGS[this.bake.wrap[0]];
      texture.wrapT = WRAPPINGS[this.bake.wrap[1]];
      texture.magFilter = sharp ? NearestFilter : LinearFilter;
      texture.minFilter = LinearMipmapLinearFilter;
      texture.anisotropy = sharp ? 1 : 8;
      texture.generateMipmaps = texture.needsUpdate = true;
      this.uploaded.set(key, texture);
    }
    return this.uploaded.get(key) ?? null;
  }

  dispose(): void {
    for (const texture of this.uploaded.values()) texture.dispose();
    this.uploaded.clear();
  }
}
