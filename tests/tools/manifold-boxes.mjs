// usage: manifold-boxes.mjs BOXES.json ADDS RESULT
// Unites the first ADDS boxes, subtracts the rest, and writes the milliseconds taken and the volume.
import { readFileSync, writeFileSync } from "node:fs";
import Module from "manifold-3d";

const wasm = await Module();
wasm.setup();
const [file, adds, result] = process.argv.slice(2);
const boxes = JSON.parse(readFileSync(file, "utf8")).map((box) => box.map((at) => at / 1e4));

const start = performance.now();
const cubes = boxes.map(([x, y, z, x1, y1, z1]) => wasm.Manifold.cube([x1 - x, y1 - y, z1 - z]).translate([x, y, z]));
const volume = wasm.Manifold.union(cubes.slice(0, Number(adds)))
  .subtract(wasm.Manifold.union(cubes.slice(Number(adds))))
  .volume();
writeFileSync(result, `${performance.now() - start} ${volume}\n`);
