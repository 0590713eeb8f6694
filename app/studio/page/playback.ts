// The clock of the picture's animations, with its button and its slider.
import { part } from "./dom";
import type { Clip } from "./protocol";
import type { TextureSet } from "./textures";

/** Which of a clip's steps is up after a time. */
function stepAt({ frames, fps, loop, ticksPerSecond }: Clip, seconds: number): number {
  const step = Math.floor(
    ticksPerSecond ? (Math.floor(seconds * ticksPerSecond) * fps) / ticksPerSecond : seconds * fps,
  );
  return loop ? step % frames.length : Math.min(step, frames.length - 1);
}

export class Playback {
  private readonly slider = part<HTMLInputElement>("frame");
  private sets: TextureSet[] = [];
  private seconds = 0;
  private playing = true;
  /** The step that the slider was put on, until play goes on. */
  private held?: number;

  constructor(private readonly moved: () => void) {
    part("play").onclick = () => {
      const clip = this.lead?.bake.clip;
      if (!this.playing && clip && !clip.loop && this.step === clip.frames.length - 1) this.seconds = 0;
      this.playing = !this.playing;
      this.held = undefined;
      this.refresh();
    };
    this.slider.oninput = () => {
      this.playing = false;
      this.held = this.slider.valueAsNumber;
      const fps = this.lead?.bake.clip.fps;
      this.seconds = fps ? (this.held + 0.5) / fps : 0;
      this.refresh();
    };
  }

  restart(): void {
    this.seconds = 0;
    this.playing = true;
    this.held = undefined;
  }

  /** Takes the textures that are in view. */
  follow(sets: TextureSet[]): void {
    this.sets = sets.toSorted((a, b) => b.bake.clip.frames.length - a.bake.clip.frames.length);
    this.refresh();
  }

  frameOf(set: TextureSet): number {
    const { clip } = set.bake;
    return clip.frames[set === this.lead ? this.step : stepAt(clip, this.seconds)] ?? 0;
  }

  advance(elapsed: number): void {
    const { lead } = this;
    if (!this.playing || !lead) return;
    const steps = () => this.sets.map(({ bake }) => stepAt(bake.clip, this.seconds)).join();
    const before = steps();
    this.seconds += elapsed;
    if (steps() !== before) this.refresh();
  }

  /** The texture that the slider is about: the one with the longest clip. */
  private get lead(): TextureSet | undefined {
    const [set] = this.sets;
    return set && set.bake.clip.frames.length > 1 ? set : undefined;
  }

  private get step(): number {
    const clip = this.lead?.bake.clip;
    return clip ? Math.min(this.held ?? stepAt(clip, this.seconds), clip.frames.length - 1) : 0;
  }

  private refresh(): void {
    const { lead } = this;
    part("playback").hidden = !lead;
    if (lead) {
      part("play").hidden = this.sets.every(({ bake }) => bake.clip.fps === 0);
      const label = this.playing ? "Pause" : "Play";
      if (part("play").textContent !== label) part("play").textContent = label;
      this.slider.max = String(lead.bake.clip.frames.length - 1);
      this.slider.valueAsNumber = this.step;
      part("frame-number").textContent = String(this.frameOf(lead));
    }
    this.moved();
  }
}
