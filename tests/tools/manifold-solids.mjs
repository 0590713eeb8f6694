// usage: manifold-solids.mjs SOLIDS.json ADDS RESULT
// Unites the first ADDS solids, subtracts the rest and makes the mesh, and writes the milliseconds taken and the
// volume. A solid is [sides, size, rotation, position]: a box about its middle if it has no sides, else an upright
// cylinder.
import { readFileSync, writeFileSync } from "node:fs";
import Module from "manifold-3d";

const wasm = await Module();
wasm.setup();
const { Manifold } = wasm;
const [file, adds, result] = process.argv.slice(2);
const given = JSON.parse(readFileSync(file, "utf8"));

const start = performance.now();
const solids = given.map(([sides, size, rotation, position]) => {
  const shape =
    sides === 0
      ? Manifold.cube(size, true)
      : Manifold.cylinder(size[1], size[0] / 2, -1, sides, true).rotate([90, 0, 0]);
  return shape.rotate(rotation).translate(position);
});
const solid = Manifold.union(solids.slice(0, Number(adds))).subtract(Manifold.union(solids.slice(Number(adds))));
solid.getMesh();
writeFileSync(result, `${performance.now() - start} ${solid.volume()}\n`);
