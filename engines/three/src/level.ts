import { type Camera, type Color, Group, Light, type Material, Mesh, type Object3D, Texture, Vector3 } from "three";
import type { AnimatedSurface } from "./animated-surface.js";
import { type Bake, BakedLight } from "./baked-light.js";
import { Flames } from "./flames.js";
import type { Manifest, Properties, Vector } from "./manifest.js";
import { Part } from "./part.js";
import type { Probes } from "./probes.js";
import { skyOf } from "./sky.js";
import { Torches } from "./torches.js";

export interface Marker {
  name: string;
  class: string;
  properties: Properties;
  /** Of a trigger, which stands on the marker. */
  size?: Vector;
  /** It looks along its own +Z. */
  object: Object3D;
}

/** What `loadLevel` finds beside the GLB. */
export interface Companions {
  manifest?: Manifest;
  bake?: Bake;
  animated?: AnimatedSurface[];
  sky?: Color;
}

/** That of `tilewright preview` for a Map with no Lighting. */
const DEFAULT_EXPOSURE = 2.4;

export class Level extends Group {
  readonly manifest?: Manifest;
  readonly markers: Marker[];
  readonly parts: Part[];
  /** Each has its recipe's values in `userData`. */
  readonly emitters: Object3D[];
  readonly flames: Flames;
  /** The lights that are not baked. */
  readonly torches: Torches;
  readonly probes?: Probes;
  /** For `useToneMapping`. */
  readonly exposure: number;
  flickers = true;

  private readonly baked?: BakedLight;
  private readonly animated: AnimatedSurface[];
  private previous?: number;

  /** `model` is the scene of a GLB that tilewright wrote. */
  constructor(
    readonly model: Object3D,
    { manifest, bake, animated = [], sky }: Companions = {},
  ) {
    super();
    const nodesOf = (kind: string) => model.children.filter(({ userData }) => userData.tilewright === kind);
    this.manifest = manifest;
    this.exposure = manifest?.lighting?.exposure ?? DEFAULT_EXPOSURE;
    this.markers = nodesOf("marker").map((object) => {
      const { name, class: kind, properties = {}, size } = object.userData;
      return { name, class: kind, properties, size, object };
    });
    this.parts = nodesOf("part").map((object) => new Part(object));
    this.emitters = nodesOf("particles");
    this.flames = new Flames(this.emitters);
    this.add(model, this.flames);
    if (sky) this.add(skyOf(sky));

    if (bake) {
      for (const light of model.children.filter(({ userData }) => userData.baked)) light.removeFromParent();
      this.probes = bake.probes;
      this.baked = new BakedLight(this, bake);
      for (const node of model.children) {
        if ("lightmap" in node.userData) this.baked.useLightmap(node);
        else if (node.userData.tilewright === "part") this.baked.useProbes(node);
      }
    }
    this.torches = new Torches(nodesOf("light").filter((node) => node instanceof Light));
    this.animated = animated;
    for (const surface of animated) surface.dress(this.materials());
  }

  /** Whether its picture changes by itself. */
  get isAlive(): boolean {
    const flickers = this.flickers && (this.torches.flicker || this.baked?.flickers === true);
    return flickers || this.flames.visible || this.animated.length > 0 || this.parts.some((part) => part.isMoving);
  }

  /** Call it before each picture. `seconds` is any clock's time. */
  update(seconds: number, viewer: Camera | Vector3): void {
    const elapsed = Math.max(0, seconds - (this.previous ?? seconds));
    this.previous = seconds;
    for (const part of this.parts) part.update(elapsed);
    for (const surface of this.animated) surface.update(elapsed);
    this.flames.update(seconds);
    const eye = viewer instanceof Vector3 ? viewer.clone() : viewer.getWorldPosition(new Vector3());
    this.torches.update(this.worldToLocal(eye), this.flickers ? seconds : undefined);
    this.baked?.update(this.flickers ? seconds : undefined);
  }

  /** Lights an object of yours from the probes. It does nothing in a level that is not baked. */
  light(object: Object3D): void {
    this.baked?.useProbes(object);
  }

  /** The object keeps the light that it has. */
  unlight(object: Object3D): void {
    this.baked?.release(object);
  }

  /** Frees what the graphics card holds. The level can still be drawn again. */
  dispose(): void {
    for (const material of this.materials()) {
      material.dispose();
      // The GLB's own textures have names. Any others are their owner's to free.
      for (const value of Object.values(material)) if (value instanceof Texture && value.name !== "") value.dispose();
    }
    this.traverse((node) => node instanceof Mesh && node.geometry.dispose());
    this.flames.dispose();
    this.baked?.dispose();
    for (const surface of this.animated) surface.dispose();
  }

  private materials(): Set<Material> {
    const materials = new Set<Material>();
    this.traverse((node) => node instanceof Mesh && materials.add(node.material));
    return materials;
  }
}
