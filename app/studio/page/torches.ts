import { Group, PointLight, ShaderChunk, type Vector3 } from "three";

/** Each light costs every pixel, so only this many, the nearest, shine at once. */
const MOST = 24;

/**
 * In square metres. Light falls off as 1 / (d² + SOFTNESS), as from a lamp with a size. By three.js's own 1 / d², a lamp
 * is a hundred times as bright on the wall that it hangs on as a metre away, which no exposure can show.
 */
const SOFTNESS = 0.5;

const INVERSE_SQUARE = "max( pow( lightDistance, decayExponent ), 0.01 )";
if (!ShaderChunk.lights_pars_begin.includes(INVERSE_SQUARE)) throw new Error("three.js has changed its falloff");
ShaderChunk.lights_pars_begin = ShaderChunk.lights_pars_begin.replace(
  INVERSE_SQUARE,
  `( pow( lightDistance, decayExponent ) + ${SOFTNESS.toFixed(3)} )`,
);

/** A model's point lights, flickering as their recipes ask. */
export class Torches extends Group {
  private sources: { light: PointLight; flicker: number; phase: number }[] = [];

  get count(): number {
    return this.sources.length;
  }

  get flickers(): boolean {
    return this.sources.some(({ flicker }) => flicker > 0);
  }

  /** Every node of our GLB files is in world space. */
  adopt(lights: PointLight[]): void {
    this.sources = lights.map((light) => {
      const { x, y, z } = light.position;
      return { light, flicker: Number(light.userData.flicker ?? 0), phase: x * 12.9 + y * 4.1 + z * 7.3 };
    });
  }

  /** What the lights that shine give a point, flicker aside. */
  illuminanceAt(point: Vector3): number {
    let sum = 0;
    for (const { light } of this.sources.slice(0, MOST)) {
      const distance = light.position.distanceTo(point);
      const fade = light.distance > 0 ? Math.max(0, 1 - (distance / light.distance) ** 4) ** 2 : 1;
      const { r, g, b } = light.color;
      sum += (light.intensity * Math.max(r, g, b) * fade) / (distance ** 2 + SOFTNESS);
    }
    return sum;
  }

  update(viewer: Vector3, seconds: number): void {
    const reach = ({ light }: { light: PointLight }) => light.position.distanceTo(viewer) - light.distance;
    this.sources.sort((a, b) => reach(a) - reach(b));
    const count = Math.min(this.sources.length, MOST);
    while (this.children.length > count) this.children[0]?.removeFromParent();
    while (this.children.length < count) this.add(new PointLight());
    this.sources.slice(0, count).forEach(({ light, flicker, phase }, i) => {
      const wave = (rate: number) => Math.sin(seconds * rate + phase * rate);
      const lamp = (this.children[i] as PointLight).copy(light);
      lamp.intensity *= Math.max(0, 1 + flicker * (0.5 * wave(7.1) + 0.3 * wave(13.7) + 0.2 * wave(23.3)));
    });
  }
}
