import type { Light, PointLight, Vector3 } from "three";
import { flickerAt } from "./flicker.js";

/** Each light costs every pixel, so only this many shine at once. */
const MOST = 24;

interface Torch {
  /** Or a spot, which has the same members. */
  light: PointLight;
  intensity: number;
  flicker: number;
}

/** Lights that are not baked. The nearest shine, and flicker as their recipes ask. */
export class Torches {
  private readonly all: Torch[];

  constructor(lights: Light[]) {
    this.all = lights.map((light) => ({
      light: light as PointLight,
      intensity: light.intensity,
      flicker: Number(light.userData.flicker ?? 0),
    }));
  }

  get count(): number {
    return this.all.length;
  }

  get flicker(): boolean {
    return this.all.some(({ flicker }) => flicker > 0);
  }

  /** Those that shine, each with its steady intensity. */
  get shining(): readonly Torch[] {
    return this.all.slice(0, MOST);
  }

  /** Without `seconds` they burn steadily. */
  update(viewer: Vector3, seconds?: number): void {
    const reach = ({ light }: Torch) => light.position.distanceTo(viewer) - light.distance;
    this.all.sort((a, b) => reach(a) - reach(b));
    this.all.forEach(({ light, intensity, flicker }, i) => {
      const { x, y, z } = light.position;
      const wave = seconds === undefined ? 0 : flickerAt(seconds, x * 12.9 + y * 4.1 + z * 7.3);
      light.visible = i < MOST;
      light.intensity = intensity * Math.max(0, 1 + flicker * wave);
    });
  }
}
