import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import test from "node:test";
import { launchBrowser } from "../support/browser.mjs";
import { program, project } from "../support/project.mjs";
import { installPackage, showLevel, source } from "../support/three-page.mjs";

const SIZE = [640, 360];

async function open(t, folder, manifest) {
  installPackage(folder.path());
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await showLevel(browser, folder.path(), manifest, SIZE);
  await page.evaluate(() => {
    level.flames.visible = level.flickers = false;
    /** The mean brightness of each tile of a 16 x 9 grid, from 0 to 255. */
    window.tilesOf = (picture) => {
      const { width, height } = picture;
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context.drawImage(picture, 0, 0);
      const { data } = context.getImageData(0, 0, width, height);
      const tiles = Array(16 * 9).fill(0);
      for (let i = 0; i < width * height; i++) {
        const tile = Math.floor((Math.floor(i / width) * 9) / height) * 16 + Math.floor(((i % width) * 16) / width);
        tiles[tile] += (0.2126 * data[4 * i] + 0.7152 * data[4 * i + 1] + 0.0722 * data[4 * i + 2]) / (width * height);
      }
      return tiles.map((sum) => sum * tiles.length);
    };
  });
  return page;
}

const run = (folder, ...words) => execFileSync(program, words, { cwd: folder.path(), stdio: "pipe" });

/** The greatest difference between the tiles of the two pictures, as a share of the preview's. */
async function gapToPreview(page, folder, recipe, view, ...options) {
  const place = ["--at", view.eye.join(), "--heading", view.heading, "--pitch", view.pitch];
  run(folder, "preview", recipe, "-o", "preview.png", "--size", SIZE.join("x"), "--no-glare", ...place, ...options);
  return page.evaluate(async (view) => {
    const wanted = tilesOf(await createImageBitmap(await (await fetch("preview.png", { cache: "no-store" })).blob()));
    return Math.max(...tilesOf(draw(view)).map((tile, i) => Math.abs(tile / wanted[i] - 1)));
  }, view);
}

test("the keep looks as its preview does, from three markers", async (t) => {
  const folder = project(t, { "empty.txt": "" });
  const keep = source("recipes/keep.recipe");
  run(folder, "build", keep, "-o", "out", "--target", "three", "--light", "draft");
  const page = await open(t, folder, "out/keep.json");
  assert.ok(existsSync(folder.path("package/dist/index.d.ts")));
  for (const [name, heading] of Object.entries({ Start: 0, Key: -90, Lich: 180 })) {
    const [x, y, z] = await page.evaluate(
      (name) => level.markers.find((marker) => marker.name === name).object.position.toArray(),
      name,
    );
    const gap = await gapToPreview(page, folder, keep, { eye: [x, y + 1.6, z], heading, pitch: 0 });
    t.diagnostic(`${name}: ${(100 * gap).toFixed(1)}% in the worst tile`);
    assert.ok(gap <= 0.08, `${name}: ${gap}`);
  }
  assert.deepEqual(page.problems, []);
});

const fixture = (body) => `Tile\n  placement = Fixture\n  host = Floor\n${body}`;
const map = (rest) => `Map\n  wall = grey\n  floor = grey\n  ceiling = grey\n  Lighting\n    exposure = 1\n${rest}`;
const symbol = (key, tile) => `  Symbol\n    keys = "${key}"\n    tile = ${tile}\n`;
const grid = (...rows) => `  Grid\n${rows.map((row) => `    |${row}\n`).join("")}`;
const KIT = {
  "grey.recipe": "Tile\n  size = I2(8, 8)\n  blocking = true\n  Surface\n    color = #bcbcbc\n",
  "lamp.recipe": fixture(`  Attachment At
    position = F3(0.5, 2, 0.5)
  Light Bulb
    attach = At
    color = #ffffff
    intensity = 4
    range = 30
    flicker = 0.5
`),
};

