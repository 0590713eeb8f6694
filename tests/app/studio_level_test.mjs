// A level's light, its seeds, and building it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { program, project, serve } from "../support/project.mjs";
import { lamp, map, symbol } from "../support/small-maps.mjs";
import { drag, drop, feetOf, lightIs, takeSymbol, walk } from "../support/studio-level.mjs";
import {
  answer,
  becomes,
  channelOf,
  isOpen,
  notice,
  open,
  press,
  retype,
  save,
  settled,
  textOf,
  until,
  visit,
  WALL,
} from "../support/studio-page.mjs";

const viewport = { width: 800, height: 400 };

async function meanRed(page) {
  const reds = await channelOf(page, await page.locator("#stage").screenshot());
  return reds.reduce((sum, red) => sum + red) / reds.length;
}

test("an edit shows in direct light, which passes through a wall, and then in a bake, which does not", async (t) => {
  const symbols = symbol("@", "Marker Start", "  facing = West") + symbol("*", "tile = lamp");
  const { page } = await open(
    t,
    {
      "map.recipe": map(`  Lighting\n${symbols}`, "..@.*"),
      "wall.recipe": WALL.replace("0.2", "0.8"),
      "lamp.recipe": lamp("F3(0.5, 1.5, 0.5)", "intensity = 12", "range = 9"),
    },
    { viewport },
  );
  await press(page, "Walk");
  await lightIs(page, /^Draft bake$/);
  await until(async () => (await meanRed(page)) > 60, "a lit corridor");

  await page.evaluate(() => {
    const light = document.getElementById("light");
    window.said = [];
    new MutationObserver(() => window.said.push(light.textContent)).observe(light, { childList: true });
  });
  await retype(page, "..@.*", 2, "#*");
  await until(async () => (await meanRed(page)) < 25, "a dark corridor");
  const said = await page.evaluate(() => window.said.filter((text, i) => text !== window.said[i - 1]));
  assert.deepEqual(said.slice(-3), ["Direct light", "Baking…", "Draft bake"]);
  await press(page, "Bake");
  await lightIs(page, "Direct light");
  await until(async () => (await meanRed(page)) > 60, "direct light");
});

