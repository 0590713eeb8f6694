// Draws a preview's picture in the view or the field that is chosen, and only when something has moved.
import { choices, part } from "./dom";
import { CHANNELS, type Channel, drawFlat } from "./flat";
import { complain } from "./notices";
import type { Picture } from "./picture";
import { Playback } from "./playback";
import { Preview } from "./previews";
import { Stage } from "./stage";
import type { TextureSet } from "./textures";

/** The last answer had no picture: for the reason in `note`, or else because of an error. */
interface Trouble {
  note?: string;
}

/** A longer pause between two frames counts as this many seconds, so that nothing leaps after a stall. */
const LONGEST_STEP = 0.25;

export class Viewer {
  private preview = new Preview();
  /** The one that the stage has. */
  private picture?: Picture;
  private trouble?: Trouble;
  private stage?: Stage;
  private readonly playback = new Playback(() => this.touch());
  private dirty = false;
  private sharp = false;
  /** When the last frame was drawn; undefined until the first of a clip is. */
  private previous?: number;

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
    part("restart").onclick = () => {
      this.stage?.person.restart();
      part("stage").focus();
    };
    requestAnimationFrame((time) => this.tick(time / 1000));
  }

  show(preview = new Preview()): void {
    const isAnother = preview !== this.preview;
    const [old, now] = [this.picture, preview.picture];
    if (!isAnother && now === old) return;
    if (old) this.preview.viewpoint = this.stage?.viewpoint;
    if (!isAnother && old?.shown.kind !== now?.shown.kind) preview.viewpoint = undefined;
    if (isAnother) this.trouble = undefined;
    const clipOf = (picture?: Picture) => JSON.stringify(picture?.maps?.bake.clip);
    if (isAnother || !old || clipOf(old) !== clipOf(now)) {
      this.playback.restart();
      this.previous = undefined;
    }
    for (const [key, set] of old?.sets ?? []) if (now?.sets.get(key) !== set) set.dispose();
    preview.view ||= this.preview.view;
    this.preview = preview;
    this.picture = now;
    if (now) this.stage?.show(now.model, now.shown, preview.viewpoint);
    this.refresh();
  }

  setTrouble(trouble: Trouble | undefined): void {
    this.trouble = trouble;
    this.showTrouble();
  }

  private touch(): void {
    this.dirty = true;
  }

  private views(): string[] {
    if (!this.picture) return [];
    const maps = this.picture.maps?.bake.maps;
    const lit = this.picture.shown.collision ? ["Orbit", "Walk"] : ["3D"];
    const flat = Object.entries(CHANNELS).filter(([, { map }]) => maps?.[map]);
    return [...(this.stage ? lit : []), ...flat.map(([name]) => name)];
  }

  /** What the flat view shows, when that is up. A field that has not been baked shows nothing. */
  private flat(): { set: TextureSet; channel: Channel } | undefined {
    const { field, view } = this.preview;
    const [set, channel] = field ? [this.picture?.field(field), CHANNELS.Colour] : [this.picture?.maps, CHANNELS[view]];
    return set && channel && { set, channel };
  }

  private get isLit(): boolean {
    return this.picture !== undefined && this.preview.field === "" && !(this.preview.view in CHANNELS);
  }

  private refresh(): void {
    const { preview, picture } = this;
    const views = this.views();
    const fields = picture?.shown.fields ?? [];
    if (picture && !views.includes(preview.view)) preview.view = views[0] ?? "";
    if (picture && !fields.includes(preview.field)) preview.field = "";
    choices(part("views"), views, preview.field ? "" : preview.view, (view) => this.chooseView(view));
    choices(part("fields"), fields, preview.field, (field) => this.chooseField(field));
    const flat = this.flat();
    const walking = this.isLit && preview.view === "Walk";
    if (this.stage) this.stage.person.enabled = walking;
    part("restart").hidden = !walking;
    part("stage").hidden = !this.isLit;
    part("flat").hidden = !flat;
    part("hint").textContent = "";
    part("sharp").ariaPressed = String(this.sharp);
    this.playback.follow(flat ? [flat.set] : this.isLit ? (picture?.model.sets ?? []) : []);
    this.showTrouble();
    // At once, so that the canvas never holds one thing under another's name.
    if (flat) this.drawFlat();
  }

  private chooseView(view: string): void {
    this.preview.view = view;
    this.preview.field = "";
    this.refresh();
    if (view === "Walk") part("stage").focus();
  }

  private chooseField(field: string): void {
    this.preview.field = field === this.preview.field ? "" : field;
    this.refresh();
    this.wantsField();
  }

  private showTrouble(): void {
    const what = this.picture && this.preview.field ? `picture of ${this.preview.field}` : "picture";
    part("stale").hidden = !this.trouble;
    part("stale").textContent =
      this.trouble?.note ?? (this.isLit || this.flat() ? "Last good picture" : `No ${what} until the errors are fixed`);
  }

  private drawFlat(): void {
    const flat = this.flat();
    if (flat) drawFlat(part("flat"), flat.set, flat.channel, this.playback.frameOf(flat.set), this.sharp);
    this.dirty = false;
  }

  private tick(now: number): void {
    requestAnimationFrame((time) => this.tick(time / 1000));
    const elapsed = Math.min(now - (this.previous ?? now), LONGEST_STEP);
    this.previous = now;
    this.playback.advance(elapsed);
    if (!this.isLit) {
      if (this.dirty) this.drawFlat();
    } else if (this.stage && (this.dirty || this.stage.alive)) {
      this.dirty = false;
      this.stage.draw(now, elapsed, (set) => this.playback.frameOf(set), this.sharp);
      const { enabled, position } = this.stage.person;
      const place = `x ${position.x.toFixed(2)}, z ${position.z.toFixed(2)}`;
      part("hint").textContent = enabled ? `W A S D to walk, click to look · ${place}` : "";
    }
  }
}