test("each copy of an instanced Part or a prop shows its own light, on a level that was moved and turned", async (t) => {
  const folder = project(t, {
    ...KIT,
    // It has so many triangles that its copies are not merged into the chunks.
    "ball.recipe": fixture(`  Geometry
    Part Ball
      surface = grey
      collide = None
      Sphere Round
        sides = 200
        size = F3(0.8, 0.8, 0.8)
        position = F3(0.1, 0.6, 0.1)
`),
    "sail.obj": "v 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 0\nf 1 2 3 4\nf 4 3 2 1\n",
    "sail.recipe": fixture('  Geometry\n    Mesh Sail\n      path = "sail.obj"\n      surface = grey\n'),
    "a #1.recipe": map(
      symbol("l", "lamp") +
        symbol("o", "ball") +
        symbol("s", "sail") +
        grid("s.s..s", "oooooo", "l.....", "......", "......"),
    ),
  });
  run(folder, "build", "a #1.recipe", "-o", "out", "--target", "three", "--light", "draft");
  const page = await open(t, folder, `out/${encodeURIComponent("a #1.json")}`);
  assert.equal(await page.evaluate(() => level.getObjectByProperty("isInstancedMesh", true)?.count), 6);
  const view = { eye: [3, 1.4, 4.8], heading: 0, pitch: -5 };
  assert.ok((await gapToPreview(page, folder, "a #1.recipe", view)) < 0.04);
  const gap = await page.evaluate((view) => {
    const before = tilesOf(draw(view));
    level.position.set(100, 0, 0);
    level.rotation.y = Math.PI / 2;
    const after = tilesOf(draw({ ...view, eye: [104.8, 1.4, -3], heading: -90 }));
    return Math.max(...after.map((tile, i) => Math.abs(tile / before[i] - 1)));
  }, view);
  assert.ok(gap < 0.01, String(gap));
  assert.deepEqual(page.problems, []);
});

test("the light flickers, a texture plays, a door opens, and no probe is read through a wall", async (t) => {
  const folder = project(t, {
    ...KIT,
    "blink.recipe": `Tile
  size = I2(8, 8)
  Animation
    frames = 2
    fps = 1
  Surface
    color = Mix(#202020, #ffffff, Time * 2)
`,
    "screen.recipe": fixture(
      "  Geometry\n    Box Plate\n      surface = grey\n      position = F3(0.2, 0, 0)\n      size = F3(0.05, 3, 1)\n",
    ),
    "door.recipe": fixture(`  Geometry
    Part Leaf
      surface = grey
      motion = Slide
      axis = Y
      travel = 1
      seconds = 2
      Box Slab
        position = F3(0, 0, 0.4)
        size = F3(1, 1, 0.1)
`),
    "maps/room.recipe": map(
      `${symbol("l", "lamp") + symbol("|", "screen") + symbol("d", "door")}  Symbol\n    keys = "b"\n    floor = blink\n${grid("d..|.", ".bl|.", "...|.")}`,
    ),
  });
  run(folder, "build", "maps/room.recipe", "--root", ".", "-o", "out", "--light", "draft");
  const page = await open(t, folder, "out/maps/room.json");
  const middleAt = (view, seconds) =>
    page.evaluate(([view, seconds]) => tilesOf(draw(view, seconds))[4 * 16 + 8], [view, seconds]);

  const down = { eye: [1.5, 1, 1.5], heading: 0, pitch: -89 };
  const [first, second, third] = [await middleAt(down, 0), await middleAt(down, 1.5), await middleAt(down, 2.5)];
  assert.ok(second > 3 * first && third === first, `${first}, ${second}, ${third}`);

  const wall = { eye: [2, 1.5, 2], heading: 0, pitch: 0 };
  const steady = await middleAt(wall, 3);
  assert.equal(await middleAt(wall, 3.1), steady);
  await page.evaluate(() => Object.assign(level, { flickers: true }) && undefined);
  const seen = [];
  for (let frame = 0; frame < 12; frame++) seen.push(await middleAt(wall, 4 + 0.13 * frame));
  assert.ok(Math.min(...seen) < 0.95 * steady && Math.max(...seen) > 1.05 * steady, `${steady}: ${seen}`);

  const heights = await page.evaluate((view) => {
    const [door] = level.parts;
    draw(view, 10);
    door.isOpen = true;
    return [11, 12, 13].map((seconds) => draw(view, seconds) && door.object.position.y);
  }, wall);
  assert.deepEqual(heights, [0.5, 1, 1]);

  const readings = await page.evaluate(() =>
    [3.15, 3.3, 4.5, 7].map((x) => level.probes.read(new THREE.Vector3(x, 1.5, 1.5))?.cube[1].y ?? "none"),
  );
  assert.ok(readings[0] > 0.3, String(readings));
  assert.deepEqual(readings.slice(1), [0, 0, "none"]);
  assert.deepEqual(page.problems, []);
});
