// Draws a preview's picture in the view or the field that is chosen, and only when something has moved.
import { choices, options, part } from "./dom";
import type { Start } from "./first-person";
import { CHANNELS, type Channel, drawFlat } from "./flat";
import type { Model } from "./model";
import { complain } from "./notices";
import type { Outline } from "./outline";
import type { Picture } from "./picture";
import { Playback } from "./playback";
import { Preview } from "./previews";
import type { Hit } from "./protocol";
import { Stage } from "./stage";
import { SWATCH_SHAPES } from "./swatch";
import type { TextureSet } from "./textures";

/** The last answer had no picture: for the reason in `note`, or else because of an error. */
interface Trouble {
  note?: string;
}

/** A longer pause between two frames counts as this many seconds, so that nothing leaps after a stall. */
const LONGEST_STEP = 0.25;

interface ViewerListener {
  /** The controls ask for another picture. */
  changed(): void;
  pointed(hit?: Hit): void;
  /** The walker has moved or turned, or the walk has begun or ended. */
  walked(): void;
}

export class Viewer {
  /** Whether a level's direct light gives way to a bake. */
  bakes = true;
  private preview = new Preview();
  /** The one that the stage has. */
  private picture?: Picture;
  private model?: Model;
  private trouble?: Trouble;
  private stage?: Stage;
  private readonly playback = new Playback(() => this.touch());
  private dirty = false;
  private sharp = false;
  private pose = "";
  /** When the last frame was drawn; undefined until the first of a clip is. */
  private previous?: number;

  constructor(private readonly listener: ViewerListener) {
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
    part("bake").onclick = () => {
      this.bakes = !this.bakes;
      this.refresh();
      listener.changed();
    };
    part("restart").onclick = () => this.walkFrom(this.preview.walk.start);
    const starts = part<HTMLSelectElement>("start");
    starts.onchange = () => this.preview.walk.restart(Number(starts.value));
    this.listenForPointing(part("stage"));
    requestAnimationFrame((time) => this.tick(time / 1000));
  }

  walkFrom(start: Start): void {
    this.preview.walk.restart(start);
    this.chooseView("Walk");
  }

  /** Orbit leaves out all above a height. */
  cutAt(height?: number): void {
    if (!this.stage || this.stage.cut === height) return;
    this.stage.cut = height;
    this.touch();
  }

  showOutline(outline?: Outline): void {
    this.stage?.showOutline(outline);
    this.touch();
  }

  show(preview = new Preview()): void {
    const isAnother = preview !== this.preview;
    const [old, now] = [this.picture, preview.picture];
    if (!isAnother && now === old) {
      if (this.stage?.survey !== preview.survey || this.model !== this.wantedModel()) this.refresh();
      return;
    }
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
    this.model = undefined;
    this.refresh();
  }

  setTrouble(trouble: Trouble | undefined): void {
    this.trouble = trouble;
    this.showTrouble();
  }

  private touch(): void {
    this.dirty = true;
  }

  /** A click that is no drag points at something, and so does F at what is straight ahead. */
  private listenForPointing(canvas: HTMLElement): void {
    let down = { x: 0, y: 0 };
    canvas.addEventListener("pointerdown", (event) => {
      down = event;
    });
    canvas.addEventListener("click", (event) => {
      const isLocked = document.pointerLockElement === canvas;
      if (this.stage?.person.enabled ? !isLocked : Math.hypot(event.x - down.x, event.y - down.y) > 4) return;
      this.listener.pointed(this.stage?.hitAt(isLocked ? undefined : event));
    });
    canvas.addEventListener("keydown", ({ code, ctrlKey, metaKey }) => {
      if (code === "KeyF" && !ctrlKey && !metaKey) this.listener.pointed(this.stage?.hitAt());
    });
  }

  private wantedModel(): Model | undefined {
    const shape = SWATCH_SHAPES.find((name) => name === this.preview.view);
    if (shape && this.picture?.maps) return this.picture.swatch(shape);
    return (this.bakes && this.picture?.light?.model) || this.picture?.model;
  }

  private restage(): void {
    const { stage, picture, preview } = this;
    const model = this.wantedModel();
    if (!stage) return;
    stage.survey = preview.survey;
    stage.person.walk = preview.walk;
    stage.person.enabled = this.isLit && preview.view === "Walk";
    if (picture && model && model !== this.model)
      stage.show(model, picture.shown, this.model ? stage.viewpoint : preview.viewpoint);
    this.model = model;
  }

  private showLevelTools(): void {
    const { survey, walk } = this.preview;
    const walking = this.stage?.person.enabled === true;
    const starts = part<HTMLSelectElement>("start");
    const names = survey?.markers.map(({ name }) => name) ?? [];
    options(
      starts,
      [...names.entries(), ...(typeof walk.start === "number" ? [] : [["", "A point"]])].map(([i, name]) => [
        `${i}`,
        `${name}`,
      ]),
      typeof walk.start === "number" ? String(walk.start) : "",
    );
    starts.hidden = !walking || names.length === 0;
    part("restart").hidden = !walking;
    part("bake").hidden = !this.picture?.shown.level;
    part("bake").ariaPressed = String(this.bakes);
  }

  private views(): string[] {
    if (!this.picture) return [];
    const maps = this.picture.maps?.bake.maps;
    const lit = this.picture.shown.level ? ["Orbit", "Walk"] : ["3D", ...(maps?.baseColor ? SWATCH_SHAPES : [])];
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
    const count = picture?.shown.variants ?? 1;
    const variants = Array.from({ length: count > 1 ? count : 0 }, (_, i) => `Variant ${i}`);
    choices(part("variants"), variants, `Variant ${Math.min(preview.variant, count - 1)}`, (label) => {
      this.preview.variant = Number(label.split(" ")[1]);
      this.listener.changed();
    });
    const flat = this.flat();
    this.restage();
    this.showLevelTools();
    part("stage").hidden = !this.isLit;
    part("flat").hidden = !flat;
    part("hint").textContent = "";
    part("sharp").ariaPressed = String(this.sharp);
    this.playback.follow(flat ? [flat.set] : this.isLit ? (this.model?.sets ?? []) : []);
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
    this.listener.changed();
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
      const { enabled, walk, door } = this.stage.person;
      const place = [..."xyz"].map((axis, i) => `${axis} ${walk.feet?.getComponent(i).toFixed(2)}`).join(", ");
      const keys = door ? `E ${door.isOpen ? "shuts" : "opens"} ${door.name}` : "W A S D to walk, click to look";
      const pose = enabled ? `${place} ${walk.yaw}` : "";
      if (pose !== this.pose) this.listener.walked();
      this.pose = pose;
      part("hint").textContent = enabled && walk.feet ? `${keys} · ${place}` : "";
    }
  }
}
