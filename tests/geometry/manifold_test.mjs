// Holds the CSG against Manifold. SCENES sets how many random scenes are tried, and FIRST the first seed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { measure, primitivesOf } from "../support/glb.mjs";
import { indented, keep, release, SceneMaker, wasm } from "../support/random-solids.mjs";

const FIRST = Number(process.env.FIRST ?? 0);
const SCENES = Number(process.env.SCENES ?? 300);
const PLAIN = "Tile\n  size = I2(1, 1)\n  Noise N\n";
const SURFACES = { oak: PLAIN, iron: `${PLAIN}  variants = 2\n`, decal: `${PLAIN}  wrap = Clamp\n` };

/** Builds the recipes, and gives `check` the folder that they were built into. */
function withBuilt(recipes, options, check) {
  const folder = mkdtempSync(join(tmpdir(), "tilewright-"));
  try {
    for (const [name, text] of Object.entries({ ...SURFACES, ...recipes }))
      writeFileSync(join(folder, `${name}.recipe`), text);
    execFileSync(process.env.TILEWRIGHT, ["build", ".", "-o", "out", "--no-cache", ...options], {
      cwd: folder,
      stdio: "pipe",
    });
    check(join(folder, "out"));
  } finally {
    if (!process.env.KEEP) rmSync(folder, { recursive: true });
  }
}

const tileOf = (lines, more = []) => [PLAIN, ...indented([...more, "Geometry", ...indented(lines)])].join("\n");

/** One in four stands nearly 1,000 m from the origin. The others are on a wall, which their Subtracts cut. */
function sceneOf(seed) {
  const { lines, adds, cuts } = new SceneMaker(seed, seed % 2 === 0).scene();
  const isFar = seed % 8 >= 6;
  const host = keep(wasm.Manifold.cube([1, 3, 1]));
  const volume = keep(isFar ? adds.subtract(cuts) : keep(host.subtract(cuts)).add(adds)).volume();
  release();
  const far = ["Group Far", ...indented(["position = F3(990, -985, 980.5)", ...lines])];
  return { volume, isFar, text: isFar ? tileOf(far, ["placement = Fixture"]) : tileOf(lines) };
}

function assertAccepted(path) {
  const [{ positions, indices }] = primitivesOf(path);
  const manifold = new wasm.Manifold(
    new wasm.Mesh({ numProp: 3, vertProperties: positions, triVerts: Uint32Array.from(indices) }),
  );
  assert.equal(manifold.status(), "NoError", path);
  assert.ok(manifold.numTri() > 0, path);
  manifold.delete();
}

test("random solids are closed and have Manifold's volume", () => {
  const faults = [];
  for (let first = FIRST; first < FIRST + SCENES; first += 250) {
    const seeds = Array.from({ length: Math.min(250, FIRST + SCENES - first) }, (_, i) => first + i);
    const scenes = new Map(seeds.map((seed) => [`scene${seed}`, sceneOf(seed)]));
    withBuilt(
      Object.fromEntries([...scenes].map(([name, scene]) => [name, scene.text])),
      ["--place", "wall"],
      (out) => {
        for (const [name, scene] of scenes) {
          const found = measure(primitivesOf(join(out, `${name}.glb`)));
          // Faces along an axis snap to 0.1 mm, and far out a float is as coarse as that.
          const isRight = Math.abs(found.volume - scene.volume) <= (scene.isFar ? 5e-5 : 1e-5) * (found.area + 1);
          if (!isRight || found.empty + found.unpaired > 0)
            faults.push(`${name}: ${JSON.stringify(found)}, not ${scene.volume}`);
        }
      },
    );
  }
  assert.deepEqual(faults, []);
});

test("levels of random solids are closed across their chunks, and Manifold accepts their collision", () => {
  const recipes = {};
  const seeds = Array.from({ length: Math.ceil(Math.min(SCENES, 2000) / 15) }, (_, i) => FIRST + i);
  for (const seed of seeds) {
    for (const [offset, host] of ["wall", "floor"].entries())
      recipes[`${host}${seed}`] = tileOf(new SceneMaker(4 * seed + 2 * offset, seed % 2 === 0).scene().lines);
    release();
    const symbol = (key, tile, blocking) =>
      `  Symbol\n    keys = "${key}"\n    tile = ${tile}${seed}\n    blocking = ${blocking}\n`;
    recipes[`level${seed}`] =
      `Map\n  wall = iron\n  floor = iron\n  ceiling = decal\n${symbol("w", "wall", true)}${symbol("f", "floor", false)}` +
      "  Grid\n    |.w......\n    |ff....f.\n    |.f#.....\n";
  }
  withBuilt(recipes, ["--chunk", "2"], (out) => {
    for (const seed of seeds) {
      const [drawn, collision] = ["", "_collision"].map((end) =>
        measure(primitivesOf(join(out, `level${seed}${end}.glb`))),
      );
      assert.equal(drawn.empty + drawn.unpaired + collision.empty + collision.unpaired, 0, `level${seed}`);
      assert.ok(Math.abs(drawn.volume - collision.volume) < 1e-6 * drawn.area, `level${seed}`);
      assertAccepted(join(out, `level${seed}_collision.glb`));
    }
  });
});

test("Manifold accepts the collision mesh of each level in the library that has no open sky", () => {
  const library = fileURLToPath(new URL("../../recipes", import.meta.url));
  const isRoofed = (name) => !readFileSync(join(library, name), "utf8").includes("ceiling = none");
  const maps = readdirSync(library).filter((name) => name.endsWith(".recipe") && isRoofed(name));
  assert.ok(maps.length >= 3);
  const out = mkdtempSync(join(tmpdir(), "tilewright-"));
  execFileSync(process.env.TILEWRIGHT, ["build", ...maps, "-o", out, "--scale", "0.0625", "--no-cache"], {
    cwd: library,
    stdio: "pipe",
  });
  for (const map of maps) assertAccepted(join(out, map.replace(".recipe", "_collision.glb")));
  rmSync(out, { recursive: true });
});
