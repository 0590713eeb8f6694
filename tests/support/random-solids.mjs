// Random scenes of solids, each as recipe text and as a Manifold that is built from the manual's words alone.
import Module from "manifold-3d";

export const wasm = await Module();
wasm.setup();
const { Manifold, CrossSection } = wasm;

/** Manifold's objects are not collected, so each is noted, to be deleted by `release`. */
const made = [];
export function keep(object) {
  // Each step is worked out at once, since Manifold can crash in simplifying a lazy tree that has an empty part.
  object.isEmpty();
  made.push(object);
  return object;
}
export function release() {
  for (const object of made.splice(0)) object.delete();
}

const range = (count) => Array.from({ length: count }, (_, i) => i);
const circle = (turns) => [Math.cos(2 * Math.PI * turns), Math.sin(2 * Math.PI * turns)];
const along = (axis, [a, b, c]) => ({ X: [c, b, a], Y: [a, c, b], Z: [a, b, c] })[axis];
const hull = (points) => keep(Manifold.hull(points));
const vector = (numbers) => `F${numbers.length}(${numbers.join(", ")})`;

function extruded(outline, depth, axis) {
  const solid = keep(Manifold.extrude(keep(new CrossSection([outline], "NonZero")), depth));
  const columns = range(3).flatMap((i) => [...along(axis, [+(i === 0), +(i === 1), +(i === 2)]), 0]);
  return keep(solid.transform([...columns, 0, 0, 0, 1]));
}

