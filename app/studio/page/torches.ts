import { Group, type Object3D, PointLight, type Vector3 } from "three";

/** Each light costs every pixel, so only this many, the nearest, shine at once. */
const MOST = 24;

/** A model's point lights, flickering as their recipes ask. */
export class Torches extends Group {
  private sources: { light: PointLight; flicker: number; phase: number }[] = [];

  get flickers(): boolean {
    return this.sources.some(({ flicker }) => flicker > 0);
  }

  /** Takes the lights out of the model. Every node of our GLB files is in world space. */
  adopt(model: Object3D): void {
    const lights = model.children.filter((node) => node instanceof PointLight);
    for (const light of lights) light.removeFromParent();
    this.sources = lights.map((light) => {
      const { x, y, z } = light.position;
      return { light, flicker: Number(light.userData.flicker ?? 0), phase: x * 12.9 + y * 4.1 + z * 7.3 };
    });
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
