import { type Material, MeshStandardMaterial, Source, type Texture } from "three";
import { AS_STORED, beside, fetchFile, fetchPicture } from "./files.js";
import type { Animation, Clip, Manifest } from "./manifest.js";

const SLOTS = {
  baseColor: ["map"],
  normal: ["normalMap"],
  orm: ["aoMap", "roughnessMap", "metalnessMap"],
  emissive: ["emissiveMap"],
} as const;

type MapName = keyof typeof SLOTS;

/** A texture that repeats must be an image of its own, so the sheet is cut up. */
async function loadFrames(url: URL, { size = [1, 1], frames = 1, sheet }: Manifest): Promise<ImageBitmap[]> {
  const picture = await fetchPicture(url);
  const [width, height] = size;
  const columns = sheet?.columns ?? 1;
  const cut = (frame: number) =>
    createImageBitmap(
      picture,
      (frame % columns) * width,
      Math.floor(frame / columns) * height,
      width,
      height,
      AS_STORED,
    );
  return Promise.all(Array.from({ length: frames }, (_, frame) => cut(frame)));
}

/** A layer stack that plays no clip stands still. */
function clipOf({ frames = 1, fps = 0, looping = true, clips, play, kind }: Manifest): Clip {
  const all = { frames: Array.from({ length: frames }, (_, frame) => frame), fps, loop: looping };
  return clips?.[play ?? ""] ?? (kind === "texture" ? { ...all, fps: 0 } : all);
}

/** Plays a surface's frames on the materials that wear it. The GLB has only the first. */
export class AnimatedSurface {
  private materials: MeshStandardMaterial[] = [];
  private readonly textures = new Map<MapName, Texture[]>();
  private seconds = 0;

  private constructor(
    private readonly animation: Animation,
    private readonly clip: Clip,
    private readonly frames: Map<MapName, ImageBitmap[]>,
    private readonly emissionStrength: number,
  ) {}

  static async load(level: URL, animation: Animation): Promise<AnimatedSurface> {
    const url = beside(level, animation.manifest);
    const manifest: Manifest = await (await fetchFile(url)).json();
    const names = (Object.keys(SLOTS) as MapName[]).filter((name) => manifest.files[name]);
    const frames = await Promise.all(
      names.map(async (name) => [name, await loadFrames(beside(url, manifest.files[name] ?? ""), manifest)] as const),
    );
    return new AnimatedSurface(animation, clipOf(manifest), new Map(frames), manifest.emissionStrength ?? 1);
  }

  /** Picks its own from a level's materials. */
  dress(materials: Iterable<Material>): void {
    this.materials = [...materials]
      .filter((material) => material instanceof MeshStandardMaterial)
      .filter(({ name }) => name === this.animation.surface);
    for (const [name, images] of this.frames) {
      // The base colour lends its wrapping and its filters to a glow that the first frame lacks.
      const first = this.materials[0]?.[SLOTS[name][0]] ?? (name === "emissive" ? this.materials[0]?.map : undefined);
      if (!first) continue;
      const textureOf = (image: ImageBitmap) =>
        Object.assign(first.clone(), { source: new Source(image), needsUpdate: true });
      this.textures.set(name, images.map(textureOf));
    }
    for (const material of this.materials) {
      if (this.textures.has("emissive")) {
        material.emissive.set("white");
        material.emissiveIntensity = this.emissionStrength;
      }
      if (this.animation.normalGreen === "down") material.normalScale.y *= -1;
    }
    this.update(0);
  }

  update(elapsed: number): void {
    this.seconds += elapsed;
    const { frames, fps, loop } = this.clip;
    const step = Math.floor(this.seconds * fps);
    const frame = frames[loop ? step % frames.length : Math.min(step, frames.length - 1)] ?? 0;
    for (const [name, textures] of this.textures) {
      for (const material of this.materials) for (const slot of SLOTS[name]) material[slot] = textures[frame] ?? null;
    }
  }

  dispose(): void {
    for (const textures of this.textures.values()) for (const texture of textures) texture.dispose();
  }
}
