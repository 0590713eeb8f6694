import { Vector3, Vector4 } from "three";

/** The light at a point in the air. */
export interface Reading {
  /** The irradiance of faces that look along +X, -X, +Y, -Y, +Z and -Z, in linear RGB. */
  cube: Vector3[];
  /** The share of each flicker group. */
  flicker: Vector4;
}

// Where each field starts among a probe's floats.
const REACH = 3;
const CUBE = 4;
const FLICKER = 22;
const WALLS = 26;
const FLOATS = 50;
const HEADER_BYTES = 8;

const keyOf = (x: number, y: number, z: number) => (Math.floor(z) * 2 ** 16 + Math.floor(x)) * 2 ** 16 + Math.floor(y);

export const darkness = (): Reading => ({
  cube: Array.from({ length: 6 }, () => new Vector3()),
  flicker: new Vector4(0, 0, 0, 0),
});

/** A level's `_probes.bin`. */
export class Probes {
  private readonly floats: Float32Array;
  /** Where the probes of each cubic metre start. */
  private readonly cells = new Map<number, number[]>();

  constructor(file: ArrayBuffer) {
    if (new TextDecoder().decode(file.slice(0, 4)) !== "TWP1") throw new Error("this is no file of probes");
    this.floats = new Float32Array(file, HEADER_BYTES);
    for (let start = 0; start < this.floats.length; start += FLOATS) {
      const { x, y, z } = new Vector3().fromArray(this.floats, start);
      const key = keyOf(x, y, z);
      this.cells.set(key, [...(this.cells.get(key) ?? []), start]);
    }
  }

  /** At a point in the level's own coordinates. Undefined where no probe serves, as in rock. */
  read(point: Vector3): Reading | undefined {
    const reading = darkness();
    let total = 0;
    for (let i = 0; i < 27; i++) {
      const key = keyOf(point.x + (i % 3) - 1, point.y + (Math.floor(i / 3) % 3) - 1, point.z + Math.floor(i / 9) - 1);
      for (const start of this.cells.get(key) ?? []) total += this.add(start, point, reading);
    }
    if (total === 0) return undefined;
    for (const side of reading.cube) side.divideScalar(total);
    reading.flicker.divideScalar(total);
    return reading;
  }

  /** Returns its weight. */
  private add(start: number, point: Vector3, sum: Reading): number {
    const three = new Vector3();
    const four = new Vector4();
    const nearness = 1 - three.fromArray(this.floats, start).distanceTo(point) / (this.floats[start + REACH] ?? 0);
    if (!(nearness > 0)) return 0;
    for (let wall = WALLS; wall < FLOATS; wall += 4) {
      const { x, y, z, w } = four.fromArray(this.floats, start + wall);
      if (x * point.x + y * point.y + z * point.z + w < 0) return 0;
    }
    const weight = nearness ** 2;
    for (const [i, side] of sum.cube.entries())
      side.addScaledVector(three.fromArray(this.floats, start + CUBE + 3 * i), weight);
    sum.flicker.addScaledVector(four.fromArray(this.floats, start + FLICKER), weight);
    return weight;
  }
}
