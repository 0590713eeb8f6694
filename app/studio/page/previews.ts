// What the picture pane remembers of each asset of each open file, so that coming back finds it as it was left.
import { Walk } from "./first-person";
import type { Picture } from "./picture";
import { PlanState } from "./plan-state";
import type { AssetName, Legend, Parameter, SeedUse } from "./protocol";
import type { Viewpoint } from "./stage";
import type { Survey } from "./survey";

/** Of the texels that last good pictures hold. Past it, those of the files that were left longest ago go. */
const MOST_BYTES = 512 * 2 ** 20;

/** One asset's controls and its last good picture. */
export class Preview {
  readonly overrides = new Map<string, string>();
  seed?: number;
  seedUse?: SeedUse;
  parameters: Parameter[] = [];
  view = "";
  /** The named field that is up in place of the view, or "". */
  field = "";
  picture?: Picture;
  viewpoint?: Viewpoint;
  variant = 0;

  // Of a Map. The survey is the last good one, which may be older than the picture.
  legend?: Legend;
  survey?: Survey;
  readonly walk = new Walk();
  readonly plan = new PlanState();
}

/** The previews of one file's assets. */
export class FilePreviews {
  assets: AssetName[] = [];
  /** The id to ask for. It outlasts a typo that hides its asset for a moment. */
  wanted = "";
  /** The id of the one that is up. */
  chosen = "";
  readonly byId = new Map<string, Preview>();

  get current(): Preview {
    const preview = this.byId.get(this.chosen) ?? new Preview();
    this.byId.set(this.chosen, preview);
    return preview;
  }

  choose(id: string): void {
    this.wanted = this.chosen = id;
  }

  /** Takes the server's list and its choice. An asset whose id was edited keeps its preview. */
  adopt(assets: AssetName[], id: string): void {
    const has = (list: AssetName[], wanted: string) => list.some((asset) => asset.id === wanted);
    if (id !== this.chosen && !has(assets, this.chosen) && !has(this.assets, id)) {
      this.byId.set(id, this.current);
      this.byId.delete(this.chosen);
      this.wanted = id;
    }
    this.assets = assets;
    this.chosen = id;
  }
}

export class Previews {
  /** The most recently used is last. */
  private readonly byPath = new Map<string, FilePreviews>();

  of(path: string): FilePreviews {
    const file = this.byPath.get(path) ?? new FilePreviews();
    this.byPath.delete(path);
    this.byPath.set(path, file);
    return file;
  }

  rename(from: string, to: string): void {
    this.byPath.set(to, this.of(from));
    this.forget(from);
  }

  forget(path: string): void {
    this.byPath.delete(path);
  }

  /** Lets go of old pictures, but never of `kept`'s. */
  trim(kept: Preview): void {
    let bytes = 0;
    for (const file of [...this.byPath.values()].reverse()) {
      for (const preview of file.byId.values()) {
        bytes += preview.picture?.bytes ?? 0;
        if (bytes > MOST_BYTES && preview !== kept) preview.picture = undefined;
      }
    }
  }
}