test("edits that remake a few chunks leave the picture that a new page shows, and the plan's storey is uncovered", async (t) => {
  const text = (first) =>
    `${map("", `${first}${".".repeat(29)}`, ...Array(11).fill(".".repeat(30)))}  Storey Up\n    elevation = 4\n    floor = red\n    Grid\n${"      |...............\n".repeat(12)}`;
  const files = {
    "map.recipe": text("."),
    "wall.recipe": WALL.replace("0.2", "0.8"),
    "red.recipe": WALL.replace(/Mix\(.*/, "#ff0000"),
  };
  const size = { width: 1200, height: 500 };
  const { page, folder, server } = await open(t, files, { viewport: size });
  const picture = async (of, channel) => channelOf(of, await of.locator("#stage").screenshot(), channel);
  for (const first of ["#", ".", "#"]) {
    folder.write("map.recipe", text(first));
    await until(
      async () =>
        (await textOf(page)).includes(`|${first}${".".repeat(29)}\n    |.`) &&
        (await textOf(page)).includes("|#") === (first === "#"),
      "the text",
    );
    await lightIs(page, "No bake");
  }
  const fresh = await visit(t, server.url, "map.recipe", size);
  await lightIs(fresh, "No bake");
  const [edited, expected] = [await picture(page), await picture(fresh)];
  assert.ok(expected.filter((red) => red > 60).length > expected.length / 20);
  assert.ok(edited.filter((red, i) => Math.abs(red - expected[i]) > 8).length < edited.length / 500);

  const showsRed = async () => {
    const [reds, blues] = [await picture(fresh, 0), await picture(fresh, 2)];
    return reds.filter((red, i) => red > blues[i] + 60).length > 500;
  };
  assert.equal(await showsRed(), false);
  await fresh.selectOption("#storey", "Up");
  await until(showsRed, "the upper floor");
});

const GENERATED = {
  "maze.recipe": `Map
  wall = wall
  floor = wall
  ceiling = wall
  // Six rooms.
  Generate
    size = I2(24, 24)
    Room Cell
      map = cell
      count = I2(6, 6)
`,
  "cell.recipe": map(symbol("+", "exit = true"), "##+##", "+...+", "#...#", "##+##"),
  "wall.recipe": WALL,
};

test("a seed that is picked from the sheet goes into the text, and freezing gives what `generate` prints", async (t) => {
  const { page, folder } = await open(t, GENERATED, { viewport: { width: 1200, height: 700 } });
  await press(page, "Seeds");
  const plans = () => page.$$eval("#seed-sheet canvas", (all) => new Set(all.map((canvas) => canvas.toDataURL())).size);
  await becomes(plans, 12);
  await page.getByRole("button", { name: "Seed 7", exact: true }).press("Enter");
  await becomes(() => textOf(page), GENERATED["maze.recipe"].replace("  //", "  seed = 7\n  //"));
  await save(page);

  answer(page, "cell");
  await press(page, "Freeze");
  await notice(page, "cell.recipe already exists");
  answer(page, "kept");
  await press(page, "Freeze");
  await isOpen(page, "kept.recipe");
  await save(page);
  assert.equal(folder.read("kept.recipe"), String(execFileSync(program, ["generate", folder.path("maze.recipe")])));
  await settled(page);
  await page.locator("#freeze").waitFor({ state: "hidden" });
});

test("Build saves, writes what the command does, and replaces no file of another's", async (t) => {
  const { page, folder } = await open(
    t,
    { "map.recipe": map("", ".."), "wall.recipe": WALL, "mine/map.glb": "mine" },
    { viewport },
  );
  await retype(page, "|..", 0, ".");
  await press(page, "Build");
  await page.selectOption("#build-target", "godot");
  await page.fill("#build-folder", "game/art");
  await press(page, "Save all and build");
  await page.locator("#build-result", { hasText: "Built 2 assets" }).waitFor();
  assert.equal(folder.read("map.recipe"), map("", "..."));
  execFileSync(program, ["build", folder.path("map.recipe"), "-o", folder.path("../theirs"), "--target", "godot"]);
  assert.deepEqual(readFileSync(folder.path("game/art/map.glb")), readFileSync(folder.path("../theirs/map.glb")));

  for (const [into, why] of Object.entries({ mine: "map.glb", "../away": "only into a folder inside" })) {
    await page.fill("#build-folder", into);
    await page.keyboard.press("Enter");
    await page.locator("#build-result", { hasText: new RegExp(`Nothing was built.*${why}`, "s") }).waitFor();
  }
  assert.equal(folder.read("mine/map.glb"), "mine");
  assert.ok(!existsSync(folder.path("../away")));
});

test("a material shows on a sphere and a plane, and a Tile's variants differ", async (t) => {
  const tile =
    "Tile\n  size = I2(16, 16)\n  variants = 3\n  Noise N\n  Surface\n    color = Mix(#800000, #ff4040, N)\n";
  const { page } = await open(t, { "a.recipe": tile }, { viewport });
  const shot = async () => (await page.locator("#stage").screenshot()).toString("base64");
  /** How much of its bounding box the red shape fills. */
  const fullness = async () => {
    const png = await page.locator("#stage").screenshot();
    const [reds, blues] = [await channelOf(page, png, 0), await channelOf(page, png, 2)];
    const width = png.readUInt32BE(16);
    const red = reds.flatMap((value, i) => (value > blues[i] + 6 ? [[i % width, Math.floor(i / width)]] : []));
    const side = (axis) => new Set(red.map((pixel) => pixel[axis])).size;
    return { share: red.length / (side(0) * side(1)), aspect: side(0) / side(1) };
  };
  const seen = new Set([await shot()]);
  for (const name of ["Plane", "Sphere", "Variant 1", "Variant 2"]) {
    await press(page, name);
    await settled(page);
    await until(async () => !seen.has(await shot()), `a new picture for ${name}`);
    seen.add(await shot());
  }
  const { share, aspect } = await fullness();
  assert.ok(Math.abs(share - Math.PI / 4) < 0.05 && Math.abs(aspect - 1) < 0.05, `${share} ${aspect}`);
});

test("two storeys are made from an empty folder, on a laptop's screen, and can be walked", async (t) => {
  const folder = project(t, { "notes.txt": "" });
  const page = await visit(t, (await serve(t, folder.path())).url, "", { width: 1366, height: 660 });
  await press(page, "Add the library");
  await page.locator("#assets").getByTitle("castle/flight.recipe").waitFor();
  answer(page, "tower");
  await press(page, "+ Map");
  await page.locator("#palette button", { hasText: "torch" }).waitFor();
  await press(page, "Bake");
  await page.fill("#filter", "flight");
  await drop(page, "castle/flight.recipe", [3, 4]);
  await page.locator("#palette button", { hasText: "flight" }).waitFor();
  await drag(page, [3, 5], [3, 11]);
  await press(page, "Add");
  await press(page, "Storey above");
  await press(page, "Rectangle");
  await takeSymbol(page, ".");
  await drag(page, [1, 12], [5, 13]);
  await save(page);
  const { status, stderr } = spawnSync(program, ["validate", folder.path("tower.recipe")]);
  assert.deepEqual([status, String(stderr)], [0, ""]);

  await page.setViewportSize(viewport);
  await press(page, "Plan");
  await press(page, "Walk");
  await until(async () => (await feetOf(page)).x === 3.5, "the start");
  await page.keyboard.down("Shift");
  await walk(page, "KeyW", ({ z }) => z > 12.5);
  assert.ok(Math.abs((await feetOf(page)).y - 4) < 0.05);
});
