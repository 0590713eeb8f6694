import { Model } from "./model";
import type { Shown } from "./protocol";
import { TextureSet } from "./textures";

/** One good answer of the server, ready to draw. */
export class Picture {
  private constructor(
    readonly shown: Shown,
    /** By key. */
    readonly sets: Map<string, TextureSet>,
    readonly model: Model,
    private readonly fieldName: string,
  ) {}

  /** `field` and `held` are those of the request. */
  static async load(
    shown: Shown,
    bytes: Uint8Array<ArrayBuffer>,
    field: string,
    held: Map<string, TextureSet>,
  ): Promise<Picture> {
    const sets = new Map<string, TextureSet>();
    for (const key of new Set([shown.picture, shown.field, ...shown.worn])) {
      const bake = shown.textures[key ?? ""];
      const set = bake ? new TextureSet(bake, bytes) : held.get(key ?? "");
      if (key && set) sets.set(key, set);
    }
    return new Picture(shown, sets, await Model.load(shown, bytes, sets), field);
  }

  /** The asset's own maps. A Map and a Fixture have none. */
  get maps(): TextureSet | undefined {
    return this.sets.get(this.shown.picture ?? "");
  }

  /** Undefined for any field but the one that was baked. */
  field(name: string): TextureSet | undefined {
    return name === this.fieldName ? this.sets.get(this.shown.field ?? "") : undefined;
  }

  /** The memory that its textures keep alive. */
  get bytes(): number {
    const buffers = new Set([...this.sets.values()].map((set) => set.bytes.buffer));
    return [...buffers].reduce((sum, buffer) => sum + buffer.byteLength, 0);
  }
}
