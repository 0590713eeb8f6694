import { Color, type Object3D } from "three";
import { decodeBake } from "tilewright-three";
import { Model, parseDressed } from "./model";
import { copyOf, type Dressed, type Glow, type Lit, type SceneHead, type Shown, type Slice } from "./protocol";
import { type SwatchShape, swatch } from "./swatch";
import { TextureSet } from "./textures";

type Bytes = Uint8Array<ArrayBuffer>;

export const colorOf = (glow?: Glow) =>
  new Color(glow?.color.slice(0, 7) ?? "black").multiplyScalar(glow?.intensity ?? 0);

/** One good answer of the server, ready to draw, and what later stages have added to it. */
export class Picture {
  /** By key. */
  readonly sets = new Map<string, TextureSet>();
  readonly model: Model;
  /** Those of a level, once it has been surveyed. */
  problems?: SceneHead["diagnostics"];
  /** Of a level, once it has been asked for. */
  light?: { model?: Model; note: string };
  private readonly swatches = new Map<SwatchShape, Model>();

  /** `field` and `leftOut` are those of the request, and `before` is the picture whose keys it said were held. */
  static async load(shown: Shown, bytes: Bytes, field: string, leftOut: string[], before?: Picture): Promise<Picture> {
    const scene = await parseDressed(shown, bytes);
    const chunks = new Set(shown.level?.chunks);
    for (const [i, node] of scene.children.entries()) node.userData.chunk = shown.level?.made[i];
    for (const node of before?.model.level.model.children ?? []) {
      if (chunks.has(node.userData.chunk)) scene.add(node.clone());
    }
    return new Picture(shown, field, leftOut, scene, bytes, before);
  }

  private constructor(
    readonly shown: Shown,
    private readonly fieldName: string,
    readonly leftOut: string[],
    scene: Object3D,
    bytes: Bytes,
    before?: Picture,
  ) {
    const setOf = (key = "") => this.adopt(key, shown, bytes, before);
    setOf(shown.picture);
    setOf(shown.field);
    this.model = new Model(scene, setOf);
  }

  /** What the next request need not make. */
  get held(): string[] {
    return [...this.sets.keys(), ...(this.shown.level?.chunks ?? [])];
  }

  /** The asset's own maps. A Map and a Fixture have none. */
  get maps(): TextureSet | undefined {
    return this.sets.get(this.shown.picture ?? "");
  }

  /** Undefined for any field but the one that was baked. */
  field(name: string): TextureSet | undefined {
    return name === this.fieldName ? this.sets.get(this.shown.field ?? "") : undefined;
  }

  /** Its own maps on a shape. */
  swatch(shape: SwatchShape): Model {
    const model = this.swatches.get(shape) ?? new Model(swatch(shape, this), () => this.maps);
    this.swatches.set(shape, model);
    return model;
  }

  async addLight(lit: Lit | string, bytes: Bytes): Promise<void> {
    if (typeof lit === "string") {
      this.light = { note: `No bake: ${lit}` };
      return;
    }
    const copy = (slice: Slice) => copyOf(bytes, slice);
    const pages = lit.pages.map(({ irradiance, direction, flicker }) => ({
      irradiance: copy(irradiance),
      direction: copy(direction),
      flicker: copy(flicker),
    }));
    const bake = await decodeBake({ pages, probes: copy(lit.probes), flickerAmounts: lit.flickerAmounts });
    const companions = { bake, sky: lit.sky && colorOf(lit.sky) };
    const model = new Model(
      await parseDressed(lit, bytes),
      (key) => this.adopt(key, lit, bytes),
      companions,
      lit.exposure,
    );
    this.light = {
      model,
      note: lit.isInBuild ? "Draft bake" : "Draft bake. A build bakes only a Map with a Lighting.",
    };
  }

  /** The memory that its textures keep alive. */
  get bytes(): number {
    const buffers = new Set([...this.sets.values()].map((set) => set.bytes.buffer));
    return [...buffers].reduce((sum, buffer) => sum + buffer.byteLength, 0);
  }

  private adopt(key: string, { textures }: Dressed, bytes: Bytes, before?: Picture): TextureSet | undefined {
    const bake = textures[key];
    const set = this.sets.get(key) ?? (bake ? new TextureSet(bake, bytes) : before?.sets.get(key));
    if (set) this.sets.set(key, set);
    return set;
  }
}
