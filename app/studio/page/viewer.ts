// The picture pane: which view is up, and the clock of its animation.
import { choices, complain, part } from "./dom";
import { CHANNELS, drawFlat } from "./flat";
import { Model } from "./model";
import type { Shown } from "./protocol";
import { Stage } from "./stage";
import { TextureSet } from "./textures";

export class Viewer {
  /** The named field that is up in place of a view, or "". */
  field = "";
  /** By key. A new map replaces it, so a request can keep the one whose keys it named. */
  sets = new Map<string, TextureSet>();
  private view = "";
  private shown?: Shown;
  private model?: Model;
  private stage?: Stage;
  private dirty = false;
  private sharp = false;
  private playing = true;
  private played = 0;
  private previous = 0;

  constructor(private readonly wantsField: () => void) {
    try {
      this.stage = new Stage(part("stage"), () => this.touch());
    } catch {
      complain("This browser has no WebGL 2, so there is no 3D view.");
    }
    new ResizeObserver(() => this.touch()).observe(part("picture"));
    part("sharp").onclick = () => {
      this.sharp = !this.sharp;
      this.refresh();
    };
    part("play").onclick = () => {
      this.playing = !this.playing;
      if (this.playing && !this.animated()?.bake.looping) this.played = 0;
      this.refresh();
    };
    part("frame").oninput = () => {
      this.playing = false;
      this.played = this.animated()?.secondsAt(part<HTMLInputElement>("frame").valueAsNumber) ?? 0;
      this.refresh();
    };
    requestAnimationFrame((time) => this.tick(time / 1000));
  }

  get picture(): TextureSet | undefined {
    return this.sets.get(this.shown?.picture ?? "");
  }

  /** Returns the step that puts the scene up, so that the caller can still drop it once it has loaded. */
  async prepare(shown: Shown, bytes: Uint8Array<ArrayBuffer>, held: Map<string, TextureSet>): Promise<() => void> {
    const sets = new Map<string, TextureSet>();
    for (const key of new Set([shown.picture, shown.field, ...shown.worn])) {
      const bake = shown.textures[key ?? ""];
      const set = bake ? new TextureSet(bake, bytes) : held.get(key ?? "");
      if (key && set) sets.set(key, set);
    }
    const model = await Model.load(shown, bytes, sets);
    return () => {
      for (const [key, set] of this.sets) if (sets.get(key) !== set) set.dispose();
      this.sets = sets;
      this.shown = shown;
      this.model = model;
      this.stage?.show(model, shown);
      this.refresh();
    };
  }

  clear(): void {
    for (const set of this.sets.values()) set.dispose();
    this.sets = new Map();
    this.shown = this.model = undefined;
    this.refresh();
  }

  private touch(): void {
    this.dirty = true;
  }

  private views(): string[] {
    const lit = !this.stage || !this.shown ? [] : this.shown.collision ? ["Orbit", "Walk"] : ["3D"];
    return [
      ...lit,
      ...Object.keys(CHANNELS).filter((name) => this.picture?.bake.maps[CHANNELS[name]?.map ?? "baseColor"]),
    ];
  }

  /** What the flat view shows, when that is up. */
  private flat() {
    const field = this.field ? this.sets.get(this.shown?.field ?? "") : undefined;
    const [set, channel] = field ? [field, CHANNELS.Colour] : [this.picture, CHANNELS[this.view]];
    return set && channel && { set, channel };
  }

  private animated(): TextureSet | undefined {
    const set = this.flat()?.set ?? this.model?.longest;
    return set && set.bake.frames > 1 ? set : undefined;
  }

  private refresh(): void {
    const views = this.views();
    if (!views.includes(this.view)) this.view = views[0] ?? "";
    if (!this.shown?.fields.includes(this.field)) this.field = "";
    choices(part("views"), views, this.field ? "" : this.view, (view) => {
      this.view = view;
      this.field = "";
      this.refresh();
      if (view === "Walk") part("stage").focus();
    });
    choices(part("fields"), this.shown?.fields ?? [], this.field, (field) => {
      this.field = field === this.field ? "" : field;
      this.refresh();
      this.wantsField();
    });
    if (this.stage) this.stage.person.enabled = this.view === "Walk";
    part("stage").hidden = !this.shown || Boolean(this.flat());
    part("flat").hidden = !this.flat();
    part("sharp").ariaPressed = String(this.sharp);
    part("playback").hidden = !this.animated();
    part("play").textContent = this.playing ? "Pause" : "Play";
    part<HTMLInputElement>("frame").max = String((this.animated()?.bake.frames ?? 1) - 1);
    this.touch();
  }

  private tick(now: number): void {
    requestAnimationFrame((time) => this.tick(time / 1000));
    const elapsed = Math.min(now - this.previous, 0.25);
    this.previous = now;
    const animated = this.animated();
    if (animated && this.playing) {
      const before = animated.frameAt(this.played);
      this.played += elapsed;
      const frame = animated.frameAt(this.played);
      part<HTMLInputElement>("frame").valueAsNumber = frame;
      if (frame !== before) this.touch();
    }
    const flat = this.flat();
    if (!this.dirty && (flat || !this.stage?.alive)) return;
    this.dirty = false;
    if (flat) drawFlat(part("flat"), flat.set, flat.channel, flat.set.frameAt(this.played), this.sharp);
    else this.stage?.draw(now, elapsed, this.played, this.sharp);
    const at = this.view === "Walk" && this.stage?.person.position;
    part("hint").textContent = at ? `W A S D to walk, click to look · x ${at.x.toFixed(2)}, z ${at.z.toFixed(2)}` : "";
  }
}