function archOutline(width, height, rise, segments) {
  const half = width / 2;
  const radius = (half * half + rise * rise) / (2 * Math.min(half, rise));
  const [x, y] = rise > half ? [width - radius, height - rise] : [half, height - radius];
  const [first, last] = [Math.atan2(height - rise - y, width - x), Math.atan2(height - y, half - x)];
  const right = range(segments + 1).map((i) => {
    const angle = first + ((last - first) * i) / segments;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
  return [[0, 0], [width, 0], ...right, ...right.map(([a, b]) => [width - a, b]).reverse()];
}

export class SceneMaker {
  /** On the lattice, solids share planes, edges and corners. */
  constructor(seed, onLattice) {
    this.state = Math.imul(seed + 1, 0x9e3779b1);
    this.onLattice = onLattice;
    this.names = 0;
  }

  random() {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 15), 0x2c1b3c6d);
    bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  }

  pick(...choices) {
    return choices[Math.floor(this.random() * choices.length)];
  }

  length(low, high) {
    const value = low + this.random() * (high - low);
    return this.onLattice ? Math.max(low, Math.round(value * 4) / 4) : Number(value.toFixed(5));
  }

  angle() {
    return this.onLattice ? this.pick(0, 0, 0, 0, 45, 90, 180, 30) : Number((this.random() * 360).toFixed(2));
  }

  /** Each shape gives its fields and its solid. */
  shapes(size) {
    const axis = this.pick("X", "Y", "Z");
    const sides = this.pick(3, 4, 6, 8, 12);
    const [a, b, c] = along(axis, size);
    const corners = range(8).map((i) => size.map((side, k) => ((i >> k) & 1) * side));
    return {
      Box: () => {
        const bevel = this.pick(0, 0, 0, 0.0625, 0.125);
        const inset = (corner, kept) => corner.map((at, k) => (k === kept ? at : at + (at > 0 ? -bevel : bevel)));
        return [{ bevel }, hull(corners.flatMap((corner) => range(3).map((kept) => inset(corner, kept))))];
      },
      Cylinder: () => {
        const taper = this.pick(1, 1, 0.5, 0);
        const ring = (scale, depth) =>
          range(sides).map((k) => {
            const [x, y] = circle(k / sides);
            return along(axis, [(a * (1 + scale * x)) / 2, (b * (1 + scale * y)) / 2, depth]);
          });
        return [{ axis, sides, taper }, hull([...ring(1, 0), ...ring(taper, c)])];
      },
      Sphere: () => {
        const bands = Math.ceil(sides / 2);
        const points = range(bands + 1).flatMap((ring) =>
          range(sides).map((k) => {
            const [[y, radius], [x, z]] = [circle(ring / bands / 2), circle(k / sides)];
            return [radius * x, y, radius * z].map((at, i) => (size[i] * (1 + at)) / 2);
          }),
        );
        return [{ sides }, hull(points)];
      },
      Wedge: () => [{}, hull(corners.filter(([, y, z]) => y === 0 || z > 0))],
      Stairs: () => {
        const steps = this.pick(1, 2, 4);
        const [x, y, z] = size;
        const step = (i) =>
          keep(keep(Manifold.cube([x, (y * (i + 1)) / steps, z - (z * i) / steps])).translate([0, 0, (z * i) / steps]));
        return [{ steps }, keep(Manifold.union(range(steps).map(step)))];
      },
      Arch: () => {
        const through = this.pick("X", "Z");
        const [width, height, depth] = along(through, size);
        const [rise, segments] = [Math.min(height, width * this.pick(0.25, 0.5, 0.75)), this.pick(1, 3, 4)];
        const points = archOutline(width, height, rise, segments).flatMap((p) =>
          [0, depth].map((at) => along(through, [...p, at])),
        );
        return [{ axis: through, rise, segments }, hull(points)];
      },
      Prism: () => {
        const star = range(8).map((k) => [[1, 1, 0, -1, -1, -1, 0, 1][k], [0, 1, 1, 1, 0, -1, -1, -1][k]]);
        const outline = star.map((way) => {
          const radius = this.length(0.25, 0.6);
          return way.map((at) => at * radius);
        });
        const written = this.random() < 0.5 ? outline : [...outline].reverse();
        return [{ size: null, axis, depth: c, points: written.map(vector).join(", ") }, extruded(outline, c, axis)];
      },
      Lathe: () => {
        const profile = range(3).map((i) => [this.length(0.25, 0.6), i * 0.25]);
        if (this.random() < 0.5) profile.push([0.125, 0.5], [this.pick(0.125, 0.0625), 0.25]);
        const closed = [[0, 0], ...profile, [0, profile.at(-1)[1]]];
        const turned = keep(Manifold.revolve(keep(new CrossSection([closed], "NonZero")), sides));
        return [{ size: null, sides, profile: profile.map(vector).join(", ") }, keep(turned.rotate([-90, 0, 0]))];
      },
    };
  }

  /** A member's lines and its solid. */
  member(operation, depth = 0) {
    const size = range(3).map(() => this.length(0.25, 1));
    const shapes = this.shapes(size);
    const kind = this.pick(...Object.keys(shapes), "Box", depth < 2 ? "Group" : "Box");
    let [own, solid, inner] = kind === "Group" ? this.group(depth) : shapes[kind]();
    const fields = { operation, surface: this.pick("oak", "iron", "decal"), size: vector(size), ...own };
    if (fields.size !== null) {
      fields.anchor = this.pick("Corner", "Base", "Center");
      const share = { Corner: [0, 0, 0], Base: [0.5, 0, 0.5], Center: [0.5, 0.5, 0.5] }[fields.anchor];
      solid = keep(solid.translate(size.map((side, k) => -side * share[k])));
    }
    const [rotation, position] = [
      range(3).map(() => this.angle()),
      range(3).map(() => this.length(0, depth > 0 ? 0.5 : 1)),
    ];
    Object.assign(fields, {
      rotation: vector(rotation),
      position: vector(position),
      uv: this.pick("World", "World", "Fit"),
    });
    const lines = Object.entries(fields).flatMap(([key, value]) => (value === null ? [] : [`${key} = ${value}`]));
    return [
      [`${kind} S${this.names++}`, ...indented([...lines, ...(inner ?? [])])],
      keep(keep(solid.rotate(rotation)).translate(position)),
    ];
  }

  group(depth) {
    let [lines, solid] = this.member("Add", depth + 1);
    for (const _ of range(this.pick(1, 2, 3))) {
      const operation = this.pick("Add", "Add", "Subtract", "Subtract", "Intersect");
      const [more, other] = this.member(operation, depth + 1);
      lines = [...lines, ...more];
      solid = keep(solid[operation.toLowerCase()](other));
    }
    const scale = range(3).map(() => this.pick(1, 1, 1, -1, 1.5));
    return [{ size: null, scale: vector(scale) }, keep(solid.scale(scale)), lines];
  }

  /** The members of a Geometry, its Adds as one solid, and its Subtracts as another. */
  scene() {
    const members = range(2 + Math.floor(this.random() * 9)).map((i) => {
      const operation = i === 0 ? "Add" : this.pick("Add", "Add", "Subtract");
      return [operation, ...this.member(operation)];
    });
    const all = (wanted) => members.filter(([operation]) => operation === wanted);
    const [adds, cuts] = [all("Add"), all("Subtract")];
    const union = (some) => keep(Manifold.union(some.map((member) => member[2])));
    return { lines: [...adds, ...cuts].flatMap((member) => member[1]), adds: union(adds), cuts: union(cuts) };
  }
}

export const indented = (lines) => lines.map((line) => `  ${line}`);
